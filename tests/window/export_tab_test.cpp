// The crop guide, an export's own antialiasing, and the queue.
#include "render/formats/open.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, TheCropGuideStaysOnInAnyTab) {
    open({"--max-iter", "50"});
    rest();
    const int plain = picture().at(5, 5)[2];
    const auto shaded = [&] { return picture().at(5, 5)[2] < plain; };
    click("Export");
    click("HD");
    click("Colour");
    EXPECT_TRUE(eventually([&] { return !shaded(); }));
    click("Crop guide");
    EXPECT_TRUE(eventually(shaded));
    click("Explore");
    EXPECT_TRUE(shows("1920 × 1080"));
    key("x");
    EXPECT_TRUE(eventually([&] { return !shaded(); }));
}

TEST_F(WindowTest, APictureHasItsOwnAntialiasingAndItsSceneReproducesIt) {
    open({"--max-iter", "50"});
    const Scene before = scene();
    click("Export");
    click("3×3");
    type_into("Size", "48x32");
    click("Export picture");
    ASSERT_TRUE(shows("Saved"));
    EXPECT_EQ(scene(), before);
    EXPECT_EQ(open_scene(folder / "julia.png").scene.samples, 3);
    ASSERT_EQ(run_juliascope({"render", "--scene", "julia.png", "-o", "again.png"}, folder).status,
              0);
    EXPECT_EQ(largest_difference(read_png(folder / "again.png"), read_png(folder / "julia.png")),
              0);
}

TEST_F(WindowTest, ExportsQueueWithTheirOwnScenesAndQuittingWaitsForThem) {
    open({"--max-iter", "50", "--threads", "1"});
    click("Export");
    click("8×8");
    type_into("Size", "30000x30000");
    click("Export picture");
    type_into("Size", "33x36");
    click("Export picture");
    EXPECT_TRUE(shows("'julia.png' is already in the queue"));
    click("Keep both");
    EXPECT_TRUE(shows("waiting\njulia-2.png"));
    const Scene queued = scene();
    key("p");

    key("ctrl+q");
    EXPECT_TRUE(shows("Finishing the exports"));
    move(middle(place("Cancel: julia.png")));
    input({"mousedown", "1"});
    display.run({"xdotool", "mouseup", "1"});
    ASSERT_TRUE(eventually([&] { return !program->running(); }));
    EXPECT_EQ(folder.names(), Words{"julia-2.png"});
    EXPECT_EQ(open_scene(folder / "julia-2.png").scene.colouring, queued.colouring);
}

}  // namespace
}  // namespace juliascope::test
