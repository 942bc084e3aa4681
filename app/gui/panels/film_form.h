// The part of the Export tab that says what moves in a film.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "app/gui/panels/panels.h"

namespace juliascope {

class FilmForm {
public:
    // Gives no film while the choices do not make one, and then says why.
    std::optional<Animation> draw(const PanelContext& context);

    [[nodiscard]] double frames_per_second() const { return frames_per_second_; }
    [[nodiscard]] int moments() const { return moments_; }

private:
    enum class Kind { zoom, path, cycle, tour };

    // This view or a bookmark. `file` is empty for this view.
    static Scene choose_scene(const PanelContext& context, const char* name,
                              std::filesystem::path& file);
    std::string draw_path(const PanelContext& context, Animation& animation);
    std::string draw_tour(const PanelContext& context, Animation& animation);

    void draw_pace(Widgets& ui, Animation& animation);

    Kind kind_ = Kind::zoom;
    std::filesystem::path subject_;
    std::filesystem::path line_end_;
    CPath::Shape shape_ = CPath::Shape::circle;
    std::set<std::filesystem::path> left_out_;  // Of the tour.
    bool loop_ = false;
    double seconds_ = 10;
    std::map<std::filesystem::path, double> leg_seconds_;  // By the bookmark that the leg leaves.
    double frames_per_second_ = 30;
    std::optional<Easing> easing_;
    double spin_deg_ = 0;
    int moments_ = 1;
    bool steady_ = true;
};

}  // namespace juliascope
