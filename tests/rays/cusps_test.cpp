// Which Julia sets are parabolic, and where their thin cusps lie.
#include "render/rays/cusps.h"

#include <gmock/gmock.h>

#include <numeric>

#include "render/find/landmarks.h"
#include "tests/rays/definition.h"

namespace juliascope::test::rays {
namespace {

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
}  // namespace juliascope::test::rays
