// Typed colourings, against orbits that are followed here with none of the program's arithmetic.
#include <gmock/gmock.h>

#include <cstring>
#include <numeric>

#include "render/cpu/cpu_device.h"
#include "render/export/fields.h"
#include "render/formula/program.h"
#include "render/scene/view.h"
#include "tests/support/hard_views.h"
#include "tests/support/true_trace.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

// What `--field shade` writes, with the counts.
struct Shaded {
    Shaded(Scene scene, const std::string& shade, Size size, Precision precision, int steps = 0) {
        scene.colouring.layers = {ColourLayer(Source::shade)};
        scene.colouring.base().shade = Shade(shade);
        scene.colouring.base().steps = steps;
        scene.colouring = colouring_for(Field::shade, scene.colouring);
        job = plan_job(scene, size, precision, true);
        CpuDevice cpu;
        results =
            render(cpu, job, job.channels_for(channels_of(Field::shade, scene.colouring)), {});
        const FieldValues field =
            values_of(Field::shade, job, results, {0, size.height}, scene.colouring);
        values.resize(size.area());
        std::memcpy(values.data(), field.bytes.data(), field.bytes.size());
    }

    Job job;
    Surface results;
    std::vector<double> values;
};

struct TrueOrbit {
    std::vector<LongComplex> points;  // From the first.
    LongComplex c;

    template <typename Term>
    [[nodiscard]] std::vector<double> terms(Term term) const {
        std::vector<double> all;
        for (std::size_t n = 1; n < points.size(); ++n) all.push_back(static_cast<double>(term(n)));
        return all;
    }
};

using Step = std::function<BigComplex(const BigComplex& z, const BigComplex& c)>;

// `steps` steps in MPFR. The view must have no rotation.
TrueOrbit true_orbit(const Scene& scene, Size size, std::size_t pixel, std::uint32_t steps,
                     const Step& step) {
    const long bits = BigFloat::bits_for(80 - 3 * std::min(0L, scene.view.span.magnitude()));
    const auto width = static_cast<std::size_t>(size.width);
    const std::size_t row = pixel / width;
    const Offset offset =
        offset_of(static_cast<double>(pixel % width) + 0.5, static_cast<double>(row) + 0.5, size);
    const BigComplex point =
        BigComplex(scene.view.center, bits) +
        BigComplex(offset.x, offset.y, bits).times(BigFloat(scene.view.span, bits));
    const bool c_varies = scene.formula.plane == Plane::parameter;
    const BigComplex c = c_varies ? point : BigComplex(scene.c, bits);
    BigComplex z = c_varies ? BigComplex(0, 0, bits) : point;
    TrueOrbit orbit{{}, {c.re.to_double(), c.im.to_double()}};
    for (std::uint32_t n = 0; n <= steps; ++n, z = step(z, c))
        orbit.points.emplace_back(z.re.to_double(), z.im.to_double());
    return orbit;
}

double sum_of(const std::vector<double>& terms) {
    return std::accumulate(terms.begin(), terms.end(), 0.0);
}

struct Case {
    const char* shade;
    double (*truth)(const TrueOrbit& orbit);
};

constexpr auto whole_orbit_cases = std::to_array<Case>({
    {"sum(1)", [](const TrueOrbit& o) { return static_cast<double>(o.points.size() - 1); }},
    {"min(abs(z - 0.3i))",
     [](const TrueOrbit& o) {
         return std::ranges::min(
             o.terms([&](std::size_t n) { return std::abs(o.points[n] - LongComplex(0, 0.3L)); }));
     }},
    {"mean(re(z - c)/(1 + |prev|^3))",
     [](const TrueOrbit& o) {
         const auto terms = o.terms([&](std::size_t n) {
             return (o.points[n] - o.c).real() / (1 + std::pow(std::abs(o.points[n - 1]), 3));
         });
         return sum_of(terms) / static_cast<double>(terms.size());
     }},
    {"im(sum(z/(1 + |z|)/n)) + max(-|z|*n/max(count, 1))",
     [](const TrueOrbit& o) {
         const auto count = static_cast<long double>(o.points.size() - 1);
         return sum_of(o.terms([&](std::size_t n) {
                    return o.points[n].imag() / (1 + std::abs(o.points[n])) / n;
                })) +
                std::ranges::max(
                    o.terms([&](std::size_t n) { return -std::abs(o.points[n]) * n / count; }));
     }},
    {"re(sign(z)) + im(c) + log(|prev| + 1)",
     [](const TrueOrbit& o) {
         const LongComplex z = o.points.back();
         return static_cast<double>(z.real() / std::abs(z) + o.c.imag() +
                                    std::log(std::abs(o.points.rbegin()[1]) + 1));
     }},
});

