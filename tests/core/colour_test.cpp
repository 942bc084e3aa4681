#include "render/colour/colour.h"

#include <gtest/gtest.h>

#include "render/core/fraction.h"
#include "render/cpu/paint.h"

namespace juliascope::test {
namespace {

TEST(Fraction, ThePortableLogarithmIsClose) {
    for (int i = -4000; i < 4000; ++i) {
        const float x = std::pow(1.01F, static_cast<float>(i));
        ASSERT_NEAR(portable_log2(x), std::log2(x), 3e-5) << x;
    }
}

TEST(Fraction, RunsFromOneAtTheCircleToZeroAtItsSquare) {
    const float scale = 1 / portable_log2(1e6F);
    EXPECT_NEAR(escape_fraction(1e6F, scale), 65535, 3);
    EXPECT_NEAR(escape_fraction(std::pow(1e6F, std::sqrt(2.0F)), scale), 32768, 4);
    EXPECT_NEAR(escape_fraction(1e12F, scale), 0, 3);
}

TEST(Phase, RisesWithNoJumpFromOneCountToTheNext) {
    const ColourTables tables({}, {});
    const ColourLookup lookup{tables.phases, tables.colours, max_iteration_limit, 0};
    const auto phase = [&](std::uint32_t count, std::uint32_t fraction) {
        return lookup.phase(static_cast<std::uint64_t>(fine_count(count, fraction)));
    };
    for (std::uint32_t count = 0; count < max_iteration_limit; count += 1 + count / 300) {
        ASSERT_LE(phase(count, 0), phase(count, 65535)) << count;
        ASSERT_LE(phase(count + 1, 0) - phase(count, 65535), 2) << count;
    }
}

TEST(Palette, PassesThroughItsStopsAndLoops) {
    const std::vector<Rgb> colours =
        sample_palette({"", {{0.25, {255, 0, 0}}, {0.75, {0, 0, 255}}}}, 4);
    EXPECT_EQ(colours, (std::vector<Rgb>{{128, 0, 128}, {255, 0, 0}, {128, 0, 128}, {0, 0, 255}}));
}

TEST(Palette, ThereAreTenOrMoreAndEachRandomOneHasContrast) {
    EXPECT_GE(palettes().size(), 10);
    for (unsigned seed = 0; seed < 50; ++seed) {
        const std::vector<Rgb> colours = sample_palette(random_palette(seed), 2);
        EXPECT_LT(colours[0].g + 150, colours[1].g);
        EXPECT_NE(random_palette(seed), random_palette(seed + 1));
    }
}

TEST(LightSum, BlackAndWhiteAverageToHalfTheLight) {
    LightSum sum({1, 1});
    sum.add(std::array{Rgb{0, 0, 77}});
    sum.add(std::array{Rgb{255, 0, 77}});
    EXPECT_EQ(sum.mean().front(), (Rgb{188, 0, 77}));
}

}  // namespace
}  // namespace juliascope::test
