// The picture, the three paths that make it, and the mouse and keys that move it.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "render/scene/view.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, OpensOnTheSetItWasGivenAndNamesItsPath) {
    open({"0.285", "-0.01"});
    expect_exact_picture();
    EXPECT_EQ(scene().c.text(), "0.285,-0.01");
    EXPECT_GT(picture().colour_count(), 300);
    const std::map<std::string, std::string> reasons{
        {"interop", "straight into OpenGL"}, {"host copy", "No interop: "}, {"cpu", "No GPU: "}};
    EXPECT_TRUE(shows(reasons.at(word("path"))));
    EXPECT_EQ(word("path") == "cpu", gpu_if_any() == nullptr);
    EXPECT_EQ(program->err().empty(), word("path") == "interop");  // A fallback is announced.
    RecordProperty("path", word("path"));
    EXPECT_EQ(folder.names(), Words{});
}

TEST_F(WindowTest, TheHostCopyCanBeForcedAndLeftAgain) {
    if (!gpu_if_any()) GTEST_SKIP() << "no GPU";
    open({"--host-copy", "--precision", "double"});
    expect_exact_picture();
    EXPECT_EQ(word("path"), "host copy");
    EXPECT_TRUE(shows("You asked for"));
    click("Launch");
    click("Host copy");
    expect_exact_picture();
    EXPECT_THAT(texts(), testing::Not(testing::HasSubstr("You asked for")));
}

TEST_F(WindowTest, DraggingMovesThePictureWithTheMouse) {
    open({"--span", "3.3"});
    drag({600, 300}, {700, 340});
    EXPECT_EQ(scene().view.center.text(), "-0.5,0.2");
    expect_exact_picture();
}

TEST_F(WindowTest, TheWheelZoomsAboutTheCursorButNotOverThePanel) {
    open();
    const View before = scene().view;
    input({"click", "4"});
    EXPECT_EQ(scene().view, before);
    move({800, 250});
    input({"click", "--repeat", "5", "--delay", "1", "4"});
    expect_exact_picture();
    const Offset cursor = offset_of(800 - stage().x, 250, stage().size);
    const ViewMap map = map_between(before, scene().view);
    EXPECT_NEAR(map.scale_re, std::pow(1.25, 5), 0.01);
    EXPECT_NEAR(map(cursor).x, cursor.x, 1e-6);
    EXPECT_NEAR(map(cursor).y, cursor.y, 1e-6);
}

TEST_F(WindowTest, KeysPanZoomResetAndHideThePanel) {
    parking = {500, 3};  // In the corner, the mouse would bring up the button that shows the panel.
    open();
    input({"key", "Right", "Up", "Up", "plus"});
    rest();
    EXPECT_EQ(scene().view, (View{{Decimal("0.32"), Decimal("0.64")}, Decimal("2.56")}));
    input({"key", "r", "h"});
    EXPECT_EQ(scene().view, View());
    EXPECT_EQ(stage().size, (Size{1000, 720}));
    expect_exact_picture();
}

TEST_F(WindowTest, FollowsAResizeEvenThroughATinySize) {
    open();
    for (const Size size : {Size{1301, 803}, Size{20, 20}, Size{777, 555}}) {
        display.run({"xdotool", "windowsize", window_id(), std::to_string(size.width),
                     std::to_string(size.height)});
        ASSERT_TRUE(eventually([&] { return stage().size.height == size.height; }));
        EXPECT_EQ(stage().x + stage().size.width, size.width);
    }
    expect_exact_picture();
}

TEST_F(WindowTest, DrawsNothingWhileIdle) {
    open();
    rest();
    // A wake-up that was already on its way may still cause a frame.
    EXPECT_TRUE(eventually(
        [&] {
            const int frames = number("frames");
            std::this_thread::sleep_for(std::chrono::seconds(2));
            return number("frames") == frames;
        },
        10));
}

TEST_F(WindowTest, ASlowFrameAppearsCoarseAndInputCancelsIt) {
    open({"--c", "-0.123,0.745", "--max-iter", "1e8", "--shortcuts", "off", "--grid", "4"});
    ASSERT_TRUE(eventually([&] { return picture().colour_count() > 50; }));
    EXPECT_FALSE(report()["exact"]);
    type_into("Iterations", "50");
    expect_exact_picture();
}

TEST_F(WindowTest, StopsWhileMinimisedAndComesBack) {
    if (!display.own() || !has_program("openbox")) GTEST_SKIP() << "this needs a window manager";
    const Process manager({"openbox", "--startup", "echo ready"}, home.path(),
                          display.environment() + Words{"HOME=" + home.path().string()});
    ASSERT_TRUE(eventually([&] { return !manager.out().empty(); }));
    open({"--c", "-1", "--max-iter", "1e8", "--shortcuts", "off"});
    const std::string id = window_id();
    display.run({"xdotool", "windowminimize", "--sync", id});
    EXPECT_TRUE(eventually(
        [&] {  // The 14th and 15th fields are the CPU time so far.
            const auto cpu_time = [&] {
                return display.run(
                    {"cut", "-d", " ", "-f", "14,15", fmt::format("/proc/{}/stat", program->id())});
            };
            const std::string before = cpu_time();
            std::this_thread::sleep_for(std::chrono::seconds(1));
            return cpu_time() == before;
        },
        20));
    display.run({"xdotool", "windowactivate", "--sync", id});
    // A key is lost if it comes before the keyboard has followed.
    ASSERT_TRUE(eventually([&] {
        return display.run({"xdotool", "getwindowfocus", "-f"}).starts_with(id);
    }));
    input({"key", "Right"});
    EXPECT_EQ(scene().view.center.text(), "0.32,0");
}

TEST_F(WindowTest, ScalesWithTheDesktopsDpi) {
    if (!display.own()) GTEST_SKIP() << "this changes the display";
    if (!has_program("xprop")) GTEST_SKIP() << "no xprop";
    open();
    const int panel = stage().x;
    display.run({"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER",
                 "Xft.dpi: 192"});
    open({"--size", "1600x1000"});
    EXPECT_EQ(stage().x, 2 * panel);
    expect_exact_picture();
}

TEST(NoOpenGl, ADisplayWithoutAContextGetsAPngInstead) {
    if (std::getenv("JULIASCOPE_TEST_DISPLAY") != nullptr)
        GTEST_SKIP() << "this needs a display of its own";
    const Display display({"-extension", "GLX"});
    const Folder folder;
    const Outcome outcome =
        run_juliascope({"-0.4", "0.6", "--size", "64x48"}, folder, display.environment());
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::HasSubstr("no OpenGL 3.3 context"));
    EXPECT_EQ(read_png(folder / "julia.png").size, (Size{64, 48}));
}

}  // namespace
}  // namespace juliascope::test