void expect_true_reductions(const Scene& scene, Precision precision, const Step& step) {
    const Size size{4, 4};  // Its pixels' offsets are exact in binary.
    std::vector<TrueOrbit> orbits;
    for (const auto& [shade, truth] : whole_orbit_cases) {
        const Shaded shaded(scene, shade, size, precision);
        for (std::size_t i = 0; i < size.area(); ++i) {
            if (orbits.size() == i)
                orbits.push_back(
                    true_orbit(scene, size, i, std::max(1U, shaded.results.counts()[i]), step));
            const double expected = truth(orbits[i]);
            ASSERT_NEAR(shaded.values[i], expected, 2e-3 * (1 + std::abs(expected)))
                << shade << " at " << i << " in " << name_of(precision) << describe(scene);
        }
    }
}

Step power_step(int n) {
    return [n](const BigComplex& z, const BigComplex& c) { return z.power(n) + c; };
}

TEST(Shade, ReducesWholeOrbitsInsideAndOutside) {
    for (const Precision precision : {Precision::float64, Precision::deep}) {
        const Scene rabbit = scene_of({{"c", "-0.123,0.745"}, {"span", "2"}, {"max-iter", "150"}});
        expect_true_reductions(rabbit, precision, power_step(2));
        expect_true_reductions(scene_of({{"span", "6"}, {"escape-radius", "2"}}, rabbit), precision,
                               power_step(2));
        expect_true_reductions(scene_of({{"plane", "parameter"}, {"center", "-0.6,0.1"}}, rabbit),
                               precision, power_step(2));
        expect_true_reductions(scene_of({{"formula", "z^3+c"}, {"c", "0.3,0.2"}}, rabbit),
                               precision, power_step(3));
        expect_true_reductions(scene_of({{"formula", "conj(z)^2+c"}, {"c", "-0.2,0.1"}}, rabbit),
                               precision, [](const BigComplex& z, const BigComplex& c) {
                                   return BigComplex(z.re, BigFloat(0.0) - z.im).power(2) + c;
                               });
    }
}

// The counts come from skips, which hide most of each orbit.
TEST(Shade, ReducesWholeOrbitsAtDepth) {
    Random random(51);
    for (int round = 0; round < 4; ++round) {
        Scene scene = scene_of({{"c", "0,1"}, {"max-iter", "3000"}});
        scene.view = {point_on_set(scene.c, 90, random),
                      Decimal::shortest(random.log_real(1e-80, 1e-30))};
        if (round >= 2) scene = beside_a_misiurewicz_point(random, round, 40);
        scene.view.rotation_deg = 0;
        expect_true_reductions(scene, Precision::deep, power_step(std::max(round, 2)));
    }
}

TEST(Shade, ReadsZInTheUsersCoordinates) {
    const Scene scene = scene_of({{"formula", "(z-5000)^2+5000+c"},
                                  {"c", "-0.5,0.1"},
                                  {"center", "5000,0"},
                                  {"span", "0.5"},
                                  {"max-iter", "200"}});
    const Shaded shaded(scene, "re(z) - 5000", {2, 2}, Precision::float64);
    ASSERT_FALSE(shaded.job.program->coordinates.is_identity());
    const double fixed_point = ((1.0 - std::sqrt(std::complex(3.0, -0.4))) / 2.0).real();
    EXPECT_THAT(shaded.values, testing::Each(testing::DoubleNear(fixed_point, 1e-3)));
}

TEST(Shade, ALongSumDoesNotStall) {
    const Scene scene = scene_of({{"c", "0,0"}, {"span", "0.1"}, {"max-iter", "300000"}});
    EXPECT_NEAR(Shaded(scene, "sum(0.1)", {1, 1}, Precision::float32).values[0], 30000, 0.01);
}

