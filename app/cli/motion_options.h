// The flags of `animate` that say what moves: a film's file, or ways to fill a new film's tracks.
#pragma once

#include "app/cli/scene_options.h"
#include "render/film/film_fills.h"

namespace juliascope {

class MotionOptions {
public:
    void add_to(CommandLine& command);

    // Throws InputError if the flags make no film.
    [[nodiscard]] Film resolve(const SceneOptions& scene_options) const;

private:
    [[nodiscard]] Film opened_film(const SceneOptions& scene_options) const;
    [[nodiscard]] Film filled_film(const SceneOptions& scene_options) const;
    void fill_from_scene(Film& film) const;
    [[nodiscard]] int frames_of_legs(const Film& film) const;
    void check(const SceneOptions& scene_options) const;
    [[nodiscard]] bool zooms() const { return zoom_ || zoom_from_; }
    [[nodiscard]] bool fills() const {
        return zooms() || shape_ || cycle_ || spin_deg_ != 0 || turns_sphere_ ||
               !keyframes_.empty();
    }

    std::string film_path_;
    std::optional<int> frames_;
    std::optional<double> frames_per_second_;
    std::optional<bool> follows_;
    bool zoom_ = false;
    std::optional<Decimal> zoom_from_;
    std::optional<CPath::Shape> shape_;
    std::optional<DecimalPoint> to_;
    std::optional<DecimalPoint> around_;
    bool cycle_ = false;
    double spin_deg_ = 0;
    bool turns_sphere_ = false;
    std::vector<std::string> keyframes_;
    bool loop_ = false;
    std::vector<double> leg_seconds_;
    std::optional<Easing> easing_;
};

}  // namespace juliascope
