// The shear that makes a view look undistorted.
#include "render/find/unshear.h"

#include "render/base/error.h"
#include "render/scene/view.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

// The projection doubles real parts, so the view must be half as long along the real axis.
TEST(Unshear, UndoesAStretchedProjectionAtAnyDepthInEitherPlane) {
    for (const char* plane : {"dynamic", "parameter"}) {
        for (const char* span : {"1e-3", "1e-400"}) {
            const Scene scene = scene_of({{"c", "0,1"},
                                          {"center", "0,1"},
                                          {"span", span},
                                          {"plane", plane},
                                          {"projection", "z + re(z)"},
                                          {"rotate", "10"},
                                          {"shear", "50,20"}});
            EXPECT_EQ(undistorting_shear(scene), (Shear{2, 90})) << plane << span;
        }
    }
}

TEST(Unshear, GivesNoShearWhereNoneIsNeeded) {
    for (const char* formula : {"z^2+c", "c sin(z)", "burning-ship"}) {
        const Scene scene =
            scene_of({{"formula", formula}, {"plane", "parameter"}, {"shear", "3,10"}});
        EXPECT_EQ(undistorting_shear(scene), Shear()) << formula;
    }
}

// The ratio between the axes of the ellipse that a tiny circle of the screen has become once the
// view is as large as the ship.
double distortion_of_ship(const View& view) {
    constexpr double radius = 1e-7;
    constexpr long bits = 512;
    const std::array cs{BigComplex(view.center, bits),
                        BigComplex(point_at(view, {radius, 0}), bits),
                        BigComplex(point_at(view, {0, radius}), bits)};
    std::array zs = cs;
    for (int count = 0; count < 1000; ++count) {
        const BigComplex right = (zs[1] - zs[0]).times(BigFloat(1 / radius));
        const BigComplex up = (zs[2] - zs[0]).times(BigFloat(1 / radius));
        const double area = std::abs((right.re * up.im - right.im * up.re).to_double());
        if (area > 1) {
            const double mean = (right.norm() + up.norm()).to_double() / (2 * area);
            return mean + std::sqrt(std::max(0.0, mean * mean - 1));
        }
        for (std::size_t i = 0; i < zs.size(); ++i) {
            mpfr_abs(zs[i].re.get(), zs[i].re.get(), MPFR_RNDN);
            mpfr_abs(zs[i].im.get(), zs[i].im.get(), MPFR_RNDN);
            zs[i] = zs[i] * zs[i] + cs[i];
        }
    }
    return HUGE_VAL;
}

TEST(Unshear, MakesASquashedPlaceOfTheShipConformal) {
    Scene scene = scene_of({{"formula", "burning-ship"},
                            {"plane", "parameter"},
                            {"center", "0.3696685,-0.7521892"},
                            {"span", "1e-7"}});
    EXPECT_GT(distortion_of_ship(scene.view), 5);
    scene.view.shear = undistorting_shear(scene);
    EXPECT_LT(distortion_of_ship(scene.view), 1.1);

    const std::atomic cancel{true};
    EXPECT_THROW(undistorting_shear(scene, &cancel), Cancelled);
}

}  // namespace
}  // namespace juliascope::test
