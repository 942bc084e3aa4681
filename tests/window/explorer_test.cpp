// Finding a picture: the map, the gallery, motion, the orbit, colours and depth.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "render/base/text.h"
#include "render/formats/presets.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;

TEST_F(WindowTest, FindCZoomUndoExportAndReopenToTheSamePixels) {
    open({"--samples", "2"});
    const Rect map = place("Map");
    const auto on_map = [&](double re, double im) {
        const double pixels = map.size.height / 2.5;
        return Spot{middle(map).x + static_cast<int>(std::lround((re + 0.7) * pixels)),
                    middle(map).y - static_cast<int>(std::lround(im * pixels))};
    };
    drag(on_map(-1, 0), on_map(-0.12, 0.75));
    EXPECT_TRUE(shows("Connected, attracting cycle of period 3"));
    const Scene found = scene();

    move({740, 270});
    input({"click", "--repeat", "4", "--delay", "30", "4"});
    rest();
    const Scene zoomed_in = scene();
    drag({600, 300}, {700, 340});
    key("ctrl+z");
    EXPECT_EQ(scene(), zoomed_in);
    key("ctrl+z");
    EXPECT_EQ(scene(), found);
    key("ctrl+y");
    key("p");
    expect_exact_picture();
    Scene exported = scene();
    exported = Planner().plan(exported, stage().size, true).with_its_limit(exported);
    const Picture shown = picture();

    key("ctrl+e");
    click("Export picture");
    ASSERT_TRUE(shows("Saved"));
    EXPECT_LE(largest_difference(read_png(folder / "julia.png"), shown), 1);
    key("r");
    key("p");
    open({"julia.png", "--samples", "2"});
    rest();
    EXPECT_EQ(scene(), exported);
    EXPECT_TRUE(eventually([&] { return largest_difference(picture(), shown) == 0; }, 20));
}

TEST_F(WindowTest, TheMapHasItsOwnZoomAndPan) {
    open();
    const Spot spot = middle(place("Map"));
    move(spot);
    input({"click", "--repeat", "8", "--delay", "30", "4"});
    drag(spot, {spot.x - 50, spot.y}, 3);
    EXPECT_EQ(scene().unpainted(), Scene().unpainted());
    click(spot);
    EXPECT_NEAR(scene().c.re.to_double(),
                -0.7 + 50 * 2.5 * std::pow(0.75, 8) / place("Map").size.height, 0.02);
}

TEST_F(WindowTest, TheGalleryHasThumbnailsAndOpensAPreset) {
    open();
    key("g");
    rest();
    EXPECT_GT(display.screenshot().part(place("Dragon")).colour_count(), 300);
    click("Douady rabbit");
    EXPECT_EQ(scene(), preset_named("rabbit").document.scene);
    key("F1");
    EXPECT_TRUE(shows("Zoom to a box"));
    EXPECT_TRUE(shows("Ctrl+Shift+C"));
}

TEST_F(WindowTest, BoxZoomRotationAndFlight) {
    open({"--span", "3.3"});
    input({"keydown", "shift"});
    drag({670, 270}, {835, 360});
    input({"keyup", "shift"});
    rest();
    EXPECT_EQ(scene().view, (View{{Decimal("0.4125"), Decimal("0.225")}, Decimal("0.825")}));

    input({"keydown", "ctrl"});
    drag({870, 360}, {670, 160});
    input({"keyup", "ctrl"});
    EXPECT_NEAR(scene().view.rotation_deg, -90, 0.01);

    const View before = scene().view;
    input({"mousedown", "3"});
    EXPECT_TRUE(eventually([&] { return scene().view.span.to_double() < 0.3; }));
    input({"mouseup", "3"});
    expect_exact_picture();
    key("ctrl+z");
    EXPECT_EQ(scene().view, before);
}

TEST_F(WindowTest, PlayMovesCAndIsOneStepToUndo) {
    open();
    click("Play");
    const DecimalPoint first = scene().c;
    EXPECT_TRUE(eventually([&] { return scene().c != first; }));
    key("space");
    rest();
    key("ctrl+z");
    EXPECT_EQ(scene(), Scene());
}

