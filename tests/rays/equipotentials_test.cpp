// Drawn equipotentials, against the definition of the potential.
#include "render/rays/equipotentials.h"

#include <gmock/gmock.h>

#include "render/scene/scene_fields.h"
#include "tests/rays/definition.h"

namespace juliascope::test::rays {
namespace {

TEST(Equipotentials, HaveTheirPotentialInBothPlanesAtAnyDepth) {
    struct Case {
        int power;
        Plane plane;
        const char* c;
        const char* centre;
        const char* span;
    };
    for (const Case& one : {Case{2, Plane::dynamic, rabbit, "0", "4"},
                            {3, Plane::parameter, "0", "0", "4"},
                            {2, Plane::parameter, "0", "i", "1e-100"},
                            {2, Plane::dynamic, "i", "i", "1e-100"},
                            {2, Plane::dynamic, "0", "exp(1/4 + i)", "1e-100"}}) {
        SCOPED_TRACE(fmt::format("{} at {}", one.centre, one.span));
        Scene scene;
        scene_field("formula").set(scene, fmt::format("z^{}+c", one.power));
        scene.formula.plane = one.plane;
        scene.c = parse_point(one.c, 300);
        scene.view = {parse_point(one.centre, 300), Decimal(one.span)};
        const Sight sight = Sight::of(scene.view, figure);
        const std::vector<Contour> lines = equipotentials_of(scene, one.power, figure, {}, nullptr);
        ASSERT_FALSE(lines.empty());
        std::vector<double> misses;
        for (const Contour& line : lines) {
            for (std::size_t i = 0; i < line.size(); i += 61) {
                const Definition truth({one.power, one.plane, exactly(one.c)},
                                       BigPoint::of(point_at(scene.view, line[i]), figure_bits));
                // The potential is a power of n, and so is log|z| after any number of steps.
                BigFloat potential = truth.z.norm();
                mpfr_log(potential.get(), potential.get(), MPFR_RNDN);
                const double level =
                    std::round(std::log(potential.to_double() / 2) / std::log(one.power));
                const BigFloat miss =
                    potential / BigFloat(2.0) - BigFloat(std::pow(one.power, level));
                misses.push_back(truth.pixels_for(miss.to_double(), sight));
            }
        }
        std::ranges::sort(misses);
        EXPECT_LT(misses[misses.size() / 2], 0.05);
        EXPECT_LT(misses.back(), 1);
    }
}

TEST(Equipotentials, ThatAreGivenAreCirclesForCZero) {
    Scene scene;
    scene.c = {};
    const std::vector<Contour> lines =
        equipotentials_of(scene, 2, figure, {Decimal("0.3")}, nullptr);
    ASSERT_EQ(lines.size(), 1U);
    for (const Offset place : lines[0])
        EXPECT_NEAR(3.2 * std::hypot(place.x, place.y), std::exp(0.3), 1e-4);
    EXPECT_EQ(lines[0].front().x, lines[0].back().x);
}

}  // namespace
}  // namespace juliascope::test::rays
