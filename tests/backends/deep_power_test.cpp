// Deep views of zⁿ + c against the truth.
#include <fmt/format.h>

#include <complex>
#include <numbers>

#include "tests/backends/every_backend.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

// One of the n roots, by Newton's method from its value in double.
BigComplex any_root(const BigComplex& w, int n, long bits, Random& random) {
    const std::complex<double> rough =
        std::pow(std::complex(w.re.to_double(), w.im.to_double()), 1.0 / n) *
        std::polar(1.0, 2 * std::numbers::pi * random.integer(0, n - 1) / n);
    BigComplex z(rough.real(), rough.imag(), bits);
    for (long good = 40; good < bits; good *= 2) {
        const BigComplex lower = z.power(n - 1);
        z = z - (lower * z - w) / lower.times(BigFloat(n));
    }
    return z;
}

// The inverse steps converge on the set.
Scene deep_power_scene(int n, long depth, Random& random) {
    Scene scene = scene_of({{"formula", fmt::format("z^{}+c", n)},
                            {"c", random.pick<std::string>({"0.6,0.55", "-0.55,0.3", "0.1,1.05"})},
                            {"max-iter", "1500"}});
    const long bits = BigFloat::bits_for(depth);
    BigComplex z(1, 0.5, bits);
    for (long i = 0; i < 3 * depth + 40; ++i)
        z = any_root(z - BigComplex(scene.c, bits), n, bits, random);
    scene.view = {z.decimal(depth + 20), Decimal(fmt::format("2e-{}", depth)), random.real(0, 360)};
    return scene;
}

TEST(DeepPowers, AreTrueAtEveryDepth) {
    Random random(35);
    Tally tally;
    for (const long depth : {2, 9, 17, 25, 40, 155, 310}) {
        const int n = depth > 100 ? 3 : random.integer(3, 8);
        Scene scene = deep_power_scene(n, depth, random);
        if (depth < 16) scene.precision = Precision::deep;
        EXPECT_EQ(tally.add(scene, {6, 5}, n), Precision::deep);
    }
    EXPECT_LE(tally.wrong * 100, tally.all);
}

TEST(DeepPowers, AreNearlyTrueWithOffsetsInFloat) {
    Random random(37);
    Tally tally;
    for (const long depth : {2, 9, 15, 17, 19, 36, 40, 155}) {
        const int n = depth > 100 ? 3 : random.integer(3, 8);
        Scene scene = deep_power_scene(n, depth, random);
        scene.precision = Precision::deep_float;
        tally.add(scene, {6, 5}, n);
    }
    EXPECT_LE(tally.wrong * 30, tally.all);
}

TEST(DeepPowers, AreTrueAroundZero) {
    Tally tally;
    for (const char* span : {"1e-6", "1e-13", "1e-60", "1e-120"}) {
        // 0 goes to c, c⁴ = -2c, and -c stays where it is.
        const Scene scene = scene_of(
            {{"formula", "z^4+c"}, {"c", "-2^(1/3)"}, {"span", span}, {"max-iter", "800"}});
        EXPECT_EQ(tally.add(scene, {6, 4}, 4), Precision::deep);
    }
    EXPECT_LE(tally.wrong * 100, tally.all);
}

// With this c, -c is a fixed point whose multiplier is 8, and so lies on the set.
TEST(DeepPowers, ReachTheDeepestSpan) {
    const Scene scene = scene_of({{"formula", "z^4+c"},
                                  {"c", "-2^(1/3)"},
                                  {"center", "2^(1/3)"},
                                  {"span", "1e-10000"},
                                  {"auto-iter", "on"}});
    const Surface result = reference(Planner().plan(scene, {4, 4}, true).job);
    for (const std::uint32_t count : result.counts())
        EXPECT_NEAR(count, 10000 / std::log10(8) + 8, 8);
}

TEST_P(EveryFastBackend, DeepPowersMatchTheReference) {
    Random random(36);
    for (int round = 0; round < 12; ++round) {
        const Scene scene = deep_power_scene(random.integer(3, 9), random.integer(0, 45), random);
        for (const Precision precision : float_and_double(true)) {
            ASSERT_TRUE(matches_reference(plan_job(scene, random.size(20), precision, true)))
                << name_of(precision) << describe(scene);
        }
    }
}

}  // namespace
}  // namespace juliascope::test
