// Keeping what was found: the last view, bookmarks, the clipboard, files and films.
#include <gmock/gmock.h>

#include <csignal>

#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, TheLastViewReturnsAfterAKillAndUndoFindsItBehindANewOne) {
    open({"--preset", "coral"});
    key("Left");
    rest();
    const Scene left = scene();
    program->signal(SIGKILL);
    open();
    EXPECT_EQ(scene(), left);
    open({"-1", "0"});
    key("ctrl+z");
    EXPECT_EQ(scene(), left);
}

TEST_F(WindowTest, ADamagedLastViewIsSetAsideWithAMessage) {
    write_text(home / ".local/state/juliascope/last-view.toml", "c = [");
    open();
    EXPECT_TRUE(shows("set aside as 'last-view.toml.damaged'"));
    rest();
    EXPECT_EQ(read_text(home / ".local/state/juliascope/last-view.toml.damaged"), "c = [");
}

TEST_F(WindowTest, ABookmarkOutlivesTheProgramAndItsNameIsPlainText) {
    open({"--preset", "ferns"});
    key("b");
    click("Gallery");
    type_into("Bookmark name", "50%s ##x");
    EXPECT_TRUE(shows("Bookmarked as '50%s ##x'"));
    open({"-1", "0"});
    click("Gallery");
    click("Bookmark: 50%s ##x");
    EXPECT_EQ(scene(), preset_named("ferns").document.scene);
    click("Gallery");
    click("Remove: 50%s ##x");
    EXPECT_TRUE(shows("Moved '50%s ##x'"));
}

TEST_F(WindowTest, TheClipboardCarriesASceneWithEveryDigit) {
    open({"--size", "640x400", "--preset", "deep-300"});
    const Scene copied = scene();
    click("Menu");
    click("Edit menu");
    click("Edit: Copy scene");
    key("r");
    key("ctrl+v");
    EXPECT_EQ(scene(), copied);
    key("ctrl+shift+c");
    EXPECT_TRUE(shows("Copied a command"));
    key("ctrl+v");
    EXPECT_TRUE(shows(
        "Cannot use the clipboard's text: line 1, 'juliascope render --c -0.4,0.6 --center "));
    EXPECT_EQ(scene(), copied);
}

TEST_F(WindowTest, SaveAndOpenUseTheDesktopsDialog) {
    fake_program(home, "zenity", "echo \"$PWD/ma scène.toml\"");
    open({"--preset", "dragon"});
    key("ctrl+s");
    ASSERT_TRUE(shows("Saved the scene"));
    key("p");
    key("ctrl+o");
    EXPECT_TRUE(shows("Opened 'ma scène.toml'"));
    EXPECT_EQ(scene(), preset_named("dragon").document.scene);
}

TEST_F(WindowTest, WithNoDesktopDialogTheWindowAsksAndWarnsBeforeReplacing) {
    environment.push_back("PATH=" + (home / "nothing").string());
    write_text(folder / "old.toml", "c = 'i'");
    write_text(folder / "more/sky.map", "1 2 3\n4 5 6");
    open();
    key("ctrl+o");
    ASSERT_TRUE(shows("Install zenity"));
    click("File: more");
    click("File: sky.map");
    click("Open");
    EXPECT_EQ(scene().colouring.base().palette.stops.size(), 2);

    key("ctrl+s");
    ASSERT_TRUE(shows("Save the scene"));
    key("ctrl+a");
    input({"type", (folder / "old").string()});
    key("Return");
    EXPECT_TRUE(shows("'old.toml' already exists"));
    EXPECT_EQ(read_text(folder / "old.toml"), "c = 'i'");
    click("Replace");
    EXPECT_EQ(open_scene(folder / "old.toml").scene.colouring.base().palette.name, "sky.map");
}

TEST_F(WindowTest, AWidePictureThatWasOpenedIsEnlargedWithNoCrop) {
    run_juliascope({"render", "--span", "1.8", "--size", "64x36", "-o", "wide.png"}, folder);
    open({"wide.png"});
    click("Export");
    type_into("Size", "128x72");
    click("Export picture");
    ASSERT_TRUE(shows("(128x72)"));
    EXPECT_EQ(open_scene(folder / "julia.png").scene, open_scene(folder / "wide.png").scene);
}

TEST_F(WindowTest, AParFileListsItsEntries) {
    write_text(folder / "a.par", "m { type=ifs }\none { type=julia params=-1/0 decomp=8 }");
    open({"a.par", "--max-iter", "77"});
    EXPECT_TRUE(shows("m: its type is 'ifs'"));
    click("Entry: one");
    EXPECT_EQ(scene().c.text(), "-1,0");
    EXPECT_EQ(scene().max_iter, 77);
    EXPECT_TRUE(shows("'decomp=8' is shown by the nearest here"));
}

TEST_F(WindowTest, ATourOfBookmarksIsPlayedAndExported) {
    open({"--span", "2"});
    key("b");
    key("Right");
    key("b");
    const Scene last = scene();
    click("Export");
    click("Film");
    type_into("Size", "66x72");
    key("l");
    click("More");
    click("New tour of the bookmarks");
    type_into("Film seconds", "0.4");
    type_into("Frame rate", "15");
    click("Play the film");
    EXPECT_TRUE(eventually([&] { return !scene().view.center.re.is_zero(); }));
    click("Play the film");

    click("Frames");
    click("Export film");
    ASSERT_TRUE(shows("Saved"));
    EXPECT_EQ(open_scene(folder / "julia/00000.png").scene.view.center.text(), "0,0");
    EXPECT_EQ(open_scene(folder / "julia/00006.png").scene.view.center, last.view.center);
    click("Export film");
    click("Keep both");
    EXPECT_TRUE(shows("julia-2/%05d.png ("));
}

TEST_F(WindowTest, ItsSizeAndThePausedBaselineReturn) {
    open();
    display.run({"xdotool", "windowsize", "--sync", window_id(), "900", "700"});
    ASSERT_TRUE(eventually([&] { return stage().size.height == 700; }));
    rest();
    click("Pause");
    rest();
    program->signal(SIGKILL);
    open_with_only({});
    EXPECT_EQ(stage().x + stage().size.width, 900);
    EXPECT_EQ(stage().size.height, 700);
    EXPECT_TRUE(has_control("Resume"));
}

TEST_F(WindowTest, AFilmHasItsOwnAntialiasing) {
    open();
    for (const char* control : {"Export", "Film", "Cycle colours", "Frames", "2×2"}) click(control);
    type_into("Film seconds", "0.1");
    type_into("Size", "32x32");
    click("Export film");
    ASSERT_TRUE(shows("Saved"));
    EXPECT_EQ(open_scene(folder / "julia/00000.png").scene.samples, 2);
    EXPECT_EQ(scene().samples, 1);
}

}  // namespace
}  // namespace juliascope::test
