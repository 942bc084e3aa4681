// Everything that the user can set. The panels and the mouse only edit this value; the rest of the
// window notices what has changed.
#pragma once

#include "render/core/compute_settings.h"
#include "render/core/scene.h"

namespace juliascope {

enum class Tab { explore, launch, classroom, save };
enum class Lesson { none, precision, race, sweep, divergence, costs };

struct Controls {
    Scene scene;
    ComputeSettings settings;
    bool host_copy = false;
    bool baseline_paused = false;

    Tab tab = Tab::explore;
    bool panel_shown = true;
    bool fullscreen = false;
    float ui_scale = 1;

    Lesson lesson = Lesson::none;
    double split = 0.5;  // Where float ends and double begins, as a share of the width.
    bool mark_differences = false;
    bool race_with_shortcuts = false;

    bool operator==(const Controls&) const = default;
};

}  // namespace juliascope
