// The part of the Export tab that says how the timeline's film is made.
#pragma once

#include "app/gui/panels/panels.h"
#include "render/export/film_estimate.h"

namespace juliascope {

class FilmForm {
public:
    FilmForm();

    // The film and its pace. With no film yet, it offers ways to start one.
    void draw_film(const PanelContext& context);
    // How it is computed and encoded. `samples` are along each side of a pixel.
    void draw_making(const PanelContext& context, const std::filesystem::path& path, int samples,
                     const ComputeSettings& settings);

    [[nodiscard]] FilmRequest request(const Film& film, const std::filesystem::path& path,
                                      int samples) const;
    [[nodiscard]] bool busy() const { return estimator_.busy(); }

private:
    [[nodiscard]] Film as_exported(Film film, int samples) const;
    void draw_strip(const PanelContext& context, const Film& film, const ComputeSettings& settings);
    void draw_soundtrack(const PanelContext& context);

    bool steady_ = true;
    bool from_strip_ = false;
    double quality_ = default_video_quality;
    std::string soundtrack_;

    std::optional<Film> estimated_;
    bool has_obstacle_ = false;
    std::shared_ptr<Shared<std::optional<FilmEstimate>>> estimate_;
    Worker estimator_;
};

}  // namespace juliascope
