// The part of the Export tab that says what moves in a film.
#pragma once

#include <filesystem>
#include <set>

#include "app/gui/panels/panels.h"

namespace juliascope {

class FilmForm {
public:
    static constexpr double frames_per_second = 30;

    // Gives no film while the choices do not make one, and then says why.
    std::optional<Animation> draw(const PanelContext& context);

private:
    enum class Kind { zoom, path, cycle, tour };

    // This view or a bookmark. `file` is empty for this view.
    static Scene choose_scene(const PanelContext& context, const char* name,
                              std::filesystem::path& file);
    std::string draw_path(const PanelContext& context, Animation& animation);
    std::string draw_tour(const PanelContext& context, Animation& animation);

    Kind kind_ = Kind::zoom;
    std::filesystem::path subject_;
    std::filesystem::path line_end_;
    CPath::Shape shape_ = CPath::Shape::circle;
    std::set<std::filesystem::path> left_out_;  // Of the tour.
    bool loop_ = false;
    double seconds_ = 10;
};

}  // namespace juliascope
