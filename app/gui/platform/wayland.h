// What a window on Wayland needs that others do not. It takes GLFW 3.4; older ones use XWayland.
#pragma once

namespace juliascope {

// Call these before and after GLFW starts.
void hint_wayland_library();
void hint_wayland_window();

bool on_wayland();

}  // namespace juliascope
