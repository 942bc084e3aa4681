// A GLFW window with an OpenGL 3.3 context, and the input that it has received. Wayland and macOS
// measure a window in units larger than a pixel. Only size() is in those: all else is in pixels.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "render/base/size.h"

struct GLFWwindow;

namespace juliascope {

struct InputEvent {
    enum class Kind { move, press, release, scroll, key, text, drop };

    Kind kind = Kind::move;
    double x = 0;  // The cursor, in pixels.
    double y = 0;
    double amount = 0;  // Of scrolling.
    int code = 0;       // GLFW's button or key, or a character.
    // GLFW's code is a key's place on a US keyboard. This is the US key with the same label.
    int label = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    std::string path{};  // Of a dropped file.
};

class Window {
public:
    // Throws NoDisplay. With no size it takes the last one, or its own choice, as the screen
    // allows.
    Window(std::optional<Size> size, bool visible, std::optional<Size> last_size = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Sleeps until something happens, or for at most `seconds` if given.
    static void wait(std::optional<double> seconds);

    // Ends a wait. Any thread may call it.
    static void wake();

    // Whether there has been input, or a change to the window, since the last call.
    bool take_activity();
    std::vector<InputEvent> take_events();

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }
    [[nodiscard]] bool should_close() const;
    [[nodiscard]] bool minimised() const;
    [[nodiscard]] Size size() const;
    [[nodiscard]] Size framebuffer_size() const;

    // Pixels in one unit of size().
    [[nodiscard]] float pixel_ratio() const;

    // How much larger things should be drawn, in framebuffer pixels.
    [[nodiscard]] double content_scale() const;

    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);

    // In pixels.
    [[nodiscard]] std::array<double, 2> cursor() const { return {cursor_x_, cursor_y_}; }

    void close();
    // Takes back a request to close, and shows the window if it is minimised.
    void stay_open();
    void set_fullscreen(bool fullscreen);
    void hide();
    void swap();

    // It hears at once of each move of the cursor, with -FLT_MAX when that leaves the window.
    std::function<void(float x, float y)> on_cursor;

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    // A size that was chosen before the screen's scale was known.
    struct Guess {
        Size size;
        std::optional<Size> last_size;
    };

    void listen();
    void place_cursor(double x, double y);
    void correct_size();
    void add(InputEvent event);

    Library library_;
    GLFWwindow* handle_ = nullptr;  // Library's destructor closes it.
    std::vector<InputEvent> events_;
    double cursor_x_ = 0;
    double cursor_y_ = 0;
    bool activity_ = true;
    std::optional<Guess> guess_;
    std::optional<Rect> windowed_;  // Where to return to from full screen.
};

}  // namespace juliascope
