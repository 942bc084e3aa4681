// What layers look like: each blend mode and mask against its formula, the finish, and the light.
#include <gtest/gtest.h>

#include "render/engine/engine.h"
#include "render/scene/oklab.h"
#include "tests/support/scenes.h"
#include "tests/support/true_colour.h"

namespace juliascope::test {
namespace {

using Flags = std::map<std::string, std::string>;

std::vector<Rgb> picture(Flags flags, Size size = {1, 1}) {
    flags.insert(
        {{"dither", "off"}, {"center", "3,0"}, {"precision", "double"}, {"max-iter", "200"}});
    ComputeSettings settings;
    settings.backend = BackendChoice::cpu;
    const Engine::Result result = Engine(settings).render(scene_of(flags), size);
    return {result.surface.colours().begin(), result.surface.colours().end()};
}

double light_of(int byte) {
    return to_linear(byte / 255.0);
}

TEST(Layers, BlendInLinearLight) {
    const std::map<std::string, double (*)(double, double)> modes{
        {"normal", [](double /*below*/, double top) { return top; }},
        {"multiply", [](double below, double top) { return below * top; }},
        {"screen", [](double below, double top) { return 1 - (1 - below) * (1 - top); }},
        {"add", [](double below, double top) { return below + top; }},
        {"overlay",
         [](double below, double top) {
             return below < 0.214 ? below * top / 0.214 : 1 - (1 - below) * (1 - top) / 0.786;
         }},
        {"lighten", [](double below, double top) { return std::max(below, top); }},
        {"darken", [](double below, double top) { return std::min(below, top); }},
        {"difference", [](double below, double top) { return std::abs(below - top); }}};
    for (const auto& [name, blend] : modes) {
        const Rgb got = picture(
            {{"layers", "solid colour=b04010; solid colour=309070 opacity=0.6 mode=" + name}})[0];
        for (const auto [part, below, top] :
             {std::array<int, 3>{got.r, 0xb0, 0x30}, {got.g, 0x40, 0x90}, {got.b, 0x10, 0x70}}) {
            const double truth =
                std::lerp(light_of(below), blend(light_of(below), light_of(top)), 0.6);
            EXPECT_NEAR(part, 255 * to_srgb(truth), 0.55) << name;
        }
    }
}

// The set is the unit disc. Along the real axis, the estimate of the distance is x ln x.
TEST(Layers, ShowWhereTheirMasksSay) {
    const auto shown = [](const std::string& mask) {
        std::string row;
        for (const Rgb colour : picture({{"c", "0,0"},
                                         {"center", "1.1,0"},
                                         {"span", "0.1"},
                                         {"layers", "solid colour=ffffff width=1 mask=" + mask}},
                                        {6, 1}))
            row += colour.r == 255 ? '#' : colour.r == 0 ? '.' : '+';
        return row;
    };
    EXPECT_EQ(shown("all"), "######");
    EXPECT_EQ(shown("inside"), "##....");
    EXPECT_EQ(shown("outside"), "..####");
    EXPECT_EQ(shown("near"), "..+...");
    EXPECT_EQ(shown("far"), "..+###");
}

TEST(Layers, AnUndefinedShadeLetsTheLayerBelowShow) {
    EXPECT_EQ(picture({{"layers", "solid colour=336699; shade=log(inside)"}})[0],
              (Rgb{0x33, 0x66, 0x99}));
}

TEST(Finish, IsInLinearLight) {
    const auto finished = [](const char* flag, const char* value) {
        return picture({{"layers", "solid colour=604020"}, {flag, value}})[0];
    };
    const double grey = 0.2126 * light_of(0x60) + 0.7152 * light_of(0x40) + 0.0722 * light_of(0x20);
    EXPECT_NEAR(finished("exposure", "1.5").g, 255 * to_srgb(light_of(0x40) * std::exp2(1.5)),
                0.55);
    EXPECT_NEAR(finished("contrast", "1.5").r,
                255 * to_srgb(light_of(0x60) * std::sqrt(grey / 0.214)), 0.55);
    EXPECT_NEAR(finished("saturation", "0").b, 255 * to_srgb(grey), 0.55);
}

TEST(Finish, HighlightsRollOffAndKeepTheirHue) {
    Rgb before{};
    for (const char* stops : {"0", "0.5", "1", "2", "4"}) {
        const Rgb colour = picture({{"layers", "solid colour=e09040"}, {"exposure", stops}})[0];
        EXPECT_TRUE(colour.r >= before.r && colour.g > before.g) << stops;
        EXPECT_TRUE(colour.r > colour.g + 40 && colour.g > colour.b + 30) << stops;
        before = colour;
    }
}

TEST(Finish, WhitePaperStaysWhite) {
    for (const Flags& flags :
         {Flags{{"exposure", "0.1"}},
          {{"exposure", "2"}, {"contrast", "1.2"}},
          {{"saturation", "1.5"}},
          {{"layers", "solid colour=ffffff; solid colour=804020 mode=add mask=near"}}}) {
        Flags all = flags;
        all.insert({"layers", "solid colour=ffffff"});
        // An outline is at least a sample wide, so it would cover a picture of one pixel.
        EXPECT_EQ(picture(all, {32, 32}).back(), (Rgb{255, 255, 255}));
    }
}

// All the way around a disc, the ground faces every way.
TEST(Light, LeavesAPaleColourAsColourfulInShadow) {
    const auto least_chroma = [](const std::string& source) {
        double least = 1;
        for (const Rgb colour : picture({{"c", "0,0"},
                                         {"center", "0,0"},
                                         {"span", "2.2"},
                                         {"layers", "solid colour=f4e4c8; " + source + " gloss=0"}},
                                        {24, 24})) {
            const Triple lab = oklab_of(colour);
            if (colour != Rgb{} && colour.r < 0xf4)
                least = std::min(least, std::hypot(lab[1], lab[2]));
        }
        return least;
    };
    const Triple own = oklab_of({0xf4, 0xe4, 0xc8});
    EXPECT_GT(least_chroma("light"), 0.9 * std::hypot(own[1], own[2]));
    EXPECT_LT(least_chroma("carved"), 0.7 * std::hypot(own[1], own[2]));
}

// 0 escapes, so it is a saddle between the two halves of the set.
TEST(Light, LeavesNoDimpleAtASaddle) {
    const auto largest_step = [](const std::string& source) {
        const std::vector<Rgb> colours = picture({{"c", "0.5,0"},
                                                  {"center", "0,0"},
                                                  {"span", "0.5"},
                                                  {"layers", "solid colour=999999; " + source}},
                                                 {100, 100});
        int most = 0;
        for (std::size_t i = 4000; i < 6000; ++i) {
            if (i % 100 >= 40 && i % 100 < 60)
                most = std::max(most, std::abs(colours[i].g - colours[i + 1].g));
        }
        return most;
    };
    EXPECT_LE(largest_step("light"), 4);
    EXPECT_GT(largest_step("carved"), 40);
}

}  // namespace
}  // namespace juliascope::test
