// The tab that saves a picture or a film.
#pragma once

#include "app/gui/panels/file_form.h"
#include "app/gui/panels/film_form.h"
#include "render/base/paths.h"
#include "render/export/paper.h"

namespace juliascope {

class ExportTab {
public:
    void draw(const PanelContext& context);
    // What the crop guide shows, in any tab.
    Size size_to_export(const PanelContext& context);
    [[nodiscard]] bool busy() const { return film_form_.busy(); }

private:
    // What a picture and a film each have.
    struct Target {
        std::string path;
        std::optional<Size> size;      // None: that of the picture on screen.
        std::optional<int> samples{};  // None: as in the window.
        bool may_replace = false;      // The file dialog has asked already.
    };

    [[nodiscard]] Target& target() { return film_ ? film_target_ : picture_target_; }
    [[nodiscard]] Size image_size(const PanelContext& context) const;
    [[nodiscard]] bool is_opened_picture(const PanelContext& context) const;
    void adopt_opened_picture(const Session& session);
    void set_path(std::filesystem::path path);
    void draw_file(const PanelContext& context);
    void draw_size(const PanelContext& context);
    void draw_samples(Widgets& ui);
    void draw_paper(Widgets& ui);
    void draw_buttons(const PanelContext& context);
    void save(const PanelContext& context, IfExists if_exists);

    bool film_ = false;
    Target picture_target_{unused_name("julia.png").string(), std::nullopt};
    Target film_target_{unused_name("julia.mp4").string(),
                        std::nullopt};  // The film has its own size.
    FilmForm film_form_;
    FileForm file_form_;
    FileOptions file_options_;

    std::size_t paper_ = 0;  // 0 for none, and then those of paper_names.
    Orientation orientation_ = Orientation::landscape;
    double dpi_ = default_dpi;
    int adopted_ = 0;     // Session::opened_count, when its picture's settings were last adopted.
    int last_frame_ = 0;  // In which the tab was drawn.
    bool asking_to_replace_ = false;
};

}  // namespace juliascope
