#include "app/gui/platform/wayland.h"

#include <cstdlib>
#include <filesystem>

#include "app/gui/platform/glfw.h"

namespace juliascope {

#if GLFW_VERSION_MINOR >= 4 && defined(__linux__)
namespace {

bool has_decoration_plugin() {
    if (std::getenv("LIBDECOR_PLUGIN_DIR") != nullptr) return true;
    for (const std::filesystem::path folder :
         {"/usr/lib64", "/usr/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu"}) {
        std::error_code error;
        if (!std::filesystem::is_empty(folder / "libdecor/plugins-1", error) && !error) return true;
    }
    return false;
}

}  // namespace

void hint_wayland_library() {
    // Merely trying Wayland prints an error where there is no session, as over ssh.
    const char* socket = std::getenv("WAYLAND_DISPLAY");
    if (socket == nullptr || (socket[0] != '/' && std::getenv("XDG_RUNTIME_DIR") == nullptr))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    // GNOME and Weston leave the title bar to the program. libdecor draws it, but only with a
    // plugin. GLFW's own is plain, and better than none.
    if (!has_decoration_plugin())
        glfwInitHint(GLFW_WAYLAND_LIBDECOR, GLFW_WAYLAND_DISABLE_LIBDECOR);
}

void hint_wayland_window() {
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "juliascope");  // Ties it to its desktop entry.
}

bool on_wayland() {
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
}
#else
void hint_wayland_library() {}
void hint_wayland_window() {}

bool on_wayland() {
    return false;
}
#endif

}  // namespace juliascope
