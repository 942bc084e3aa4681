// A fixture that drives the real window as a user would. It finds controls through the program's
// --report file, and looks at the picture through screenshots.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/scenes.h"
#include "tests/window/display.h"

namespace juliascope::test {

struct Spot {
    int x;
    int y;
};

class WindowTest : public testing::Test {
protected:
    void TearDown() override;

    // Starts the program in `folder`, at 1000×720 with no antialiasing, unless the arguments say
    // otherwise.
    void open(const Words& arguments = {});
    void open_with_only(const Words& arguments);

    // Each returns once the window has acted on the input.
    void input(const Words& xdotool_commands);
    void move(Spot spot);
    void click(Spot spot, int button = 1);
    void click(const std::string& control);  // Scrolls the tab to it first, if need be.
    void drag(Spot from, Spot to, int button = 1);
    void key(const std::string& name) { input({"key", name}); }
    void type_into(const std::string& control, const std::string& text);

    // Waits until the picture is exact and the window is asleep.
    void rest();

    // What the report says now.
    [[nodiscard]] const nlohmann::json& report() const;
    [[nodiscard]] std::string word(const std::string& key) const;
    [[nodiscard]] int number(const std::string& key) const;
    [[nodiscard]] bool has_control(const std::string& control) const;
    [[nodiscard]] Rect place(const std::string& control) const;
    [[nodiscard]] Rect stage() const;
    [[nodiscard]] Scene scene() const;
    [[nodiscard]] std::string texts() const;
    [[nodiscard]] testing::AssertionResult shows(const std::string& text) const;  // Waits for it.

    static Spot middle(Rect area) {
        return {area.x + area.size.width / 2, area.y + area.size.height / 2};
    }
    [[nodiscard]] Picture picture() const;
    [[nodiscard]] std::string window_id() const;

    // Checks OpenGL's counts against the reference, and the screen against `render`.
    void expect_exact_picture(int within = 1);

    Display display;
    Folder folder;
    Folder home;  // For what is not the user's own work: the report, and the program's state.
    std::string executable = juliascope_path();
    // The desktop's file dialog is a script, which cancels unless a test writes another.
    Words environment{"HOME=" + home.path().string(), "XDG_STATE_HOME=", "XDG_DATA_HOME=",
                      "XDG_CURRENT_DESKTOP=", fake_program(home, "zenity", "exit 1")};
    std::optional<Process> program;
    Spot origin{0, 0};            // Of the window, on the screen.
    std::optional<Spot> parking;  // For a cursor that shows in screenshots.

private:
    int pauses_ = 0;
    mutable std::string report_text_;
    mutable nlohmann::json report_ = nlohmann::json::object();
};

}  // namespace juliascope::test
