// The Riemann sphere, against turning a ball in space.
#include <gtest/gtest.h>

#include <complex>
#include <numbers>

#include "render/base/text.h"
#include "render/dynamics/traits.h"
#include "render/formula/program.h"
#include "render/scene/scene_fields.h"
#include "render/scene/view.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using OnSphere = std::complex<double>;

// The ball has 0 at its pole (0, 0, 1) and infinity at (0, 0, -1).
OnSphere seen_at(Offset p, double tilt_deg, double spin_deg) {
    const double tilt = tilt_deg * std::numbers::pi / 180;
    const double towards_eye = std::sqrt(1 - p.x * p.x - p.y * p.y);
    const double y = p.y * std::cos(tilt) + towards_eye * std::sin(tilt);
    const double z = towards_eye * std::cos(tilt) - p.y * std::sin(tilt);
    return OnSphere(p.x, y) / (1 + z) * std::polar(1.0, spin_deg * std::numbers::pi / 180);
}

// `count` gives the true count of a point of the plane.
void expect_counts_on_sphere(Scene scene, const std::function<std::uint32_t(OnSphere)>& count) {
    constexpr Size size{40, 40};
    scene.fix_limit(30);
    scene.view = {{}, Decimal("2")};
    for (const auto& [tilt, spin] :
         {std::pair{0.0, 0.0}, {60, 0}, {90, 200}, {137, -41}, {180, 10}}) {
        scene.formula.sphere = {true, tilt, spin};
        const std::vector<std::uint32_t> counts = reference_counts(scene, size, Precision::float64);
        for (std::size_t i = 0; i < counts.size(); ++i) {
            const std::size_t row = i / 40;
            const Offset p{(static_cast<double>(i % 40) - 19.5) / 20,
                           (19.5 - static_cast<double>(row)) / 20};
            if (std::hypot(p.x, p.y) > 1) continue;
            ASSERT_EQ(counts[i], count(seen_at(p, tilt, spin))) << tilt << " " << i;
        }
    }
}

std::uint32_t steps_to_escape(OnSphere z, const std::function<OnSphere(OnSphere)>& step) {
    std::uint32_t count = 0;
    for (; count < 30 && std::abs(z) < 1000; ++count) z = step(z);
    return count;
}

TEST(Sphere, EachPixelHasTheCountOfThePointThatIsSeenThere) {
    const OnSphere c(-0.4, 0.6);
    const auto julia = [&](OnSphere first) {
        return steps_to_escape(first, [&](OnSphere z) { return z * z + c; });
    };
    expect_counts_on_sphere(Scene(), julia);
    expect_counts_on_sphere(scene_of({{"projection", "2z+0.1"}}),
                            [&](OnSphere point) { return julia(2.0 * point + 0.1); });
    expect_counts_on_sphere(scene_of({{"plane", "parameter"}}), [](OnSphere own_c) {
        return steps_to_escape(0, [&](OnSphere z) { return z * z + own_c; });
    });
    expect_counts_on_sphere(
        scene_of({{"formula", "z^2+c/z^2"}, {"c", "0.01,0.02"}, {"escape-radius", "1000"}}),
        [](OnSphere first) {
            return steps_to_escape(
                first, [](OnSphere z) { return z * z + OnSphere(0.01, 0.02) / (z * z); });
        });
}

// The globe's middle faces i at a tilt of 90°, and there one unit of the view is one of the plane.
TEST(Sphere, ADeepViewOfItsMiddleIsThatOfThePlane) {
    const Scene flat =
        scene_of({{"c", "0,1"}, {"center", "0,1"}, {"span", "1e-30"}, {"max-iter", "500"}});
    const Scene globe =
        scene_of({{"sphere", "on"}, {"sphere-tilt", "90"}, {"center", "0,0"}}, flat);
    EXPECT_EQ(reference_counts(globe, {8, 6}, Precision::deep),
              reference_counts(flat, {8, 6}, Precision::deep));
}

TEST(Sphere, ItsCommandAlwaysGivesTheSpan) {
    EXPECT_EQ(scene_flags(scene_of({{"sphere", "on"}})),
              "--c " + shell_word("-0.4,0.6") + " --span " + shell_word("3.2") + " --sphere on");
}

TEST(Sphere, TurningItCompilesNothing) {
    for (const char* formula : {"z^2+c", "newton(z^3-1)", "mcmullen"}) {
        Scene scene = scene_of({{"formula", formula}, {"sphere", "on"}});
        const std::shared_ptr<const Program> first = traits_of(scene).program;
        for (const auto& [tilt, spin] :
             {std::pair{60.0, 90.0}, {61.3, 180}, {12, -7}, {170, 360}}) {
            scene.formula.sphere = {true, tilt, spin};
            const std::shared_ptr<const Program> turned = traits_of(scene).program;
            EXPECT_TRUE(turned->in_float.key == first->in_float.key) << formula << tilt;
            EXPECT_TRUE(turned->in_double.key == first->in_double.key) << formula << tilt;
            EXPECT_TRUE(turned->derivative().in_float.key == first->derivative().in_float.key);
            EXPECT_NE(turned->in_float.parameters, first->in_float.parameters);
        }
    }
}

}  // namespace
}  // namespace juliascope::test
