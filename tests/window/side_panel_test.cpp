// The panel as a whole: its first screen, its size, and the searches.
#include <csignal>

#include "render/base/text.h"
#include "render/formats/presets.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, TheFirstScreenShowsAllThatDefinesTheProductWithAGpuAndWithout) {
    const auto expect_first_screen = [&] {
        rest();
        // The report has only what is in sight, and cuts each place to that.
        for (const char* row : {"c", "Iterations", "Precision", "Launch shape", "Formula and plane",
                                "Compute time", "Pause"})
            EXPECT_GE(has_control(row) ? place(row).size.height : 0, 16) << row;
        EXPECT_LT(place("Path").y + place("Path").size.height, 720);  // It is below the baseline.
        EXPECT_GE(place("Map").size.height, 170);
        EXPECT_THAT(texts(), testing::ContainsRegex("Plain loop\n[^\n]* m?s\n"));
        EXPECT_TRUE(shows("auto: float"));
    };
    executable += "_failing_gpu";
    environment.push_back("GPU_CUE=" + (home / "cue").string());
    open({"--size", "1280x720", "--max-iter", "50", "--kernel", "grid-stride", "--block", "16x4"});
    expect_first_screen();
    EXPECT_THAT(texts(), testing::ContainsRegex("grid-stride, [0-9,]+ (blocks )?of 16×4"));
    EXPECT_TRUE(shows("Kernel in float"));

    write_text(home / "cue", "it was unplugged.");
    key("Right");
    EXPECT_TRUE(shows("The CPU stands in for a GPU"));
    expect_first_screen();
    EXPECT_THAT(texts(), testing::ContainsRegex("CPU, [0-9]+ thread"));
    click("Launch shape");
    EXPECT_TRUE(has_control("Block width"));
    click("Classroom");
    click("Three costs");  // A chart takes the place of the timings, but not of the reason.
    EXPECT_TRUE(shows("No GPU: it was unplugged."));
}

TEST_F(WindowTest, TheTimingsAreOneLineWhileOneColoursOrExports) {
    open({"--max-iter", "50"});
    for (const std::string tab : {"Colour", "Export", "Explore"}) {
        click(tab);
        EXPECT_EQ(has_control("CPU baseline"), tab == "Explore");
        EXPECT_EQ(place("Compute time").y > 720 - 40, tab != "Explore");
    }
    type_into("Iterations", "1,200");
    EXPECT_EQ(scene().max_iter, 1200);
}

TEST_F(WindowTest, TheSmallMapKeepsItsOwnColours) {
    open({"--max-iter", "50"});
    rest();
    const Picture map = display.screenshot().part(place("Map"));
    const Picture julia_set = picture();
    key("p");
    rest();
    EXPECT_TRUE(eventually([&] { return largest_difference(picture(), julia_set) > 10; }));
    EXPECT_EQ(largest_difference(display.screenshot().part(place("Map")), map), 0);
}

TEST_F(WindowTest, ThePanelIsResizedAndHiddenByMouseAndItsWidthReturns) {
    open({"--max-iter", "50"});
    const View view = scene().view;
    const Spot edge = middle(place("Panel edge"));
    drag(edge, {10, edge.y});
    EXPECT_EQ(stage().x, 310);
    drag(middle(place("Panel edge")), {edge.x + 80, edge.y});
    EXPECT_EQ(stage().x, 420);
    EXPECT_EQ(scene().view, view);

    click("Hide the panel");
    EXPECT_EQ(stage().x, 0);
    EXPECT_FALSE(has_control("Show the panel"));
    move({60, 60});
    click("Show the panel");
    rest();
    program->signal(SIGKILL);
    open();
    EXPECT_EQ(stage().x, 420);
}

TEST_F(WindowTest, OneKeyFindsAnyActionAndNoLetterIsLostOrTakenForAShortcut) {
    open({"--max-iter", "50"});
    const Scene before = scene();
    program->signal(SIGSTOP);  // All the keys arrive within one frame.
    display.run(words_of("xdotool key slash c r o p space g z BackSpace Return"));
    program->signal(SIGCONT);
    EXPECT_TRUE(shows("660 × 720"));
    EXPECT_EQ(scene(), before);

    key("ctrl+k");
    input({"type", "precision"});
    input({"key", "Down", "Down", "Return"});
    EXPECT_EQ(scene().precision, Precision::float64);

    click("Find an action");
    input({"type", "xyzzy"});
    key("Return");
    EXPECT_TRUE(shows("Nothing matches 'xyzzy'"));
    key("ctrl+BackSpace");
    input({"type", "douady"});
    click("Found: Douady rabbit");
    EXPECT_EQ(scene(), preset_named("rabbit").document.scene);

    input({"key", "slash", "Escape", "h"});
    EXPECT_EQ(stage().x, 0);
}

TEST_F(WindowTest, TheGalleryHasBookmarksFirstAndShowsAGroupOrASearch) {
    open({"--max-iter", "50"});
    key("g");
    type_into("Bookmark name", "Mine");
    EXPECT_LT(place("Bookmark: Mine").y, place("Dust").y);
    click("Group: Higher powers");
    EXPECT_TRUE(has_control("Cubic"));
    EXPECT_FALSE(has_control("Dust"));
    type_into("Search the gallery", "siegel");
    EXPECT_EQ(scene(), preset_named("siegel").document.scene);
}

TEST_F(WindowTest, TheGalleryOpensReadyForASearchAndEscapeClosesIt) {
    open({"--max-iter", "50"});
    key("g");
    rest();
    ASSERT_TRUE(has_control("Search the gallery"));
    key("Escape");
    rest();
    ASSERT_FALSE(has_control("Search the gallery"));
    for (const auto& [shortcut, shown] :
         {std::pair{"F1", "Keys and gestures"}, {"ctrl+k", "Find an action"}}) {
        key("g");
        rest();
        key(shortcut);
        rest();
        EXPECT_THAT(texts(), testing::HasSubstr(shown));
        EXPECT_FALSE(has_control("Search the gallery"));
        key("Escape");
    }
    for (const char* preset : {"siegel", "galaxies"}) {
        key("g");
        rest();
        input({"type", preset});
        key("Return");
        EXPECT_EQ(scene(), preset_named(preset).document.scene);
    }
}

}  // namespace
}  // namespace juliascope::test
