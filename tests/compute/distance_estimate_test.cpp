// Distances, normals and textures, against mathematics and against independent loops.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <numbers>

#include "render/base/text.h"
#include "render/cpu/cpu_device.h"
#include "render/formats/presets.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/support/formulas.h"
#include "tests/support/hard_views.h"
#include "tests/support/true_trace.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

struct Traced {
    Traced(const Scene& scene, Size size, Precision precision)
        : job(plan_job(scene, size, precision, true)) {
        CpuDevice cpu;
        surface = render(cpu, job,
                         scene.colouring.channels()
                             .with(Channel::fraction)
                             .with(Channel::distance)
                             .with(Channel::normal)
                             .with(Channel::exact_distance),
                         {});
    }

    [[nodiscard]] double distance(std::size_t i) const {
        return surface.plane<double>(Channel::exact_distance)[i];
    }
    [[nodiscard]] double rough_distance(std::size_t i) const {
        return surface.plane<float>(Channel::distance)[i];
    }
    [[nodiscard]] LongComplex normal(std::size_t i) const {
        return unpacked_normal(surface.plane<std::uint32_t>(Channel::normal)[i]);
    }
    [[nodiscard]] double pattern(std::size_t i) const {
        return surface.plane<float>(Channel::pattern)[i];
    }
    [[nodiscard]] double fraction(std::size_t i) const { return surface.fractions()[i] / 65536.0; }

    Job job;
    Surface surface;
};

// From the view's centre to a pixel, in spans.
LongComplex offset_to(const Scene& scene, Size size, std::size_t pixel) {
    const auto [row, column] = std::div(static_cast<int>(pixel), size.width);
    const Offset offset = offset_of(column + 0.5, row + 0.5, size);
    return LongComplex(offset.x, offset.y) *
           std::polar(1.0L, scene.view.rotation_deg * std::numbers::pi_v<long double> / 180);
}

LongComplex exact(const DecimalPoint& point) {
    return {point.re.to_double(), point.im.to_double()};
}

TEST(DistanceEstimate, OfTheUnitDiscIsRadialAndHasTheDistanceZLnZ) {
    for (const char* formula : {"z^2+c", "z^3+c", "z^2+c+k", "conj(z)^2+c"}) {
        for (const Precision precision :
             {Precision::float32, Precision::float64, Precision::deep}) {
            if (precision == Precision::deep && std::string(formula).size() > 5) continue;
            const Scene scene =
                scene_of({{"formula", formula}, {"c", "0,0"}, {"span", "5"}, {"rotate", "25"}});
            const Size size{31, 24};
            const Traced traced(scene, size, precision);
            for (std::size_t i = 0; i < size.area(); ++i) {
                const LongComplex z = 5.0L * offset_to(scene, size, i);
                const auto radius = static_cast<double>(std::abs(z));
                const double truth = radius < 1 ? 0 : radius * std::log(radius) / 5;
                ASSERT_NEAR(traced.distance(i), truth,
                            precision == Precision::float32 ? 2e-6 : 1e-14)
                    << formula << i;
                ASSERT_NEAR(traced.rough_distance(i), truth, 3e-5 * truth + 2e-6) << formula << i;
                const LongComplex on_screen =
                    z / std::abs(z) * std::polar(1.0L, -25 * std::numbers::pi_v<long double> / 180);
                ASSERT_LT(std::abs(traced.normal(i) - (radius < 1 ? 0 : on_screen)), 1e-4)
                    << formula << i;
            }
        }
    }
}

// The shear 4,90 halves the real part of an offset, and doubles the imaginary part.
TEST(DistanceEstimate, UnderAShearIsMeasuredOnTheScreen) {
    for (const char* formula : {"z^2+c", "z^3+c", "z^2+c+k", "conj(z)^2+c"}) {
        for (const Precision precision : {Precision::float64, Precision::deep}) {
            if (precision == Precision::deep && std::string(formula).size() > 5) continue;
            const Scene scene = scene_of({{"formula", formula},
                                          {"c", "0,0"},
                                          {"span", "5"},
                                          {"rotate", "25"},
                                          {"shear", "4,90"}});
            const Size size{15, 12};
            const Traced traced(scene, size, precision);
            const auto stretch = [](LongComplex z) {
                return LongComplex(z.real() / 2, z.imag() * 2);
            };
            for (std::size_t i = 0; i < size.area(); ++i) {
                const LongComplex z = 5.0L * stretch(offset_to(scene, size, i));
                if (std::abs(z) < 1.01L) continue;
                // The gradient of the potential ln|z| on the screen.
                const LongComplex gradient =
                    5.0L * stretch(z / std::norm(z)) *
                    std::polar(1.0L, -25 * std::numbers::pi_v<long double> / 180);
                const auto truth = static_cast<double>(std::log(std::abs(z)) / std::abs(gradient));
                ASSERT_NEAR(traced.distance(i), truth, 1e-12) << formula << i;
                ASSERT_NEAR(traced.rough_distance(i), truth, 3e-5 * truth + 2e-6) << formula << i;
                ASSERT_LT(std::abs(traced.normal(i) - gradient / std::abs(gradient)), 1e-4)
                    << formula << i;
            }
        }
    }
}