TEST_F(WindowTest, TheOrbitOverlayNamesThePointAndItsCount) {
    open({"--span", "3.3", "--precision", "double"});
    rest();
    const Picture plain = picture();
    key("o");
    move({700, 300});
    rest();
    EXPECT_TRUE(shows("re  0.1525\nim  0.2975"));
    EXPECT_TRUE(shows(fmt::format(
        "Count {}\n", reference_counts(scene(), {660, 720}, Precision::float64)[300 * 660 + 360])));
    EXPECT_GT(largest_difference(picture().part({200, 200, {300, 300}}),
                                 plain.part({200, 200, {300, 300}})),
              50);
}

TEST_F(WindowTest, EveryColouringAgreesWithItsExport) {
    open({"--size", "700x720", "--preset", "whirlpool", "--max-iter", "400", "--interior", "804020",
          "--layers", "smooth density=0.3 offset=0.02; stripe; carved gloss=0.6", "--palette",
          "0:#000000,0.3:#ff0000,0.3:#0000ff,0.6:#ffffff", "--samples", "2"});
    click("Colour");
    for (const char* source : {"Source: Histogram", "Source: Slope", "Source: Bands"}) {
        SCOPED_TRACE(source);
        click("Source");
        click(source);
        expect_exact_picture();
    }
    for (const char* slider : {"Density", "Relief"}) {
        SCOPED_TRACE(slider);
        click(slider);
        expect_exact_picture();
    }
}

TEST_F(WindowTest, TheGradientEditorAddsMovesAndColoursAStop) {
    open({"--palette", "#000000,#ffffff"});
    click("Colour");
    click("Edit the palette");
    click("Remove stop");
    const Rect bar = place("Gradient");
    drag({bar.x + bar.size.width / 8, middle(bar).y}, {bar.x + bar.size.width / 4, middle(bar).y});
    click(Spot{place("Stop").x + 20, middle(place("Stop")).y});
    key("ctrl+a");
    input({"type", "FF8800"});
    key("Return");
    const std::vector<PaletteStop> stops = scene().colouring.base().palette.stops;
    ASSERT_EQ(stops.size(), 2);
    EXPECT_NEAR(stops[0].position, 0.233, 0.01);  // The bar has a margin at each end.
    EXPECT_EQ(stops[0].colour, (Rgb{255, 136, 0}));
    key("c");
    EXPECT_TRUE(eventually([&] { return scene().colouring.base().offset > 0.02; }));
}

