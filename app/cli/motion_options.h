// The flags of `animate` that say what moves.
#pragma once

#include "app/cli/scene_options.h"
#include "render/camera/animation.h"

namespace juliascope {

class MotionOptions {
public:
    void add_to(CommandLine& command);

    // `scene` is what `scene_options` resolve to. Throws InputError if the flags make no film.
    [[nodiscard]] Animation resolve(const SceneOptions& scene_options, const Scene& scene,
                                    double frames_per_second) const;

private:
    void time_legs(Animation& animation, double frames_per_second) const;
    void check(const SceneOptions& scene_options) const;

    Animation animation_;
    std::optional<int> frames_;
    bool zoom_ = false;
    std::optional<CPath::Shape> shape_;
    std::optional<DecimalPoint> to_;
    std::optional<DecimalPoint> around_;
    std::vector<std::string> keyframes_;
};

}  // namespace juliascope
