#include "app/gui/platform/screen.h"

#include <algorithm>

#include "app/gui/platform/glfw.h"
#include "app/gui/platform/wayland.h"

namespace juliascope {

Size size_for_screen(std::optional<Size> last_size, std::optional<float> true_scale) {
    const Size size = last_size.value_or(Size{1440, 900});
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return size;
    Size room;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    if (on_wayland()) {
        // On Wayland the work area is the whole screen, in pixels, with nothing taken off for the
        // title bar and the desktop's panel.
        constexpr int bars = 120;
        float scale = 1;
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        scale = true_scale.value_or(scale);
        room = {static_cast<int>(static_cast<float>(room.width) / scale),
                static_cast<int>(static_cast<float>(room.height) / scale) - bars};
    }
    if (room.width <= 0 || room.height <= 0) return size;
    if (last_size) return {std::min(room.width, size.width), std::min(room.height, size.height)};
    return {std::min(room.width, std::max(1280, room.width * 4 / 5)),
            std::min(room.height, std::max(720, room.height * 4 / 5))};
}

void centre_on_screen(GLFWwindow* window) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return;
    Rect room;
    Size size;
    int title_bar = 0;
    glfwGetMonitorWorkarea(monitor, &room.x, &room.y, &room.size.width, &room.size.height);
    glfwGetWindowSize(window, &size.width, &size.height);
    glfwGetWindowFrameSize(window, nullptr, &title_bar, nullptr, nullptr);
    glfwSetWindowPos(window, room.x + std::max(0, (room.size.width - size.width) / 2),
                     room.y + std::max(title_bar, (room.size.height - size.height) / 2));
}

GLFWmonitor* monitor_of(Rect window) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i) {
        Rect screen;
        glfwGetMonitorWorkarea(monitors[i], &screen.x, &screen.y, &screen.size.width,
                               &screen.size.height);
        const int x = window.x + window.size.width / 2 - screen.x;
        const int y = window.y + window.size.height / 2 - screen.y;
        if (x >= 0 && y >= 0 && x < screen.size.width && y < screen.size.height) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace juliascope