TEST(Shade, AnOrbitThatOverflowsStillHasASum) {
    const Scene scene =
        scene_of({{"formula", "c*exp(z)"}, {"c", "1,0"}, {"span", "8"}, {"max-iter", "50"}});
    for (const char* shade : {"sum(exp(-|z|))", "sum(if(|z| < 1e9, log(1 + |z|), 0))"}) {
        EXPECT_THAT(Shaded(scene, shade, {16, 16}, Precision::float64).values,
                    testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(1000))))
            << shade;
    }
}

TEST(Shade, TakesRootsLogarithmsAndPowersOfEitherSign) {
    const Scene scene = scene_of({{"center", "3,0"}, {"span", "0.1"}});
    const auto value = [&](const char* shade) {
        return Shaded(scene, shade, {1, 1}, Precision::float64).values[0];
    };
    const double x = value("smooth");
    EXPECT_NEAR(value("sqrt(smooth) + log(smooth + 2) + (3*smooth)^0.3"),
                std::sqrt(x) + std::log(x + 2) + std::pow(3 * x, 0.3), 1e-12);
    EXPECT_NEAR(value("im(sqrt(smooth - 9) + log(-2*smooth))"), std::sqrt(9 - x) + std::numbers::pi,
                1e-12);
}

TEST(Shade, ReadsTheChannels) {
    const Scene scene = scene_of({{"c", "-0.123,0.745"}, {"span", "2"}, {"max-iter", "100000"}});
    const Shaded shaded(scene, "smooth + 2*distance + 4*im(normal) + 8*inside + 16*cycle + 32*ring",
                        {7, 5}, Precision::float64);
    const Pixels in = shaded.results.pixels();
    for (std::size_t i = 0; i < shaded.values.size(); ++i) {
        const double own = in.counts[i] < 100'000
                               ? 2.0 * in.distances[i] +
                                     4 * static_cast<double>(unpacked_normal(in.normals[i]).imag())
                               : 8 + 16 * in.inner_basins[i] + 32.0 * in.patterns[i];
        EXPECT_NEAR(shaded.values[i], in.counts[i] + in.fractions[i] / 65536.0 + own, 1e-3) << i;
    }
}

TEST(Shade, ItsLastStepsLeaveNoSeamBetweenCounts) {
    const Scene scene = scene_of({{"c", "-0.8,0.156"}, {"center", "0.9,0.5"}, {"span", "1e-4"}});
    const auto largest_jump = [&](const char* shade, int steps) {
        const Shaded line(scene, shade, {6000, 1}, Precision::float64, steps);
        EXPECT_NE(std::ranges::min(line.results.counts()), std::ranges::max(line.results.counts()));
        double most = 0;
        for (std::size_t i = 1; i < line.values.size(); ++i)
            most = std::max(most, std::abs(line.values[i] - line.values[i - 1]));
        return most;
    };
    for (const char* shade : {"mean(1/(1+|z|))", "sum(1/(1+|z|))", "min(n/5)", "max(n/5)"})
        EXPECT_LT(largest_jump(shade, 4), 0.004) << shade;
    EXPECT_GT(largest_jump("mean(1/(1+|z|))", 0), 0.02);
}

TEST(Shade, ATextureAsAShadeIsTheSameTexture) {
    Random random(52);
    for (int round = 0; round < 12; ++round) {
        Scene scene = scene_of({{"c", round == 1 ? "0,0" : "-0.4,0.6"}, {"max-iter", "60"}});
        ColourLayer texture(source_of(static_cast<TextureKind>(1 + round % 6)));
        texture.waves = random.integer(1, max_stripe_waves);
        texture.orbit_trap = {Decimal("0.2"), Decimal("-0.1")};
        texture.orbit_trap_size = random.log_real(0.1, 2);
        scene.colouring.layers.push_back(texture);
        const Size size{12, 9};
        const Surface traced =
            reference(plan_job(scene, size, Precision::float64, false), scene.colouring.channels());
        const ColourLayer typed = texture.as_shade();
        const Shaded shaded(scene, typed.shade.text(), size, Precision::float64, typed.steps);
        for (std::size_t i = 0; i < size.area(); ++i) {
            if (traced.counts()[i] == 60) continue;
            ASSERT_NEAR(shaded.values[i], traced.pixels().patterns[i], 0.02)
                << typed.shade.text() << i;
        }
    }
}

}  // namespace
}  // namespace juliascope::test
