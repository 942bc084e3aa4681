// Held keys, Escape, and keyboards that are not American.
#include <csignal>

#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, AHeldKeySwitchesOnceButUndoRepeats) {
    open();
    rest();
    display.run({"xdotool", "keydown", "h"});
    ASSERT_TRUE(eventually([&] { return stage().x == 0; }));
    // Each repeat of the key brings frames.
    const int frames = number("frames");
    EXPECT_TRUE(eventually([&] { return stage().x != 0 || number("frames") > frames + 60; }));
    EXPECT_EQ(stage().x, 0);
    input({"keyup", "h"});

    for (const char* name : {"Left", "Up", "p"}) key(name);
    display.run({"xdotool", "keydown", "ctrl+z"});
    EXPECT_TRUE(shows("Nothing to undo"));
    input({"keyup", "ctrl+z"});
}

TEST_F(WindowTest, EscapeClosesAMenuOrThePickerBeforeItLeavesFullScreen) {
    open({"--fullscreen"});
    const int height = display.screenshot().size.height;
    ASSERT_TRUE(eventually([&] { return stage().size.height == height; }));
    click("Menu");
    click("File menu");
    ASSERT_TRUE(has_control("File: Quit"));
    key("Escape");
    EXPECT_FALSE(has_control("File: Quit"));

    click("Colour");
    click("Exposure and contrast");
    rest();
    const Rect box = place("Interior");
    const Rect below{box.x + box.size.width - 30, box.y + box.size.height + 10, {150, 100}};
    move({box.x + box.size.width - 8, middle(box).y});
    const auto colours = [&] { return display.screenshot().part(below).colour_count(); };
    rest();
    const std::size_t closed = colours();
    click(Spot{box.x + box.size.width - 8, middle(box).y});
    EXPECT_TRUE(eventually([&] { return colours() > closed + 500; }));
    key("Escape");
    EXPECT_TRUE(eventually([&] { return colours() < closed + 500; }));
    EXPECT_EQ(stage().size.height, height);
    key("Escape");
    EXPECT_TRUE(eventually([&] { return stage().size.height == 720; }));
}

// The keys are given by X11's numbers for their places: 24 is Q on a US keyboard, 34 is [, 43 is H
// and 44 is J.
TEST_F(WindowTest, KeysGoByTheirLabelsOrElseByTheirPlaces) {
    if (!display.own()) GTEST_SKIP() << "this changes the display";
    if (!has_program("setxkbmap")) GTEST_SKIP() << "no setxkbmap";
    const auto open_with = [&](const Words& layout) {
        display.run({"xdotool", "key", "shift"});  // Its own keyboard exists from its first use.
        display.run(Words{"setxkbmap"} + layout);
        open();
    };
    open_with({"ru"});
    key("43");
    EXPECT_EQ(stage().x, 0);
    key("34");
    EXPECT_EQ(scene().view.rotation_deg, -5);

    open_with({"us", "-variant", "dvorak"});
    key("ctrl+24");
    key("43");
    EXPECT_NE(stage().x, 0);
    key("44");
    EXPECT_EQ(stage().x, 0);
}

// All the keys arrive within one frame.
TEST_F(WindowTest, CopyAndPasteInABoxSurviveASlowFrame) {
    open({"--c", "-0.8,0.156"});
    click("c");
    program->signal(SIGSTOP);
    display.run({"xdotool", "key", "ctrl+a", "ctrl+x", "1", "ctrl+a", "ctrl+v", "7", "Return"});
    program->signal(SIGCONT);
    EXPECT_TRUE(eventually([&] { return scene().c.text() == "-0.8,0.1567"; }, 20))
        << scene().c.text();
}

TEST_F(WindowTest, AShortcutCountsThoughCtrlIsLetGoInTheSameFrame) {
    open({"--c", "-0.8,0.156"});
    click("c");
    key("End");
    input({"keydown", "ctrl"});
    program->signal(SIGSTOP);
    display.run(
        {"xdotool", "keydown", "a", "keyup", "ctrl", "a", "key", "1", "comma", "2", "Return"});
    program->signal(SIGCONT);
    EXPECT_TRUE(eventually([&] { return scene().c.text() == "1,2"; }, 20)) << scene().c.text();
}

}  // namespace
}  // namespace juliascope::test
