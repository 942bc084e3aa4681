// Looks, layers and shades as the command line meets them.
#include "render/formats/looks.h"
#include "render/formats/open.h"
#include "render/scene/layer_fields.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

// What a look keeps, whatever its palettes and its numbers are set to.
std::string structure_of(const Colouring& colouring) {
    std::string text;
    for (const ColourLayer& layer : colouring.layers) {
        for (const char* key : {"source", "shade", "mode", "mask"})
            text += layer_field(key).get(layer) + " ";
    }
    return text;
}

TEST(Looks, AllDifferAndNoneHasOverASixthOfThePresets) {
    std::map<std::string, std::size_t> uses;
    for (const Preset& look : looks()) {
        EXPECT_TRUE(look.document.warnings.empty()) << look.key;
        EXPECT_TRUE(uses.emplace(structure_of(look.document.scene.colouring), 0).second)
            << look.key;
    }
    EXPECT_GE(looks().size(), 20);
    for (const Preset& preset : presets())
        EXPECT_LE(6 * ++uses[structure_of(preset.document.scene.colouring)], presets().size())
            << preset.key;
}

TEST_F(Command, ALookComesFirstThenTheLayersAndThenTheShorthands) {
    const auto layers_after = [&](const Words& flags) {
        succeed(Words{"render", "--size", "4x4", "-o", "b.png"} + flags);
        return layers_text(open_scene(folder / "b.png").scene.colouring.layers);
    };
    write_text(folder / "two.gpl", "GIMP Palette\n0 0 0\n255 0 0\n");
    succeed({"render", "--size", "4x4", "--layers", "log; metal palette=two.gpl", "-o", "a.png"});
    EXPECT_EQ(
        layers_after({"--light", "0.2", "--layer", "light", "--layer", "rings", "--look", "a.png"}),
        "log; metal palette=0:#000000,0.5:#ff0000; light opacity=0.2; rings");
    EXPECT_EQ(layers_after({"--preset", "rabbit", "--look", "plain"}), "smooth");
    expect_failure(run({"render", "--look", "glas", "-o", "c.png"}), 2, "stained-glass");
    expect_failure(run({"render", "--layers", "log;log;log;log;log;log;log;log", "--layer", "log",
                        "-o", "c.png"}),
                   2, "from 1 to 8 layers");
}

TEST_F(Command, TheFieldShadeHoldsTheValuesOfAShade) {
    const Words view{"render", "--c", "-0.123,0.745", "--size", "16x9", "--max-iter", "100"};
    succeed(view + Words{"--field", "smooth", "-o", "a.npy"});
    succeed(view + Words{"--field", "shade", "--shade", "sum(1) + fract(smooth)", "-o", "b.npy"});
    EXPECT_EQ(read_text(folder / "a.npy"), read_text(folder / "b.npy"));
    EXPECT_THAT(
        succeed(view + Words{"--field", "shade", "--shade", "inside/inside", "-o", "b.npy"}).err,
        HasSubstr("The shade is NaN at"));
    expect_failure(run(view + Words{"--field", "shade", "-o", "c.npy"}), 2,
                   "needs a typed colouring");
}

TEST_F(Command, ALookWarnsOfNoInsideThatIsNotInSight) {
    const Words command{"render", "--preset", "cosine", "--look", "gold",
                        "--size", "8x8",      "-o",     "a.png"};
    EXPECT_THAT(succeed(command).err, testing::Not(HasSubstr("inside")));
}

TEST_F(Command, AFlagThatALookHidesGetsANote) {
    const Words command{"render", "--look", "ink",        "--size", "4x4",
                        "-o",     "a.png",  "--interior", "ff0000"};
    EXPECT_THAT(succeed(command).err, HasSubstr("Add --inside flat"));
    succeed(command + Words{"--inside", "flat", "--c", "0,0", "--span", "0.1"});
    EXPECT_EQ(read_png(folder / "a.png").at(0, 0)[0], 255);
}

TEST_F(Command, AStoredPictureWithLayersComesOutTheSame) {
    const std::filesystem::path stored = sample("format-3/layers.png");
    const Document document = open_scene(stored);
    EXPECT_TRUE(document.warnings.empty());
    EXPECT_EQ(document.scene.colouring.layers.size(), 8);
    succeed({"render", "--scene", stored, "-o", "a.png"});
    EXPECT_LE(largest_difference(read_png(folder / "a.png"), read_png(stored)), 2);
}

}  // namespace
}  // namespace juliascope::test
