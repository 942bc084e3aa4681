// Where a window fits on the monitors.
#pragma once

#include <optional>

#include "render/base/size.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace juliascope {

// The size for a window, in its own coordinates: its last size, or else a default, as far as the
// screen allows. On Wayland the room depends on the scale, which a monitor reports only rounded up
// to a whole number. The true scale is known once the window is shown.
Size size_for_screen(std::optional<Size> last_size, std::optional<float> true_scale = {});

void centre_on_screen(GLFWwindow* window);

// The monitor under the window's middle, which in a classroom may be the projector.
GLFWmonitor* monitor_of(Rect window);

}  // namespace juliascope
