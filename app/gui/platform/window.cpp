#include "app/gui/platform/window.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "app/gui/gui.h"
#include "app/gui/platform/glfw.h"
#include "app/gui/platform/keys.h"
#include "app/gui/platform/screen.h"
#include "app/gui/platform/wayland.h"

#ifdef _WIN32
// On a laptop with two GPUs, NVIDIA's driver then runs OpenGL on its own, as interop needs.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming): the driver's name.
__declspec(dllexport) extern const unsigned long NvOptimusEnablement = 1;
}
#endif

namespace juliascope {
namespace {

[[noreturn]] void fail(const std::string& what) {
    const char* detail = nullptr;
    glfwGetError(&detail);
    throw NoDisplay(what + (detail != nullptr ? " (" + std::string(detail) + ")." : "."));
}

Window& owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

// There is no error callback: GLFW reports harmless errors on Wayland.
Window::Library::Library() {
    hint_wayland_library();
    if (glfwInit() == GLFW_FALSE) fail("there is no display");
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(std::optional<Size> size, bool visible, std::optional<Size> last_size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);    // A Mac has no other core context.
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "juliascope");  // Ties it to its desktop entry.
    hint_wayland_window();
    // Windows counts in pixels, so there the window must grow when it moves to a finer monitor.
    constexpr bool rescales = this_system == System::windows;
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, rescales ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_VISIBLE, visible && !rescales ? GLFW_TRUE : GLFW_FALSE);
    const Size wanted = size.value_or(size_for_screen(last_size));
    handle_ = glfwCreateWindow(wanted.width, wanted.height, "Juliascope", nullptr, nullptr);
    if (handle_ == nullptr) fail("the display gives no OpenGL 3.3 context");
    if (rescales) {
        // The size was in pixels already. Windows' own place for it may be partly off the screen.
        glfwSetWindowSize(handle_, wanted.width, wanted.height);
        centre_on_screen(handle_);
        if (visible) glfwShowWindow(handle_);
    }
    if (!size && on_wayland()) guess_ = {wanted, last_size};
    glfwMakeContextCurrent(handle_);
    if (gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
        fail("the display's OpenGL is older than 3.3");
    glfwSwapInterval(1);
    listen();
}

void Window::listen() {
    using Kind = InputEvent::Kind;
    glfwSetWindowUserPointer(handle_, this);
    glfwGetCursorPos(handle_, &cursor_x_, &cursor_y_);
    place_cursor(cursor_x_, cursor_y_);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner(handle).place_cursor(x, y);
        owner(handle).add({.kind = Kind::move});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        Window& window = owner(handle);
        window.activity_ = true;
        if (entered == GLFW_TRUE) {
            double x = 0;
            double y = 0;
            glfwGetCursorPos(handle, &x, &y);
            window.place_cursor(x, y);
        } else if (window.on_cursor) {
            window.on_cursor(-FLT_MAX, -FLT_MAX);
        }
    });
    glfwSetMouseButtonCallback(
        handle_, [](GLFWwindow* handle, int button, int action, int modifiers) {
            owner(handle).add({.kind = action == GLFW_PRESS ? Kind::press : Kind::release,
                               .code = button,
                               .modifiers = command_modifiers(modifiers)});
        });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double amount) {
        owner(handle).add({.kind = Kind::scroll, .amount = amount});
    });
    glfwSetKeyCallback(handle_,
                       [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
                           owner(handle).add({.kind = Kind::key,
                                              .code = key,
                                              .label = label_of(key, scancode),
                                              .scancode = scancode,
                                              .action = action,
                                              .modifiers = command_modifiers(modifiers)});
                       });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        owner(handle).add({.kind = Kind::text, .code = static_cast<int>(character)});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        for (int i = 0; i < count; ++i) owner(handle).add({.kind = Kind::drop, .path = paths[i]});
    });
    const auto changed = [](GLFWwindow* handle, auto... /*details*/) {
        owner(handle).activity_ = true;
    };
    glfwSetFramebufferSizeCallback(handle_, changed);
    glfwSetWindowRefreshCallback(handle_, changed);
    glfwSetWindowIconifyCallback(handle_, changed);
    glfwSetWindowFocusCallback(handle_, changed);
    glfwSetWindowContentScaleCallback(handle_, changed);
}

void Window::place_cursor(double x, double y) {
    cursor_x_ = x * pixel_ratio();
    cursor_y_ = y * pixel_ratio();
    if (on_cursor) on_cursor(static_cast<float>(cursor_x_), static_cast<float>(cursor_y_));
}

// Corrects a guessed size once the true scale is known. The guess can be wrong only if that scale
// is not a whole number. A size that the user or a tiling desktop has set is left alone.
void Window::correct_size() {
    const float scale = pixel_ratio();
    if (!guess_ || scale == std::round(scale) || size() != guess_->size) return;
    const Size better = size_for_screen(guess_->last_size, scale);
    guess_.reset();
    glfwSetWindowSize(handle_, better.width, better.height);
}

void Window::add(InputEvent event) {
    event.x = cursor_x_;
    event.y = cursor_y_;
    events_.push_back(std::move(event));
    activity_ = true;
}

void Window::wait(std::optional<double> seconds) {
    if (!seconds) {
        glfwWaitEvents();
    } else if (*seconds > 0) {
        glfwWaitEventsTimeout(*seconds);
    } else {
        glfwPollEvents();
    }
}

void Window::wake() {
    glfwPostEmptyEvent();
}

bool Window::take_activity() {
    return std::exchange(activity_, false);
}

std::vector<InputEvent> Window::take_events() {
    return std::exchange(events_, {});
}

bool Window::should_close() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

bool Window::minimised() const {
    return glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE ||
           framebuffer_size().area() == 0;
}

Size Window::size() const {
    Size size;
    glfwGetWindowSize(handle_, &size.width, &size.height);
    return size;
}

Size Window::framebuffer_size() const {
    Size size;
    glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

float Window::pixel_ratio() const {
    float scale = 1;
    if (on_wayland() || this_system == System::macos)
        glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale;
}

double Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    // Not every desktop scales up for a 4K screen, where the panel would then be unreadable.
    const Size pixels = framebuffer_size();
    if (pixels.width >= 2800 && pixels.height >= 1600)
        scale = std::max(scale, pixels.height >= 2000 ? 2.0F : 1.5F);
    return std::clamp(scale, 0.5F, 4.0F);
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle_);
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(handle_, text.c_str());
}

void Window::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

void Window::stay_open() {
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    if (minimised()) glfwRestoreWindow(handle_);
    activity_ = true;
}

void Window::set_fullscreen(bool fullscreen) {
    if (fullscreen == windowed_.has_value()) return;
    if (windowed_) {
        const Rect place = *windowed_;
        glfwSetWindowMonitor(handle_, nullptr, place.x, place.y, place.size.width,
                             place.size.height, 0);
        windowed_.reset();
        return;
    }
    Rect place{0, 0, size()};
    glfwGetWindowPos(handle_, &place.x, &place.y);
    GLFWmonitor* monitor = monitor_of(place);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) return;
    windowed_ = place;
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::hide() {
    glfwHideWindow(handle_);
    glfwPollEvents();
}

void Window::swap() {
    glfwSwapBuffers(handle_);
    correct_size();
}

}  // namespace juliascope
