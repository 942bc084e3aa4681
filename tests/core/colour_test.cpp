#include "render/colour/tables.h"

#include <gtest/gtest.h>
#include <numeric>
#include <set>

#include "render/colour/encoding.h"
#include "render/colour/linear_rgb.h"
#include "render/core/fraction.h"
#include "render/scene/oklab.h"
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
    const FractionScale scale(1e6F, 2);
    EXPECT_NEAR(escape_fraction(1e6F, scale), 65535, 3);
    EXPECT_NEAR(escape_fraction(std::pow(1e6F, std::sqrt(2.0F)), scale), 32768, 4);
    EXPECT_NEAR(escape_fraction(1e12F, scale), 0, 3);
    const FractionScale cubic(1e6F, 3);
    EXPECT_NEAR(escape_fraction(std::pow(1e6F, std::sqrt(3.0F)), cubic), 32768, 4);
    EXPECT_NEAR(escape_fraction(1e18F, cubic), 0, 3);
}

TEST(Phase, RisesWithNoJumpFromOneCountToTheNext) {
    const ColourTables tables({}, {});
    const auto phase = [&](std::uint32_t count, int fraction) {
        return shading::phase_of(tables.view(tables.words.data()), {count, fraction});
    };
    for (std::uint32_t count = 0; count < max_iteration_limit; count += 1 + count / 300) {
        ASSERT_LT(phase(count, 65535) - phase(count, 0), 1U << 30) << count;
        ASSERT_LE(phase(count + 1, 0) - phase(count, 65535), 2U << 16) << count;
    }
}

TEST(Palette, PassesThroughItsStopsAndLoops) {
    const std::vector<Rgb> colours =
        sample_palette({"", {{0.25, {255, 0, 0}}, {0.75, {0, 0, 255}}}}, {Blend::srgb}, 4);
    EXPECT_EQ(colours, (std::vector<Rgb>{{128, 0, 128}, {255, 0, 0}, {128, 0, 128}, {0, 0, 255}}));
}

// The figures for red are those that Oklab's author gives.
TEST(Palette, BlendsEvenlyToTheEye) {
    const Triple red = oklab_of({255, 0, 0});
    EXPECT_NEAR(red[0], 0.628, 1e-3);
    EXPECT_NEAR(red[1], 0.225, 1e-3);
    EXPECT_NEAR(red[2], 0.126, 1e-3);

    const Palette palette{"", {{0.25, {255, 0, 0}}, {0.75, {0, 255, 0}}}};
    const std::vector<Rgb> colours = sample_palette(palette, {}, 4);
    EXPECT_EQ(colours[1], palette.stops[0].colour);
    EXPECT_EQ(colours[3], palette.stops[1].colour);
    EXPECT_NEAR(oklab_of(colours[2])[0], (red[0] + oklab_of(colours[3])[0]) / 2, 0.01);
}

TEST(Palette, CanBeReversedAndHaveItsHuesTurned) {
    const Palette palette{"", {{0, {9, 9, 9}}, {0.1, {150, 90, 90}}, {0.7, {90, 130, 160}}}};
    const std::vector<Rgb> plain = sample_palette(palette, {}, 10);
    const std::vector<Rgb> reversed = sample_palette(palette, {.reversed = true}, 10);
    const std::vector<Rgb> turned = sample_palette(palette, {.hue_deg = 90}, 10);
    for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(reversed[i], plain[(10 - i) % 10]);
    for (const std::size_t i : {0, 1, 7}) {
        const auto [lightness, a, b] = oklab_of(plain[i]);
        EXPECT_NEAR(oklab_of(turned[i])[0], lightness, 0.005);
        EXPECT_NEAR(oklab_of(turned[i])[1], -b, 0.005);
        EXPECT_NEAR(oklab_of(turned[i])[2], a, 0.005);
    }
}

TEST(Palette, ThereAreTenOrMoreAndRandomOnesVaryInKind) {
    EXPECT_GE(palettes().size(), 10);
    std::set<std::pair<int, int>> kinds;  // By the mean lightness and the number of bright peaks.
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::vector<double> lightness;
        for (const PaletteStop& stop : random_palette(seed).stops)
            lightness.push_back(oklab_of(stop.colour)[0]);
        const std::size_t count = lightness.size();
        int peaks = 0;
        for (std::size_t i = 0; i < count; ++i)
            peaks += lightness[(i + 1) % count] > std::max(lightness[i], lightness[(i + 2) % count])
                         ? 1
                         : 0;
        kinds.emplace(4 * std::accumulate(lightness.begin(), lightness.end(), 0.0) /
                          static_cast<double>(count),
                      peaks);
        EXPECT_GT(std::ranges::max(lightness) - std::ranges::min(lightness), 0.12);
        EXPECT_NE(random_palette(seed), random_palette(seed + 1));
    }
    EXPECT_GE(kinds.size(), 4);
}

using shading::Colour;
using shading::linear_of;
using shading::srgb_of;

TEST(LinearRgb, BothCurvesAreThoseOfSrgb) {
    for (int i = 0; i <= 10'000; ++i) {
        const double value = i / 1e4;
        ASSERT_NEAR(to_srgb(linear_of(static_cast<float>(value))), value, 0.02 / 255) << value;
        ASSERT_NEAR(srgb_of(static_cast<float>(to_linear(value))), value, 0.02 / 255) << value;
    }
}

TEST(LinearRgb, AFlatAreaKeepsItsColourWithAnyNumberOfSamples) {
    for (std::uint32_t grey = 0; grey < 256; ++grey) {
        const float value = static_cast<float>(grey) / 255;
        shading::LinearRgb sum{};
        for (int samples = 1; samples <= max_samples * max_samples; ++samples) {
            sum = sum + linear_of(Colour{value, 0, 1});
            const Colour mean = mean_of(sum, 1.0F / static_cast<float>(samples));
            for (int x = 0; x < 16; ++x)
                ASSERT_EQ(encode(mean, rounding_at(x % 4, x / 4, true)), 0xffff0000 | grey);
        }
    }
}

TEST(LinearRgb, BlackAndWhiteAverageToHalfTheLight) {
    const shading::LinearRgb sum = linear_of(Colour{0, 0, 0}) + linear_of(Colour{1, 0, 0});
    EXPECT_EQ(encode(mean_of(sum, 0.5F)) & 0xff, 188);
}

}  // namespace
}  // namespace juliascope::test
