#include "app/gui/platform/window.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/gui/gui.h"
#include "app/gui/platform/glfw.h"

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

// A keyboard for Cyrillic, Greek or another script has the US letters as its second labels.
int label_of(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    if (name == nullptr) return key;
    const auto first = static_cast<unsigned char>(name[0]);
    constexpr unsigned char beyond_latin = 0xce;  // As the first byte of UTF-8.
    if (first >= beyond_latin) return key;
    if (first >= 'a' && first <= 'z') return GLFW_KEY_A + (first - 'a');
    if (first == '+' || first == '=') return GLFW_KEY_EQUAL;
    return first == '-' ? GLFW_KEY_MINUS : GLFW_KEY_UNKNOWN;
}

Size size_for_screen(std::optional<Size> last_size) {
    const Size size = last_size.value_or(Size{1440, 900});
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return size;
    Size room;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    if (room.area() == 0) return size;
    if (last_size) return {std::min(room.width, size.width), std::min(room.height, size.height)};
    return {std::min(room.width, std::max(1280, room.width * 4 / 5)),
            std::min(room.height, std::max(720, room.height * 4 / 5))};
}

// The monitor under the window's middle, which in a classroom may be the projector.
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

}  // namespace

// There is no error callback: GLFW reports harmless errors on Wayland.
Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) fail("there is no display");
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(std::optional<Size> size, bool visible, std::optional<Size> last_size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "juliascope");  // Ties it to its desktop entry.
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    const Size wanted = size.value_or(size_for_screen(last_size));
    handle_ = glfwCreateWindow(wanted.width, wanted.height, "Juliascope", nullptr, nullptr);
    if (handle_ == nullptr) fail("the display gives no OpenGL 3.3 context");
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
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner(handle).cursor_x_ = x;
        owner(handle).cursor_y_ = y;
        owner(handle).add({.kind = Kind::move});
    });
    glfwSetMouseButtonCallback(
        handle_, [](GLFWwindow* handle, int button, int action, int modifiers) {
            owner(handle).add({.kind = action == GLFW_PRESS ? Kind::press : Kind::release,
                               .code = button,
                               .modifiers = modifiers});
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
                                              .modifiers = modifiers});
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
    glfwSetCursorEnterCallback(handle_, changed);
    glfwSetWindowContentScaleCallback(handle_, changed);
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

double Window::pixel_ratio() const {
    // In eighths, since the two sizes are read at different moments of a resize.
    const double ratio = static_cast<double>(framebuffer_size().width) / std::max(size().width, 1);
    return std::max(1.0, std::round(8 * ratio) / 8);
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
}

}  // namespace juliascope
