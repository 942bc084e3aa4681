// All that a picture's counts, and the time they take, depend on. The number of samples is part of
// that, since the precision must resolve them all.
#pragma once

#include "render/compute/compute_settings.h"
#include "render/scene/scene.h"

namespace juliascope {

struct FrameRequest {
    Scene scene;
    ComputeSettings settings;
    Size size;
    Channels channels;

    FrameRequest() = default;
    FrameRequest(Scene scene_to_show, ComputeSettings how, Size pixels)
        : scene(std::move(scene_to_show)),
          settings(std::move(how)),
          size(pixels),
          channels(scene.colouring.channels()) {
        scene = scene.unpainted();
    }

    // Whether `later` differs at most in its view.
    [[nodiscard]] bool same_set(FrameRequest later) const {
        later.scene.view = scene.view;
        return later == *this;
    }

    bool operator==(const FrameRequest&) const = default;
};

}  // namespace juliascope
