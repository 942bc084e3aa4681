// Drawn rays and equipotentials, against the definition of the angle and the potential.
#include "render/rays/traced_ray.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "render/find/landmarks.h"
#include "render/numbers/typed_values.h"
#include "render/rays/cusps.h"
#include "render/rays/equipotentials.h"
#include "render/rays/landing.h"
#include "render/rays/periodic_points.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr Size figure{500, 400};
constexpr long figure_bits = 1200;
constexpr const char* rabbit = "-0.12256116687665361998,0.74486176661974423659";

BigPoint exactly(const std::string& text) {
    return BigPoint::of(parse_point(text, 300), figure_bits);
}

BigPoint alpha_of(const std::string& c) {
    return exactly(
        fmt::format("(1 - sqrt(1 - 4*({})))/2",
                    replaced(c, ",", "+(") + (c.find(',') == std::string::npos ? "" : ")*i")));
}

Sight sight_at(const BigPoint& centre, const char* span) {
    return Sight::of({centre.to_places(300), Decimal(span)}, figure);
}

double pixel_of(const Sight& sight) {
    return std::exp2(sight.log_pixel - sight.log_radius);
}

// Plain iteration until |z| is over 2^40, where z is its own Böttcher coordinate.
struct Definition {
    Definition(const RayPlane& plane, const BigPoint& point) : z(point) {
        for (; z.log2() < 40 && steps < 40'000; ++steps) {
            const BigPoint lower = z.raised(plane.power - 1);
            derivative =
                derivative * wide(lower) * Point(plane.power) + wide(plane.is_map() ? 1.0 : 0.0);
            z = lower * z + plane.c_for(point);
        }
    }

    // The length in the plane by which log z changes so much, in pixels.
    [[nodiscard]] double pixels_for(double change, const Sight& sight) const {
        return std::abs(change) * std::exp2(z.log2() - log2_size(derivative) - sight.log_pixel);
    }

    BigPoint z;
    Wide derivative = wide(1.0);
    std::size_t steps = 0;
};

BigPoint in_plane(Point at, const Sight& sight) {
    return sight.centre.with_bits(figure_bits) + big_point(wide_exp2(sight.log_radius) * at);
}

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

TEST(Cusps, OnlyAParabolicCHasThem) {
    for (const char* c : {rabbit, "-0.7501,0", "-0.7499999,0", "0.2500000001,0", "0,1", "-2,0"})
        EXPECT_FALSE(as_parabolic(2, parse_point(c), nullptr)) << c;
    EXPECT_FALSE(as_parabolic(2, cardioid_point(2, "golden", 40), nullptr));
    EXPECT_EQ(as_parabolic(2, parse_point("-0.125,0.649519052838329"), nullptr).value().petals, 3U);
    EXPECT_EQ(as_parabolic(2, parse_point("-1.25,0"), nullptr).value().period, 2U);
    EXPECT_EQ(as_parabolic(2, parse_point("-1.75,0"), nullptr).value().period, 3U);
}

// JULIASCOPE_ROUNDS=1000 tries every p/q.
TEST(Cusps, MeetAtTheFixedPoint) {
    const bool tries_all = std::getenv("JULIASCOPE_ROUNDS") != nullptr;  // NOLINT(*-mt-unsafe)
    for (std::size_t q = 1; q <= max_parabolic_period; ++q) {
        for (std::size_t p = 1; p <= q; ++p) {
            const bool is_sampled = q < 6 || (q % 9 == 5 && p == q / 2 - 1);
            if (std::gcd(p, q) != 1 || (!tries_all && !is_sampled)) continue;
            const std::string angle = fmt::format("{}/{}", p, q);
            const Parabolic parabolic =
                as_parabolic(2, cardioid_point(2, angle, 40), nullptr).value();
            const Sight sight = sight_at(exactly(fmt::format("exp(2*pi*i*{})/2", angle)), "0.5");
            const Curves cusps = thin_cusps(parabolic, sight, nullptr);
            EXPECT_EQ(std::ranges::count_if(cusps,
                                            [&](const Curve& cusp) {
                                                return std::abs(cusp.front().at) <
                                                       0.1 * pixel_of(sight);
                                            }),
                      static_cast<std::ptrdiff_t>(q))
                << angle;
        }
    }
}

TEST(Cusps, OfAPreimageShowAtEverySpanAndSize) {
    const auto count_at = [](const DecimalPoint& c, const DecimalPoint& pinch, const char* span,
                             Size size) {
        const Sight sight = Sight::of({pinch, Decimal(span)}, size);
        return std::ranges::count_if(
            thin_cusps(as_parabolic(2, c, nullptr).value(), sight, nullptr),
            [&](const Curve& cusp) { return std::abs(cusp.front().at) < pixel_of(sight); });
    };
    // The cycle of -1.75 has the point 2 cos(4π/7) + 1/2, which is 0.05496.
    for (const char* span : {"0.3", "0.1", "0.062", "0.03", "0.012", "0.005", "1e-4", "1e-12"}) {
        for (const Size size : {Size{1920, 1080}, Size{6000, 4000}}) {
            SCOPED_TRACE(fmt::format("{} at {}", span, size.width));
            EXPECT_EQ(count_at(cardioid_point(2, "1/3", 40), parse_point("-exp(2*pi*i/3)/2", 40),
                               span, size),
                      3);
            if (Decimal(span).to_double() < 0.1) {
                EXPECT_EQ(count_at(parse_point("-1.75"), parse_point("2*cos(4*pi/7) + 1/2", 40),
                                   span, size),
                          1);
            }
        }
    }
}

// Across a cusp, some point within a pixel escapes. This looks where that is quick to see.
TEST(Cusps, LieWhereTheOutsideIsAroundEveryPinchPoint) {
    const DecimalPoint c = cardioid_point(2, "1/3", 40);
    const RayPlane plane{2, Plane::dynamic, exactly(c.text())};
    const BigPoint beta = exactly("1 - exp(2*pi*i/3)/2");
    for (const Sight& sight : {sight_at({}, "3"), sight_at(beta, "1e-30")}) {
        const Curves cusps = thin_cusps(as_parabolic(2, c, nullptr).value(), sight, nullptr);
        EXPECT_GT(cusps.size(), 12U);
        for (std::size_t i = 0; i < cusps.size(); i += cusps.size() / 12) {
            const Point end = cusps[i].back().at;
            const Definition truth(plane, in_plane(end, sight));
            ASSERT_LT(truth.steps, 40'000U) << end;
            // The distance estimate, which is under the channel's width.
            EXPECT_LT(truth.pixels_for(truth.z.log2() * std::numbers::ln2, sight), 1);
        }
    }
}

}  // namespace
}  // namespace juliascope