// And with a flat inside.
Colouring with_texture(const Colouring& stack, TextureKind kind) {
    Scene scene;
    scene.colouring = stack;
    const std::string name(source_names.at(static_cast<std::size_t>(source_of(kind))));
    return scene_of({{"texture", name}, {"inside", "flat"}}, scene).colouring;
}

// Every pixel by itself in MPFR, with the derivative and all of its points.
int compare_with_every_digit(const Scene& scene, Precision precision, int power) {
    const Size size{6, 5};
    const Traced traced(scene, size, precision);
    const long bits = BigFloat::bits_for(60 - 3 * std::min(0L, scene.view.span.magnitude()));
    const BigFloat span(scene.view.span, bits);
    const auto plain = [](const BigComplex& z) {
        return LongComplex(z.re.to_double(), z.im.to_double());
    };
    int compared = 0;
    for (std::size_t i = 0; i < size.area(); ++i) {
        const std::uint32_t count = traced.surface.counts()[i];
        if (count == traced.job.max_iter) continue;
        const LongComplex offset = offset_to(scene, size, i);
        const bool c_varies = scene.formula.plane == Plane::parameter;
        const BigComplex zero(0, 0, bits);
        const BigComplex point =
            BigComplex(scene.view.center, bits) +
            BigComplex(static_cast<double>(offset.real()), static_cast<double>(offset.imag()), bits)
                .times(span);
        const BigComplex rightwards = BigComplex(BigFloat::cos_degrees(scene.view.rotation_deg),
                                                 BigFloat::sin_degrees(scene.view.rotation_deg))
                                          .times(span);
        const BigComplex c = c_varies ? point : BigComplex(scene.c, bits);
        BigComplex z = c_varies ? zero : point;
        BigComplex slope = c_varies ? zero : rightwards;
        std::vector<LongComplex> points{plain(z)};
        while (points.size() <= count && std::norm(points.back()) < traced.job.radius_squared) {
            const BigComplex lower = z.power(power - 1);
            slope = (slope * lower).times(BigFloat(power)) + (c_varies ? rightwards : zero);
            z = lower * z + c;
            points.push_back(plain(z));
        }
        const LongComplex way = plain(z / slope);
        const auto truth = static_cast<double>(std::abs(way) * std::log(std::abs(points.back())));
        // Nearer to the set than this, the pixel's own place is not known well enough.
        if (truth < 1e-5) continue;
        EXPECT_NEAR(traced.distance(i) / truth, 1, 1e-3) << i << describe(scene);
        EXPECT_LT(std::abs(traced.normal(i) - way / std::abs(way)), 1e-3) << i << describe(scene);
        EXPECT_NEAR(traced.pattern(i),
                    true_texture(scene.colouring.orbit_needs().texture, points, plain(c),
                                 traced.fraction(i)),
                    3e-3)
            << i << describe(scene);
        ++compared;
    }
    return compared;
}

TEST(DistanceEstimate, AndTexturesAreThoseOfEveryDigitAtAnyDepth) {
    Random random(44);
    int compared = 0;
    for (int round = 0; round < 36; ++round) {
        Scene scene = scene_of({{"max-iter", "3000"}, {"rotate", "-40"}});
        scene.c = random.c_near_the_edge();
        scene.colouring = with_texture(random.stack(), static_cast<TextureKind>(1 + round % 6));
        const bool deep = round / 6 % 2 == 0;
        scene.view.center = point_on_set(scene.c, 90, random);
        scene.view.span =
            Decimal::shortest(deep ? random.log_real(1e-80, 1e-15) : random.log_real(1e-3, 3));
        compared += compare_with_every_digit(scene, deep ? Precision::deep : Precision::float64, 2);
    }
    EXPECT_GT(compared, 500);
}

TEST(DistanceEstimate, AndTexturesAreThoseOfEveryDigitOnTheDeepMap) {
    Random random(45);
    int compared = 0;
    for (int round = 0; round < 18; ++round) {
        const int power = round % 3 == 2 ? random.integer(3, 7) : 2;
        Scene scene = round % 3 == 0
                          ? around_a_copy(random)
                          : beside_a_misiurewicz_point(random, power, random.integer(0, 60));
        scene.colouring = with_texture(random.stack(), static_cast<TextureKind>(1 + round / 3));
        compared += compare_with_every_digit(scene, Precision::deep, power);
    }
    EXPECT_GT(compared, 400);
}

TEST(DistanceEstimate, TheMapsInsideLooksTheSameInDoubleAndDeep) {
    const Scene scene = scene_of(
        {{"plane", "parameter"}, {"center", "-1.756"}, {"span", "0.008"}, {"inside", "auto"}});
    const Size size{6, 5};
    const Traced direct(scene, size, Precision::float64);
    const Traced deep(scene, size, Precision::deep);
    for (std::size_t i = 0; i < size.area(); ++i) {
        EXPECT_GT(direct.pattern(i), 1);
        EXPECT_NEAR(deep.pattern(i), direct.pattern(i), 1e-3);
    }
}

