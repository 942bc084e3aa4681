// The Explore, Launch and Export tabs, and the timings below them.
#include "render/base/text.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(WindowTest, ThePanelSetsCPrecisionAndIterations) {
    open();
    const Spot slider = middle(place("Iteration slider"));
    drag(slider, {slider.x + 100, slider.y});
    EXPECT_EQ(scene().max_iter, max_iteration_limit);
    type_into("c", "-0.8+0.156i");
    type_into("Iterations", "3e2");
    click("Precision");
    click("Precision: double");
    expect_exact_picture();
    EXPECT_EQ(scene(),
              scene_of({{"c", "-0.8,0.156"}, {"max-iter", "300"}, {"precision", "double"}}));
    click("c and view");
    click("Real part");
    const Spot spot = middle(place("Real part"));
    drag(spot, {spot.x + 40, spot.y});
    EXPECT_NEAR(scene().c.re.to_double(), -0.78, 0.005);
}

TEST_F(WindowTest, ABadValueIsExplainedAndTypingDoesNotMoveThePicture) {
    open({"--span", "2"});
    type_into("c", "-r+h");
    EXPECT_TRUE(shows("'-r+h' has a mistake at character 2"));
    EXPECT_EQ(scene(), scene_of({{"span", "2"}}));
}

TEST_F(WindowTest, RecolouringComputesNothing) {
    open();
    rest();
    const Picture before = picture();
    const int pictures = number("pictures");
    click("Colour");
    click("ember");
    click("Source");
    click("Source: Histogram");
    click("Relief");
    expect_exact_picture();
    EXPECT_GT(largest_difference(before, picture()), 50);
    EXPECT_EQ(number("pictures"), pictures);
}

TEST_F(WindowTest, AnyLaunchShapeGivesThePictureAndAnImpossibleOneIsExplained) {
    open();
    click("Launch");
    click("Kernel");
    click("Kernel: grid-stride");
    type_into("Block width", "7");
    type_into("Blocks", "3");
    EXPECT_TRUE(shows("any grid covers any image"));
    expect_exact_picture();
    type_into("Block height", "200");
    EXPECT_TRUE(shows("7x200 is 1400 threads"));
    expect_exact_picture();
}

TEST_F(WindowTest, TheBaselineGoesStaleWhilePaused) {
    open();
    rest();
    EXPECT_THAT(texts(),
                testing::ContainsRegex("Plain loop\n[^\n]* m?s\n[0-9.]+×\nSIMD, 1 thread"));
    click("Pause");
    key("Left");
    rest();
    EXPECT_THAT(texts(), HasSubstr("stale"));
    click("Resume");
    rest();
    EXPECT_THAT(texts(), Not(HasSubstr("stale")));
}

TEST_F(WindowTest, AnExportIsWhatTheScreenShowsAndNeverReplacesSilently) {
    write_text(folder / "mine.ppm", "old");
    open({"--center", "0.2,0.1", "--span", "0.5"});
    click("Export");
    click("Export picture");
    ASSERT_TRUE(shows("julia.png (660x720)"));
    move({stage().x + 3, 3});
    rest();
    EXPECT_LE(largest_difference(read_png(folder / "julia.png"), picture()), 1);

    type_into("File", "mine.ppm");
    click("Export picture");
    EXPECT_TRUE(shows("'mine.ppm' already exists"));
    click("Keep both");
    ASSERT_TRUE(shows("mine-2.ppm (660x720)"));
    move({stage().x + 3, 3});
    rest();
    EXPECT_EQ(read_text(folder / "mine.ppm"), "old");
    EXPECT_LE(largest_difference(read_ppm(folder / "mine-2.ppm"), picture()), 1);
}

TEST_F(WindowTest, AnExportOfAnotherShapeIsWhatTheCropFrameHolds) {
    open({"--precision", "double"});
    rest();
    const Picture whole = picture();
    click("Export");
    type_into("Size", "660x330");
    click("Export picture");
    ASSERT_TRUE(shows("Saved"));
    EXPECT_LE(largest_difference(read_png(folder / "julia.png"), whole.part({0, 195, {660, 330}})),
              1);
    EXPECT_LT(picture().at(5, 5)[2], whole.at(5, 5)[2]);  // What is left out is shaded.
}

TEST_F(WindowTest, ALongExportLeavesTheWindowFreeAndCanBeCancelled) {
    open();
    click("Export");
    type_into("File", "missing/a.png");
    click("Export picture");
    EXPECT_TRUE(shows("there is no folder " + quote((folder / "missing").string())));
    type_into("File", "a.png");
    type_into("Size", "20000x20000");
    click("4×4");
    click("Export picture");
    key("Left");
    EXPECT_EQ(scene().view.center.text(), "-0.32,0");
    click("Cancel: a.png");
    EXPECT_TRUE(shows("Cancelled"));
    EXPECT_EQ(folder.names(), Words{});
}

// The first picture is either made again, or finished in a later frame than its preview.
TEST_F(WindowTest, TheFrameThatCompilesTheShadersIsNotTheOneThatIsTimed) {
    open({"--size", "500x720", "--max-iter", "10"});
    rest();
    EXPECT_THAT(texts(), testing::ContainsRegex("Frame\n[0-9.]+ m?s\n"));
    EXPECT_GT(number("timed_frame"), number("first_picture_frame"));
}

TEST_F(WindowTest, ATypedPointThatMayHaveADecimalCommaGetsAWarning) {
    open();
    type_into("c", "0,5");
    EXPECT_TRUE(shows("If it means 0.5"));
}

}  // namespace
}  // namespace juliascope::test
