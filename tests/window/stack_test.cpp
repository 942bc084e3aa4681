// The Colour tab, marks, and what the window says about depth and the iteration limit.
#include <gmock/gmock.h>

#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "tests/support/scenes.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, EachPartOfTheStackAgreesWithItsExportAndCStaysInSight) {
    open({"--size", "600x720", "--c", "-0.123,0.745", "--span", "2.5", "--dither", "off"});
    click("Colour");
    for (const Words& clicks : std::vector<Words>{{"Texture", "Kind", "Kind: stripe"},
                                                  {"Lighting", "Light"},
                                                  {"Outline", "Width"},
                                                  {"Inside", "auto"}}) {
        for (const std::string& control : clicks) click(control);
        EXPECT_TRUE(has_control("c"));
    }
    EXPECT_TRUE(scene().colouring.channels().covers(
        {Channel::distance, Channel::normal, Channel::pattern, Channel::inner_basin}));
    expect_exact_picture(2);
}

TEST_F(WindowTest, TheMousePlacesATrapAndPinsAnOrbit) {
    open({"--span", "2", "--texture", "circle"});
    click("Colour");
    click("Texture");
    click("Place");
    const Spot centre = middle(stage());
    drag(centre, {centre.x + 165, centre.y - 66});
    EXPECT_EQ(scene().colouring.texture.orbit_trap.text(), "0.5,0.2");
    EXPECT_EQ(scene().view.center.text(), "0,0");

    key("Escape");
    rest();
    const Picture plain = picture();
    key("o");
    click(Spot{centre.x - 33, centre.y});
    key("o");
    EXPECT_NEAR(scene().marks.orbit.value().re.to_double(), -32.5 / 330, 1e-6);
    EXPECT_NEAR(scene().marks.orbit.value().im.to_double(), -0.5 / 330, 1e-6);
    rest();
    EXPECT_GT(
        largest_difference(picture().part({290, 350, {14, 20}}), plain.part({290, 350, {14, 20}})),
        60);
}

TEST_F(WindowTest, APaletteIsSavedToTheLibraryForTheCommandLineToo) {
    open({"--palette", "#102030,#ffeecc,#aa3300"});
    click("Colour");
    click("Palette");
    click("Reverse");
    type_into("Palette name", "Red rust");
    ASSERT_TRUE(shows("Saved the palette"));
    const Palette saved = scene().colouring.palette;
    EXPECT_EQ(saved.stops.at(1).colour, (Rgb{0xaa, 0x33, 0}));
    ASSERT_EQ(run_juliascope({"render", "--palette", "red RUST", "--size", "4x4", "-o", "a.png"},
                             folder, environment)
                  .status,
              0);
    EXPECT_EQ(open_scene(folder / "a.png").scene.colouring.palette.stops, saved.stops);
    click("Remove: Red rust");
    EXPECT_TRUE(shows("Moved the palette"));
}

TEST_F(WindowTest, ItChoosesTheLimitUntilOneIsGivenAndSaysHowDeepTheViewIs) {
    open({"--c", "0,1", "--span", "1e-400", "--size", "600x720"});
    click("Iterations and precision");
    rest();
    EXPECT_TRUE(shows("5,000"));
    EXPECT_TRUE(shows("1e-400"));
    expect_exact_picture();
    click("Automatic");
    EXPECT_EQ(scene().max_iter, 5000);
    EXPECT_FALSE(scene().chooses_limit);
    key("g");
    EXPECT_FALSE(has_control("Depth"));
    key("Escape");

    click("Timings");
    EXPECT_THAT(texts(), testing::Not(testing::HasSubstr("CPU baseline")));
    EXPECT_TRUE(has_control("Compute time"));
}

TEST_F(WindowTest, TheFirstPictureIsTheFirstPresetWithAnOpenLimit) {
    open_with_only({"--size", "500x400"});
    EXPECT_EQ(scene(), scene_of({{"samples", "3"}}, presets().front().document.scene));
}

}  // namespace

}  // namespace juliascope::test
