// Layers as text, the shorthands for them, and their way from one keyframe to the next.
#include <gmock/gmock.h>

#include "render/base/error.h"
#include "render/scene/layer_fields.h"
#include "render/scene/layers_between.h"
#include "render/scene/scene_fields.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string layers_of(const Scene& scene) {
    return layers_text(scene.colouring.layers);
}

TEST(Layers, SurviveAsText) {
    Random random(61);
    for (int round = 0; round < 100; ++round) {
        const Colouring colouring = random.layers();
        ASSERT_EQ(parse_layers(layers_text(colouring.layers)), colouring.layers)
            << layers_text(colouring.layers);
    }
}

TEST(Layers, AreReadAsPeopleTypeThem) {
    const auto usual = parse_layers("circle trap=0.1,0.2 trap-size=2; shade shade=re(z) >= 0");
    for (const char* text : {"Circle, trap = 0.1, 0.2, trap_size = 2;\n shade=re(z) >= 0;",
                             "source=circle Trap-Size=2 trap=0.1+0.2i ; shade = re(z) >= 0"})
        EXPECT_EQ(parse_layers(text), usual) << text;
}

TEST(Layers, AMistakeIsNamed) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "from 1 to 8 layers"},
             {"log;log;log;log;log;log;log;log;log", "from 1 to 8 layers"},
             {"strip", "'strip'"},
             {"opacity=1", "needs a source"},
             {"smooth opactiy=1", "'opactiy'"},
             {"smooth opacity=2", "opacity"},
             {"smooth mode=shift", "only a texture or a shade can shift"},
             {"light mode=add", "has no blend mode"},
             {"shade=smoth", "A colouring can read z, prev, c, k, count, smooth"},
             {"shade=a*z", "'a' is not a known name"},
             {"shade smooth/20", "needs an equals sign"},
             {"shade=if(count==3, 0, 1)", "the comparisons are"},
             {"shade=n", "belongs inside a sum"},
             {"shade=sum(distance)", "is not known along the orbit"},
             {"shade=sum(mean(z))", "cannot hold another"},
             {"shade=sum z", "needs brackets"},
             {"shade=sum(z, 1)", "comma"},
             {"shade=smooth/0", "divides by 0"},
             {"shade=newton(z^2)", "cannot be used in a shade"},
             {"shade=z+prev+c+sum(z)+min(z)",
              "take 9 numbers from each orbit, and the limit is 8"}}) {
        const auto read = [&text = text] { parse_layers(text); };
        EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr(cause))) << text;
    }
}

TEST(Shorthands, GiveOneListInWhateverOrderTheyCome) {
    std::vector<std::pair<std::string, std::string>> flags{
        {"outline", "0.01"},     {"outline-colour", "ff0000"}, {"inside", "auto"},
        {"inside-density", "2"}, {"palette", "ember"},         {"hue", "30"},
        {"light", "0.5"},        {"light-angle", "10"},        {"texture", "cross"},
        {"trap-size", "2"},      {"colouring", "log"}};
    Random random(62);
    for (int round = 0; round < 30; ++round) {
        std::swap(flags.front(), flags.at(static_cast<std::size_t>(random.integer(0, 10))));
        std::rotate(flags.begin(), flags.begin() + 1, flags.end());
        Scene scene;
        for (const auto& [flag, text] : flags) scene_field(flag).set(scene, text);
        ASSERT_EQ(
            layers_of(scene),
            "log palette=ember hue=30; cross trap-size=2; rings density=2 palette=ember hue=30; "
            "carved angle=10 opacity=0.5; solid colour=#ff0000 mask=near width=0.01");
        ASSERT_TRUE(fits_shorthand(scene.colouring));
    }
}

TEST(Shorthands, ChangeTheLayersThatAreThere) {
    const Scene scene =
        scene_of({{"layers", "solid; log palette=ink; stripe; cross; metal; light"}});
    EXPECT_FALSE(fits_shorthand(scene.colouring));
    EXPECT_EQ(
        layers_of(scene_of({{"palette", "ember"}, {"light", "0.2"}, {"texture", "none"}}, scene)),
        "solid; log palette=ember; metal; light opacity=0.2");
    const Scene inner = scene_of({{"layers", "log mode=add; solid mask=inside"}});
    EXPECT_EQ(layers_of(scene_of({{"inside", "flat"}, {"colouring", "light"}}, inner)),
              "light opacity=1; solid visible=off mask=inside");
    EXPECT_EQ(layers_of(scene_of({{"shade", "smooth"}, {"shade-steps", "5"}, {"mask", "all"}})),
              "shade shade=smooth steps=5 mask=all");
}

TEST(Layers, InAFilmMoveTowardsTheirPartnersOrFade) {
    const auto between = [](const char* from, const char* to) {
        return layers_text(layers_between(parse_layers(from), parse_layers(to), 0.25));
    };
    EXPECT_EQ(between("smooth; light opacity=1", "smooth density=5; stripe; light opacity=0"),
              "smooth density=2; stripe opacity=0.125; light opacity=0.75");
    EXPECT_EQ(between("smooth; carved opacity=1", "metal"),
              "smooth; carved opacity=0.75; metal opacity=0.25");
    EXPECT_EQ(between("smooth; stripe", "smooth; metal; stripe"),
              "smooth; stripe opacity=0.375; metal opacity=0.25; stripe");
    EXPECT_EQ(between("log", "solid; log"), "solid opacity=0.25; log");
    EXPECT_EQ(between("log;log;log;log;log", "metal;metal;metal;metal"),
              "log; log opacity=0.25; log opacity=0.25; log opacity=0.25; log opacity=0.25");
}

TEST(Layers, CycleUnlessTheySayOtherwise) {
    const auto turned = [](const char* text) {
        Colouring colouring{parse_layers(text)};
        colouring.turn_palettes(0.5);
        return layers_text(colouring.layers);
    };
    EXPECT_EQ(turned("log cycles=off; metal; rings"), "log cycles=off; metal offset=0.5; rings");
    EXPECT_EQ(turned("log cycles=off; rings"), "log offset=0.5 cycles=off; rings");
}

}  // namespace
}  // namespace juliascope::test
