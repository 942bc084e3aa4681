// The parts of deep precision, each against a calculation in MPFR.
#include <gtest/gtest.h>

#include "render/deep/deep_planner.h"
#include "render/dynamics/growth.h"
#include "render/dynamics/traits.h"
#include "render/formats/presets.h"
#include "tests/support/hard_views.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

BigComplex exactly(Wide z) {
    return BigComplex(z.digits.re, z.digits.im, 200).times(BigFloat::exp2(z.exponent));
}

// Both planes, with copies, spirals and higher powers.
std::vector<Scene> deep_scenes(Random& random) {
    std::vector<Scene> scenes{copy_on_the_map(random), copy_on_the_map(random)};
    for (const char* key : {"embedded", "cameo", "deep-100"})
        scenes.push_back(preset_named(key).document.scene);
    for (const int power : {2, 3, 5})
        scenes.push_back(beside_a_misiurewicz_point(random, power, 60));
    return scenes;
}

TEST(FixedOrbit, HasThePointsOfMpfrWhileItsBitsRiseAndFall) {
    Random random(71);
    for (int round = 0; round < 20; ++round) {
        const DecimalPoint c = random.c_near_the_edge();
        const DecimalPoint start = round % 2 == 0 ? c : point_on_set(c, 40, random);
        FixedOrbit fixed(c, start, 1000);
        BigOrbit exact(2, c, start, 1000);
        for (int step = 0; step < 60 && exact.point().exponent < 20; ++step) {
            const BigComplex z = exactly(exact.point());
            ASSERT_LT((exactly(fixed.point()) - z).log2_size(),
                      std::max(z.log2_size(), -60.0) - 51);
            fixed.step(random.integer(0, 1) == 0 ? 256 : random.integer(256, 1000));
            exact.step(1000);
        }
    }
}

// Each offset and dc is as large as the skip's limits allow.
TEST(Skips, GiveWhatTheirStepsGiveAndLeaveTwelveStepsInside) {
    Random random(72);
    int tried = 0;
    for (Scene& scene : deep_scenes(random)) {
        SCOPED_TRACE(describe(scene));
        scene.escape_radius = random.pick<double>({2, 1000});
        const auto plan = DeepPlanner().plan(scene, {4, 3}, nullptr);
        const RoundedOrbit& points = plan->zero->points;
        const ReferenceView<double> orbit = plan->zero->view();
        const auto as_large_as = [&](int limit) {
            return Wide{{random.pick<double>({-1.99, 1.99}), random.real(-1.99, 1.99)}, limit - 1};
        };
        const auto check = [&](std::uint32_t from, std::uint32_t number) {
            const Skip& skip = orbit.skips[number];
            const Wide first = as_large_as(orbit.skip_limits[number].offset);
            const Wide dc = plan->c_varies ? as_large_as(orbit.skip_limits[number].dc) : Wide{};
            const Wide shifted = sum(first, product(skip.shift, dc));
            const BigComplex got = exactly(product(skip.factor_at<false>(shifted), shifted));
            const std::uint32_t end = from + skip.length;
            BigComplex d = exactly(first);
            for (std::uint32_t at = from; at < std::min(end + steps_after_a_skip, orbit.last);
                 ++at) {
                if (at == end) {
                    ASSERT_LT((got - d).log2_size(), skip.exponent + skip.unit - 42);
                }
                const BigComplex point = exactly(points[at]);
                const BigComplex z = point + d;
                ASSERT_LE(z.norm().to_double(), points.radius_squared * (1 + 1e-15));
                BigComplex factor(0, 0, 200);
                for (int i = 0; i < orbit.power; ++i)
                    factor = factor * z + (i == 0 ? BigComplex(1, 0, 200) : point.power(i));
                d = factor * d + exactly(dc);
            }
        };
        for (std::uint32_t at = 0, left = 4; at < orbit.last && left > 0; ++at) {
            const std::uint32_t longest = orbit.skips_end[at] - 1;
            if (longest < orbit.skips_end[at + 1]) continue;
            check(at, orbit.skips_end[at + 1]);
            if (orbit.skips[longest].length < 3000) check(at, longest);
            --left;
            ++tried;
        }
    }
    EXPECT_GT(tried, 15);
}

// The lead-in comes from an orbit that skips and is rebased, and whose steps are gathered.
TEST(LeadIn, IsThatOfTheTrueOrbitStepByStep) {
    Random random(73);
    for (const Scene& scene : deep_scenes(random)) {
        SCOPED_TRACE(describe(scene));
        const int power = perturbed_power(scene.formula);
        const bool c_varies = scene.formula.plane == Plane::parameter;
        BigOrbit orbit(power, c_varies ? scene.view.center : scene.c, scene.view.center, 1000);
        Growth growth(power, BigFloat(scene.view.span).log2(), scene.formula.plane);
        for (std::uint32_t count = 0;
             count < iteration_limit(scene, growth.lead_in()) && !growth.grown(); ++count) {
            growth.step(log2_size(orbit.point()));
            orbit.step(1000);
        }
        const ViewGrowth got = DeepPlanner().plan(scene, {4, 3}, nullptr)->growth;
        ASSERT_TRUE(growth.grown());
        EXPECT_NEAR(got.lead_in, growth.lead_in(), 0.01);
        EXPECT_NEAR(got.steady_origin.turns, growth.steady_origin().turns, 1e-4);
    }
}

TEST(FloatPair, HasAtLeast45Bits) {
    Random random(74);
    const auto value = [](FloatPair x) { return double{x.high} + x.low; };
    for (int round = 0; round < 2000; ++round) {
        const FloatPair a = random.real(-2, 2);
        const FloatPair b = random.real(-2, 2);
        const FloatPair c = round % 2 == 0 ? random.real(-2, 2) : -value(a) * value(b) * 1.000001;
        const double exact = value(a) * value(b);
        ASSERT_NEAR(value(a * b), exact, 0x1p-45 * std::abs(exact));
        ASSERT_NEAR(value(fma(a, b, c)), exact + value(c),
                    0x1p-45 * (std::abs(exact) + std::abs(value(c))));
        ASSERT_NEAR(value(a - b), value(a) - value(b), 0x1p-45);
        ASSERT_TRUE(a < FloatPair(value(a) + 0x1p-44) && a <= a);
        ASSERT_FALSE(a >= FloatPair(value(a) + 0x1p-44));
    }
}

}  // namespace
}  // namespace juliascope::test
