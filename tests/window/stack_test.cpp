// The Colour tab, marks, and what the window says about depth and the iteration limit.
#include <gmock/gmock.h>

#include "render/formats/looks.h"
#include "render/formats/open.h"
#include "render/formats/presets.h"
#include "render/scene/layer_fields.h"
#include "tests/support/scenes.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

TEST_F(WindowTest, LightingDoesNotEnlargeThePalettesRounding) {
    open({"--layers", "smooth; light gloss=0.6"});
    expect_exact_picture();
}

TEST_F(WindowTest, LayersAreAddedCopiedMovedHiddenAndRemovedAndAgreeWithTheirExport) {
    open({"--size", "600x900", "--c", "-0.123,0.745", "--span", "2.5", "--dither", "off"});
    const auto layers = [&] { return layers_text(scene().colouring.layers); };
    click("Colour");
    for (const char* kind : {"Ripples", "Inside", "Light", "Outline"}) {
        click("Add layer");
        click(std::string("Add: ") + kind);
        EXPECT_TRUE(has_control("c"));
    }
    EXPECT_EQ(layers(), "smooth; stripe; rings; light; solid mask=near");
    expect_exact_picture(2);

    click("Layer 2");
    for (const char* control :
         {"Copy layer", "Source", "Source: Cross trap", "Raise layer", "Show layer 1"})
        click(control);
    EXPECT_EQ(layers(), "smooth visible=off; stripe; rings; cross; light; solid mask=near");
    for (const char* control : {"Show layer 1", "Lower layer", "Layer 4", "Remove layer"})
        click(control);
    EXPECT_EQ(layers(), "smooth; stripe; cross; light; solid mask=near");
    expect_exact_picture(2);
}

TEST_F(WindowTest, ATypedColouringShowsAsItIsExportedAndAMistakeIsNamed) {
    open({"--size", "600x900", "--dither", "off", "--exposure", "0.5", "--layers",
          "solid colour=445566; shade=smooth mode=overlay palette=silver"});
    click("Colour");
    click("Layer 2");
    const std::string text = "mean(sin(arg(z)))/4 + sqrt(level)/9 + exp(-9*distance)/5";
    type_into("Shade", text);
    EXPECT_EQ(scene().colouring.layers.back().shade.text(), text);
    expect_exact_picture(2);
    type_into("Shade", "1+smoth");
    rest();
    EXPECT_TRUE(shows("'smoth' is not a known name"));
    EXPECT_EQ(scene().colouring.layers.back().shade.text(), text);

    drag(middle(place("Layer 2")), middle(place("Layer 1")));
    EXPECT_EQ(scene().colouring.layers.front().shade.text(), text);
    input({"click", "--repeat", "2", "--delay", "40", "1"});
    input({"type", "Silver"});
    key("Return");
    EXPECT_EQ(scene().colouring.layers.front().name, "Silver");
}

TEST_F(WindowTest, ALookIsAppliedFromItsThumbnailAndSavedForTheCommandLineToo) {
    open({"--size", "600x720"});
    click("Colour");
    click("Look: " + looks().at(1).document.name);
    EXPECT_EQ(scene().colouring.layers, looks().at(1).document.scene.colouring.layers);
    for (const char* control : {"Add layer", "Add: Glow", "Keep look"}) click(control);
    input({"type", "Mine"});  // The box has taken the keyboard.
    key("Return");
    ASSERT_TRUE(has_control("Look: Mine"));
    ASSERT_EQ(run_juliascope({"render", "--look", "mine", "--size", "4x4", "-o", "a.png"}, folder,
                             environment)
                  .status,
              0);
    EXPECT_EQ(open_scene(folder / "a.png").scene.colouring, scene().colouring);
    click("Remove: Mine");
    EXPECT_FALSE(has_control("Look: Mine"));
    click("Put back");
    EXPECT_TRUE(has_control("Look: Mine"));

    key("slash");
    input({"type", "woodcut"});
    click("Found: Look: Woodcut");
    EXPECT_EQ(scene().colouring.layers, look_named("woodcut").document.scene.colouring.layers);
}

TEST_F(WindowTest, TheMousePlacesATrapAndPinsAnOrbit) {
    open({"--span", "2", "--texture", "circle"});
    click("Colour");
    click("Layer 2");
    click("Place");
    const Spot centre = middle(stage());
    drag(centre, {centre.x + 165, centre.y - 66});
    EXPECT_EQ(scene().colouring.layers.back().orbit_trap.text(), "0.5,0.2");
    EXPECT_EQ(scene().view.center.text(), "0,0");

    key("Escape");
    rest();
    const Picture plain = picture();
    key("o");
    click(Spot{centre.x - 33, centre.y});
    key("o");
    EXPECT_NEAR(scene().marks.orbits.at(0).start.re.to_double(), -32.5 / 330, 1e-6);
    EXPECT_NEAR(scene().marks.orbits.at(0).start.im.to_double(), -0.5 / 330, 1e-6);
    rest();
    EXPECT_GT(
        largest_difference(picture().part({290, 350, {14, 20}}), plain.part({290, 350, {14, 20}})),
        60);
}

TEST_F(WindowTest, AClickDrawsTheRaysThatLandThere) {
    open({"--size", "600x900", "--c", "-1,0", "--span", "3"});
    const Picture plain = picture();
    const Spot centre = middle(stage());
    key("e");
    click(Spot{centre.x - plain.size.shorter() * 618 / 3000, centre.y});  // The fixed point.
    rest();
    EXPECT_EQ(scene().marks.rays, "1/3,2/3");
    EXPECT_GT(largest_difference(picture(), plain), 100);
}

TEST_F(WindowTest, APaletteIsSavedToTheLibraryForTheCommandLineToo) {
    open({"--palette", "#102030,#ffeecc,#aa3300"});
    click("Colour");
    click("Edit the palette");
    click("Reverse");
    type_into("Palette name", "Red rust");
    ASSERT_TRUE(shows("Saved the palette"));
    const Palette saved = scene().colouring.base().palette;
    EXPECT_EQ(saved.stops.at(1).colour, (Rgb{0xaa, 0x33, 0}));
    ASSERT_EQ(run_juliascope({"render", "--palette", "red RUST", "--size", "4x4", "-o", "a.png"},
                             folder, environment)
                  .status,
              0);
    EXPECT_EQ(open_scene(folder / "a.png").scene.colouring.base().palette.stops, saved.stops);
    click("Remove: Red rust");
    EXPECT_TRUE(shows("Moved the palette"));
}

TEST_F(WindowTest, ItChoosesTheLimitUntilOneIsGivenAndSaysHowDeepTheViewIs) {
    open({"--c", "0,1", "--span", "1e-400", "--size", "600x720"});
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