TEST_F(WindowTest, ADeepViewPansZoomsAndUndoesWithEveryDigit) {
    open({"--size", "640x400", "--preset", "deep-1000", "--samples", "1", "--layers",
          "histogram palette=lagoon; stripe; carved"});
    const Scene start = scene();
    move({560, 100});
    input({"click", "--repeat", "3", "--delay", "30", "4"});
    expect_exact_picture();
    EXPECT_EQ(word("precision"), "deep");
    EXPECT_GT(number("limit"), 10'000);
    const Offset cursor = offset_of(560 - stage().x, 100, stage().size);
    EXPECT_NEAR(map_between(start.view, scene().view)(cursor).x, cursor.x, 1e-6);
    EXPECT_TRUE(shows("CPU, 1 thread"));
    key("ctrl+z");
    EXPECT_EQ(scene(), start);
}

TEST_F(WindowTest, AForcedPrecisionSaysWhenItIsPassedAndZoomingOutWorks) {
    open({"--c", "i", "--span", "1e-9", "--precision", "double"});
    EXPECT_TRUE(shows("too fine for double"));
    move({700, 300});
    input({"click", "--repeat", "60", "--delay", "1", "5"});
    rest();
    EXPECT_THAT(texts(), testing::Not(HasSubstr("too fine")));
}

TEST_F(WindowTest, TheAutopilotDivesIntoDeepPrecisionAlongTheEdge) {
    open({"--size", "640x400", "--c", "i", "--center", "i", "--span", "1e-11"});
    key("a");
    ASSERT_TRUE(eventually([&] { return scene().view.span.magnitude() < -16; }));
    key("a");
    rest();
    EXPECT_EQ(word("precision"), "deep");
    EXPECT_GT(picture().colour_count(), 200);
}

TEST_F(WindowTest, AGpuThatFailsMidFrameLeavesTheViewOnTheCpu) {
    executable += "_failing_gpu";
    environment.push_back("GPU_CUE=" + (home / "cue").string());
    for (const std::string reason :
         {"the GPU is out of memory.", "the display's watchdog stopped a kernel."}) {
        std::filesystem::remove(home / "cue");
        open({"--center", "0.1,0.2", "--span", "0.5"});
        rest();
        EXPECT_EQ(word("path"), "host copy");
        write_text(home / "cue", reason);
        key("Right");
        EXPECT_TRUE(shows("No GPU: " + reason));
        expect_exact_picture();
        EXPECT_EQ(word("path"), "cpu");
        EXPECT_EQ(scene(), scene_of({{"center", "0.15,0.2"}, {"span", "0.5"}}));
    }
}

TEST_F(WindowTest, ACardThatIsSlowInDoubleLeavesItToTheCpuButNotInALesson) {
    executable += "_failing_gpu";
    environment.emplace_back("GPU_FLOAT_MS=0.001");
    // Every point escapes. The shader must not take so high a limit for a negative one.
    open({"--precision", "double", "--max-iter", "4e9"});
    expect_exact_picture();
    EXPECT_TRUE(shows("The CPU counts this view"));
    EXPECT_TRUE(shows("CPU in double"));
    click("Classroom");
    click("Float and double");
    EXPECT_TRUE(shows("Double takes 64.00× as long"));
}

TEST_F(WindowTest, AFrameThatRunsOutOfMemoryIsANoticeAndTheNextIsMade) {
    executable += "_failing_gpu";
    environment.push_back("GPU_CUE=" + (home / "cue").string());
    open();
    rest();
    write_text(home / "cue", "bad_alloc");
    key("Right");
    EXPECT_TRUE(shows("The picture could not be made: out of memory."));
    std::filesystem::remove(home / "cue");
    for (const char* name : {"Escape", "Right"}) key(name);
    expect_exact_picture();
}

TEST_F(WindowTest, TheOrbitOverlayClaimsNoMoreThanItsLimitShows) {
    open({"--c", "0.2500001", "--max-iter", "5000"});
    key("o");
    move(middle(stage()));
    EXPECT_TRUE(shows("Not within 5,000 steps\nNo attracting cycle"));

    open({"--c", "-0.123,0.745", "--threads", "1"});
    key("o");
    move(middle(stage()));
    EXPECT_TRUE(shows("Drawn to a cycle of period 3"));
    EXPECT_EQ(texts().find("1 thread\n", texts().find("SIMD, 1 thread")),
              texts().rfind("1 thread\n"));
}

TEST_F(WindowTest, TheOrbitOverlayGoesWhenTheCursorLeaves) {
    open();
    display.run({"xdotool", "windowfocus", "--sync", window_id()});
    key("o");
    move(middle(stage()));
    ASSERT_TRUE(shows("re  "));
    move({1200, 300});
    EXPECT_THAT(texts(), testing::Not(HasSubstr("re  ")));
}

TEST_F(WindowTest, TheMapFollowsACThatLeavesIt) {
    open();
    move(middle(place("Map")));
    input({"click", "--repeat", "8", "--delay", "30", "4"});
    type_into("c", "0.3,-0.5");
    click("Map");
    EXPECT_NEAR(scene().c.re.to_double(), 0.3, 0.01);
    EXPECT_NEAR(scene().c.im.to_double(), -0.5, 0.01);
}

}  // namespace
}  // namespace juliascope::test