// The whole of such a view escapes together, and skips right up to its end.
TEST(DistanceEstimate, IsRightFarOutsideTheSetAtDepthAndForHigherPowers) {
    for (const int power : {2, 3, 7}) {
        for (const char* place : {"0.9,0.8 1e-200", "0.2,0.7 1e-40", "0,0 2.5"}) {
            const Scene scene = scene_of({{"formula", fmt::format("z^{}+c", power)},
                                          {"c", "0.7,0.6"},
                                          {"center", words_of(place)[0]},
                                          {"span", words_of(place)[1]},
                                          {"texture", "stripe"}});
            EXPECT_GT(compare_with_every_digit(scene, Precision::deep, power), 15)
                << power << place;
        }
    }
}

// The derivative is taken from differences here, so this knows no rule of calculus.
TEST(DistanceEstimate, OfAFormulaIsThatOfItsNeighbouringOrbits) {
    Random random(45);
    int compared = 0;
    int wrong = 0;
    for (int round = 0; round < 150; ++round) {
        const TestFormula formula = random_formula(random);
        const bool c_varies = round % 2 == 0;
        const Scene scene = scene_of({{"formula", formula.text},
                                      {"c", "0.3,-0.7"},
                                      {"k", "0.4,0.2"},
                                      {"center", "0.11,0.07"},
                                      {"max-iter", "8"},
                                      {"escape-radius", "30"},
                                      {"ending", "escape"},
                                      {"plane", c_varies ? "parameter" : "dynamic"},
                                      {"start", "c/2+0.3"},
                                      {"projection", round % 3 == 0 ? "1/conj(z)" : "z"}});
        const Size size{7, 6};
        const Traced traced(scene, size, Precision::float64);
        for (std::size_t i = 0; i < size.area(); ++i) {
            const std::uint32_t count = traced.surface.counts()[i];
            const auto potential = [&](LongComplex nudge) {
                LongComplex point =
                    exact(scene.view.center) + 3.2L * (offset_to(scene, size, i) + nudge);
                if (round % 3 == 0) point = 1.0L / std::conj(point);
                Inputs in{c_varies ? point / 2.0L + 0.3L : point, 0,
                          c_varies ? point : exact(scene.c), exact(scene.k)};
                for (std::uint32_t n = 0; n < count; ++n)
                    in = {formula.value(in), in.z, in.c, in.k};
                return std::log(std::abs(in.z));
            };
            constexpr long double h = 1e-9;
            const LongComplex gradient(potential({h, 0}) - potential({-h, 0}),
                                       potential({0, h}) - potential({0, -h}));
            const auto truth = static_cast<double>(2 * h * potential(0) / std::abs(gradient));
            const bool telling =
                count < scene.max_iter && potential(0) < 300 && truth > 1e-5 && truth < 1e3;
            if (!telling) continue;
            ++compared;
            wrong += std::abs(traced.distance(i) / truth - 1) < 1e-4 ? 0 : 1;
        }
    }
    EXPECT_GT(compared, 1000);
    EXPECT_LE(wrong, compared / 500);
}

// Two pixels a billionth apart, on either side of a place where the count changes.
TEST(Texture, AndLightingHaveNoSeamsBetweenCounts) {
    Random random(46);
    int seams = 0;
    for (int round = 0; round < 120; ++round) {
        Scene scene =
            scene_of({{"formula", random.pick<std::string>({"z^2+c", "z^3+c", "newton", "sine"})},
                      {"c", "0.9,0.4"},
                      {"span", "1e-9"},
                      {"max-iter", "100"}});
        scene.colouring = with_texture(random.stack(), static_cast<TextureKind>(1 + round % 6));
        const auto count_at = [&](double re) {
            scene.view.center.re = Decimal::shortest(re);
            return reference_counts(scene, {1, 1}, Precision::float64)[0];
        };
        scene.view.center.im = Decimal::shortest(random.real(-1.5, 1.5));
        double low = random.real(-1.5, 1.5);
        double high = low + 0.3;
        const std::uint32_t first = count_at(low);
        while (high - low > 1e-11)
            (count_at((low + high) / 2) == first ? low : high) = (low + high) / 2;

        const Traced traced(scene, {2, 1}, Precision::float64);
        const auto counts = traced.surface.counts();
        if (std::abs(1.0 * counts[0] - counts[1]) != 1 || traced.distance(0) < 1e5) continue;
        ++seams;
        EXPECT_NEAR(traced.pattern(0), traced.pattern(1), 0.01) << describe(scene);
        EXPECT_LT(std::abs(traced.normal(0) - traced.normal(1)), 0.01) << describe(scene);
    }
    EXPECT_GT(seams, 40);
}

}  // namespace

}  // namespace juliascope::test
