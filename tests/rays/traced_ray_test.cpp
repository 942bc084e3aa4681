// Drawn rays, against the definition of the external angle.
#include "render/rays/traced_ray.h"

#include <gmock/gmock.h>

#include "render/find/landmarks.h"
#include "render/rays/landing.h"
#include "tests/rays/definition.h"

namespace juliascope::test::rays {
namespace {

struct Checked {
    TracedRay ray;
    int points = 0;         // Those that were checked, which lie two pixels or more from the set.
    double worst_miss = 0;  // In pixels.
    double end_miss = 0;    // From the last point to the middle of the picture, in pixels.
};

Checked checked_ray(const RayPlane& plane, const std::string& angle, const Sight& sight,
                    const std::optional<Parabolic>& parabolic = {}) {
    RayWalk walk(plane, ExternalAngle(angle).in_base(plane.power));
    Checked result{trace_ray(walk, sight, parabolic)};
    result.end_miss = result.ray.curves.empty()
                          ? HUGE_VAL
                          : std::abs(result.ray.curves.back().back().at) / pixel_of(sight);
    for (const Curve& curve : result.ray.curves) {
        const std::size_t stride = curve.size() / 48 + 1;
        for (std::size_t i = 1; i < curve.size(); i += stride) {
            Point at = (curve[i].at + curve[i - 1].at) / 2.0;
            if (std::abs(at) > 1 || curve[i].room < 2 * pixel_of(sight)) continue;
            const Definition truth(plane, in_plane(at, sight));
            const double miss =
                wide_log(wide(truth.z)).imag() - full_turn * walk.angle.after(truth.steps);
            result.worst_miss = std::max(result.worst_miss,
                                         truth.pixels_for(std::remainder(miss, full_turn), sight));
            ++result.points;
        }
    }
    return result;
}

void expect_right(const Checked& checked, int least_points) {
    EXPECT_EQ(checked.ray.end, TracedRay::End::lands);
    EXPECT_GE(checked.points, least_points);
    EXPECT_LT(checked.worst_miss, 0.3);
}

double pixels_from(const Curves& curves, const BigPoint& point, const Sight& sight) {
    const Point z = nearest_double(sight.offset_of(point) * wide_exp2(-sight.log_radius));
    double least = HUGE_VAL;
    for (const Curve& curve : curves) {
        for (std::size_t i = 1; i < curve.size(); ++i) {
            const Point chord = curve[i].at - curve[i - 1].at + 1e-300;
            const double along = std::clamp(((z - curve[i - 1].at) / chord).real(), 0.0, 1.0);
            least = std::min(least, std::abs(curve[i - 1].at + along * chord - z));
        }
    }
    return least / pixel_of(sight);
}

TEST(TracedRays, OfTheRabbitLandOnItsFixedPointAtAnyDepth) {
    const RayPlane plane{2, Plane::dynamic, exactly(rabbit)};
    for (const char* span : {"3", "1e-3", "1e-100"}) {
        for (const char* angle : {"1/7", "4/7"}) {
            SCOPED_TRACE(fmt::format("{} at {}", angle, span));
            const Checked ray = checked_ray(plane, angle, sight_at(alpha_of(rabbit), span));
            expect_right(ray, 2);
            EXPECT_LT(ray.end_miss, 0.3);
        }
    }
}

TEST(TracedRays, OnTheMapLandAtAnyDepth) {
    for (const auto& [power, angle] :
         {std::pair{2, "1/6"}, {2, "11/56"}, {2, "1/7"}, {2, "3/7"}, {3, "1/8"}, {4, "1/12"}}) {
        const BigPoint c = landing_of(power, ExternalAngle(angle), nullptr).to_places(250, nullptr);
        for (const char* span : {"3", "0.01", "1e-100"}) {
            SCOPED_TRACE(fmt::format("{} at {}", angle, span));
            const Checked ray = checked_ray({power}, angle, sight_at(c, span));
            EXPECT_EQ(ray.ray.end, TracedRay::End::lands);
            EXPECT_LT(ray.end_miss, 0.3);
            // Close to a root the outside is thinner than a pixel. The next test is for there.
            if (span[0] == '3' || ExternalAngle(angle).in_base(power).preperiod > 0)
                expect_right(ray, 1);
        }
    }
}

// The walk itself goes much further here than it did for the picture.
TEST(TracedRays, HaveTailsThatALongWalkFollows) {
    const DecimalPoint c = cardioid_point(2, "1/3", 40);
    const RayPlane julia_set{2, Plane::dynamic, exactly(c.text())};
    for (const auto& [plane, angle] : {std::pair{julia_set, "2/7"},
                                       {julia_set, "1/14"},
                                       {{}, "1/7"},
                                       {{}, "3/7"},
                                       {{}, "9/56"}}) {
        RayWalk long_walk(plane, ExternalAngle(angle).in_base(2));
        const std::size_t end = long_walk.end_of_lap(plane.is_map() ? 400 : 4000);
        ASSERT_TRUE(long_walk.reaches(end));
        const RayPoint& far = long_walk.points()[end - 5];
        for (const double log_span : {12, 9, 4}) {
            SCOPED_TRACE(fmt::format("{} at 2^{} times the room", angle, log_span));
            const Sight sight = sight_at(
                far.z,
                BigFloat::exp2(log2_size(far.tangent) + log_span).to_decimal(3).text().c_str());
            RayWalk walk(plane, long_walk.angle);
            const TracedRay ray =
                trace_ray(walk, sight, plane.is_map() ? std::nullopt : as_parabolic(2, c, nullptr));
            EXPECT_EQ(ray.end, TracedRay::End::lands);
            EXPECT_LT(pixels_from(ray.curves, far.z, sight), 0.6);
        }
    }
}

TEST(TracedRays, ReachAParabolicPointAlongItsRepellingDirections) {
    const DecimalPoint c = cardioid_point(2, "1/2", 40);
    for (const char* span : {"1e-8", "1e-100"}) {
        const Sight sight = sight_at(exactly("-0.5"), span);
        const Checked ray = checked_ray({2, Plane::dynamic, exactly(c.text())}, "1/3", sight,
                                        as_parabolic(2, c, nullptr));
        EXPECT_EQ(ray.ray.end, TracedRay::End::lands);
        EXPECT_LT(ray.end_miss, 0.01);
        EXPECT_LT(pixels_from(ray.ray.curves, in_plane({0, 0.9}, sight), sight), 0.15);
    }
}

TEST(TracedRays, StayRightInATinyViewOfTheirMiddle) {
    for (const RayPlane& plane : {RayPlane{2, Plane::dynamic, exactly(rabbit)}, RayPlane{3}}) {
        RayWalk walk(plane, ExternalAngle("2/7").in_base(plane.power));
        ASSERT_TRUE(walk.reaches(60));
        // Each view finds the ray to a pixel, which is near enough for the next.
        BigPoint centre = (walk.points()[58].z + walk.points()[59].z).times(BigFloat(0.5));
        for (int decades = 1; decades < 101; decades += decades < 16 ? 1 : 7) {
            const Sight sight = sight_at(centre, fmt::format("1e-{}", decades).c_str());
            const Curves curves = trace_ray(walk, sight, {}).curves;
            ASSERT_EQ(curves.size(), 1U) << decades;
            Point nearest = 2;
            for (std::size_t i = 1; i < curves[0].size(); ++i) {
                const Point chord = curves[0][i].at - curves[0][i - 1].at;
                const Point at =
                    curves[0][i - 1].at +
                    chord * std::clamp((-curves[0][i - 1].at / chord).real(), 0.0, 1.0);
                if (std::abs(at) < std::abs(nearest)) nearest = at;
            }
            centre = in_plane(nearest, sight);
        }
        // On the ray 2/7, z to the power 7 is real and positive after any number of steps.
        BigPoint z = centre;
        while (z.log2() < 800) z = z.raised(plane.power) + plane.c_for(centre);
        z = z.raised(7);
        EXPECT_LT(z.im.log2() - z.re.log2(), -300);
    }
}

TEST(TracedRays, EndWhereTheyRunIntoACriticalPoint) {
    const RayPlane dust{2, Plane::dynamic, exactly("0.5")};
    const Checked crashing = checked_ray(dust, "0", sight_at({}, "3"));
    EXPECT_EQ(crashing.ray.end, TracedRay::End::crashes);
    EXPECT_LT(crashing.end_miss, 2);
    expect_right(checked_ray(dust, "1/3", sight_at({}, "3")), 4);
}

TEST(TracedRays, AreRightForHighPowersAndLargeConstants) {
    for (const int power : {6, 9, 33, 64}) {
        SCOPED_TRACE(power);
        expect_right(
            checked_ray({power, Plane::dynamic, exactly("0.3+0.2i")}, "2/7", sight_at({}, "3")), 2);
        expect_right(checked_ray({power}, "2/7", sight_at({}, "3")), 2);
    }
    expect_right(checked_ray({2, Plane::dynamic, exactly("1e5")}, "1/3", sight_at({}, "1500")), 2);
    expect_right(checked_ray({2, Plane::dynamic, exactly("1e9i")}, "1/3", sight_at({}, "1e5")), 2);
}

TEST(TracedRays, TurnSharplyBesideACriticalPointAndPassThroughGates) {
    for (const char* c : {"0.5+0.001i", "1+0.01i", "0.3+0.001i"}) {
        SCOPED_TRACE(c);
        expect_right(checked_ray({2, Plane::dynamic, exactly(c)}, "0", sight_at({}, "3")), 4);
        expect_right(checked_ray({2, Plane::dynamic, exactly(c)}, "0", sight_at({}, "0.3")), 4);
    }
    expect_right(checked_ray({2, Plane::dynamic, exactly("-0.75+0.01i")}, "1/3", sight_at({}, "8")),
                 4);
}

}  // namespace
}  // namespace juliascope::test::rays
