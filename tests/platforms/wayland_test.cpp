// The window on Wayland. The compositor runs in Xvfb, whose pointer and keys it hands on.
#include <fmt/format.h>

#include <cmath>

#include "tests/platforms/placed_window.h"

namespace juliascope::test {
namespace {

struct Screen {
    std::string compositor;
    double scale;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): that is how a fixture gets a parameter.
class Wayland : public PlacedWindowTest, public testing::WithParamInterface<Screen> {
protected:
    void start_compositor() {
        const auto& [name, scale] = GetParam();
        write_text(home / "sway", fmt::format("output * mode 1600x1000 scale {}\n"
                                              "for_window [all] floating enable\n"
                                              "xwayland disable\n",
                                              scale));
        const Words weston{"weston",
                           "--backend=x11",
                           "--renderer=pixman",
                           "--no-config",
                           "--socket=wayland-1",
                           fmt::format("--scale={}", scale),
                           fmt::format("--width={}", 1600 / scale),
                           fmt::format("--height={}", 1000 / scale)};
        const std::string sockets = "XDG_RUNTIME_DIR=" + home.path().string();
        compositor.emplace(
            name == "weston" ? weston : Words{"sway", "--config", home / "sway"}, home.path(),
            display.environment() + Words{sockets, "WLR_BACKENDS=x11", "WLR_RENDERER=pixman"});
        ASSERT_TRUE(eventually([&] { return std::filesystem::exists(home / "wayland-1"); }, 20))
            << compositor->err();
        environment = environment +
                      Words{sockets, "DISPLAY=", "WAYLAND_DISPLAY=wayland-1", "WAYLAND_DEBUG=1"};
    }

    void TearDown() override {
        keep_screenshot(fmt::format("{}-{}", GetParam().compositor, GetParam().scale));
        program.reset();
    }

    std::optional<Process> compositor;
};

TEST_P(Wayland, FitsTheScreenIsSharpAndFollowsTheCursor) {
    const double scale = GetParam().scale;
    const Rect menus{0, 0, {static_cast<int>(300 * scale), static_cast<int>(22 * scale)}};
    // A smaller window would narrow the panel, and so move the buttons that are compared below.
    open({"--ui-scale", fmt::format("{}", scale), "--size", "1600x900"});
    move(middle(stage()));
    rest();
    const Picture on_x11 = display.screenshot().part(menus);
    program.reset();
    std::filesystem::remove_all(home / ".local");

    ASSERT_NO_FATAL_FAILURE(start_compositor());
    open_with_only({"--samples", "1"});
    find_window();
    EXPECT_THAT(program->err(), testing::HasSubstr("set_app_id(\"juliascope\")"));

    const Size size{stage().x + stage().size.width, stage().size.height};
    EXPECT_EQ(stage().x, static_cast<int>(340 * scale));
    EXPECT_THAT(size.width, testing::AllOf(testing::Ge(1280), testing::Le(1600)));
    EXPECT_THAT(size.height, testing::AllOf(testing::Ge(700), testing::Le(1000 - 60 * scale)));

    // Text that the compositor had scaled, or that lay between pixels, would differ.
    move(middle(stage()));
    rest();
    const Picture screen = display.screenshot();
    EXPECT_EQ(largest_difference(screen.part({origin.x, origin.y, menus.size}), on_x11), 0);

    click("Launch");
    EXPECT_TRUE(shows("Back end"));

    // Dragging what lies just above the window moves it, so that is a title bar.
    const Spot corner = origin;
    const auto at = [](int value) { return std::to_string(value); };
    const int x = origin.x + 400;
    const int y = origin.y - static_cast<int>(10 * scale);
    display.run({"xdotool",   "mousemove", at(x),     at(y),       "sleep",     "0.5",
                 "mousedown", "1",         "sleep",   "0.5",       "mousemove", at(x),
                 at(y + 4),   "sleep",     "0.5",     "mousemove", at(x),       at(y + 12),
                 "sleep",     "0.5",       "mouseup", "1",         "sleep",     "0.5"});
    // Weston has given the keyboard to the title bar.
    display.run({"xdotool", "mousemove", at(origin.x + 3), at(origin.y + 100), "click", "1"});
    find_window();
    EXPECT_GT(origin.y, corner.y);

    key("F11");
    EXPECT_TRUE(eventually([&] { return stage().size.height >= 999; }));
    find_window();
    expect_exact_cursor();
    expect_exact_picture(2);
    key("F11");
    EXPECT_TRUE(eventually([&] { return stage().size.height == size.height; }));
    find_window();
}

// Weston has only whole scales.
INSTANTIATE_TEST_SUITE_P(Scales, Wayland,
                         testing::Values(Screen{"weston", 1}, Screen{"weston", 2},
                                         Screen{"sway", 1.5}));

}  // namespace
}  // namespace juliascope::test
