// The points of one period: their number and their multipliers.
#include "render/rays/periodic_points.h"

#include <gmock/gmock.h>

#include "tests/rays/definition.h"

namespace juliascope::test::rays {
namespace {

TEST(PeriodicPoints, AreAllFoundWithTheirMultipliers) {
    const RayPlane plane{2, Plane::dynamic, exactly(rabbit)};
    const std::array counts{2U, 2U, 6U, 12U, 30U, 54U, 126U, 240U};  // Σ μ(p/d) 2^d.
    for (int period = 1; const unsigned count : counts)
        EXPECT_EQ(periodic_points(plane, period++, {}).size(), count);
    for (const PeriodicPoint& point : periodic_points(plane, 2, {}))
        EXPECT_LT(std::abs(point.multiplier - 4.0 * (nearest_double(plane.c) + 1.0)), 1e-12);
    EXPECT_EQ(periodic_points({3, Plane::dynamic, exactly("0.3+0.9i")}, 4, {}).size(), 72U);
    EXPECT_THROW(periodic_points(plane, 11, {}), InputError);

    const PeriodicPoint alpha =
        std::ranges::min(periodic_points(plane, 1, {}), {},
                         [](const PeriodicPoint& point) { return point.z.real(); });
    EXPECT_LT((refined(alpha, plane, 1, 500) - alpha_of(rabbit)).log2(), -490);
}

TEST(PeriodicPoints, CountOnceIfTheyMergeAndNotIfTheyAreOnlyClose) {
    const auto count = [](const char* c, int period) {
        return periodic_points({2, Plane::dynamic, exactly(c)}, period,
                               as_parabolic(2, parse_point(c, 40), nullptr))
            .size();
    };
    EXPECT_EQ(count("0.25", 1), 1U);
    EXPECT_EQ(count("0.25", 2), 2U);
    EXPECT_EQ(count("-0.75", 2), 0U);
    EXPECT_EQ(count("-0.75", 4), 12U);
    EXPECT_EQ(count("-1.75", 3), 3U);
    EXPECT_EQ(count("-1/8 + sqrt(27)*i/8", 3), 3U);
    EXPECT_EQ(count("0.25+0.5i", 4), 8U);
    EXPECT_EQ(count("-0.125,0.649519", 3), 6U);
    EXPECT_EQ(count("-0.7500001", 2), 2U);
    EXPECT_THROW(count("1e4", 8), InputError);
    for (const auto& [z, multiplier] : periodic_points({2, Plane::dynamic, exactly("-30")}, 10, {}))
        EXPECT_LT(std::abs(z.imag()), 1e-9);
}

}  // namespace
}  // namespace juliascope::test::rays
