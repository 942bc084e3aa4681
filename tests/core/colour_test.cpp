#include "render/colour/tables.h"

#include <gtest/gtest.h>

#include "render/colour/light.h"
#include "render/core/fraction.h"
#include "tests/support/true_colour.h"

namespace juliascope::test {
namespace {

TEST(Fraction, ThePortableLogarithmIsClose) {
    for (int i = -4000; i < 4000; ++i) {
        const float x = std::pow(1.01F, static_cast<float>(i));
        ASSERT_NEAR(portable_log2(x), std::log2(x), 3e-5) << x;
    }
}

TEST(Fraction, RunsFromOneAtTheCircleToZeroAtItsSquare) {
    const FractionScale scale{1 / portable_log2(1e6F), 1};
    EXPECT_NEAR(escape_fraction(1e6F, scale), 65535, 3);
    EXPECT_NEAR(escape_fraction(std::pow(1e6F, std::sqrt(2.0F)), scale), 32768, 4);
    EXPECT_NEAR(escape_fraction(1e12F, scale), 0, 3);
    const FractionScale cubic{scale.of_radius, 1 / portable_log2(3)};
    EXPECT_NEAR(escape_fraction(std::pow(1e6F, std::sqrt(3.0F)), cubic), 32768, 4);
    EXPECT_NEAR(escape_fraction(1e18F, cubic), 0, 3);
}

TEST(Phase, RisesWithNoJumpFromOneCountToTheNext) {
    const ColourTables tables({}, {});
    const auto phase = [&](int count, int fraction) {
        return shading::phase_of(tables.words.view(), {count, fraction});
    };
    for (int count = 0; count < int{max_iteration_limit}; count += 1 + count / 300) {
        ASSERT_LT(phase(count, 65535) - phase(count, 0), 1U << 30) << count;
        ASSERT_LE(phase(count + 1, 0) - phase(count, 65535), 2U << 16) << count;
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

TEST(Light, BothCurvesAreThoseOfSrgb) {
    for (int i = 0; i <= 10'000; ++i) {
        const double value = i / 1e4;
        ASSERT_NEAR(to_srgb(light_of(static_cast<float>(value))), value, 0.02 / 255) << value;
        ASSERT_NEAR(srgb_of(static_cast<float>(to_linear(value))), value, 0.02 / 255) << value;
    }
}

TEST(Light, AFlatAreaKeepsItsColourWithAnyNumberOfSamples) {
    for (std::uint32_t grey = 0; grey < 256; ++grey) {
        const float value = static_cast<float>(grey) / 255;
        Light sum;
        for (int samples = 1; samples <= max_samples * max_samples; ++samples) {
            sum.add(light_of({value, 0, 1}));
            ASSERT_EQ(encode(mean_of(sum, 1.0F / static_cast<float>(samples))), 0xffff0000 | grey);
        }
    }
}

TEST(Light, BlackAndWhiteAverageToHalfTheLight) {
    Light sum = light_of({0, 0, 0});
    sum.add(light_of({1, 0, 0}));
    EXPECT_EQ(encode(mean_of(sum, 0.5F)) & 0xff, 188);
}

}  // namespace
}  // namespace juliascope::test
