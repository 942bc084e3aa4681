// Landmarks of the Mandelbrot set, against their definitions and against known values.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "render/base/error.h"
#include "render/camera/two_planes.h"
#include "render/find/describe.h"
#include "render/find/framing.h"
#include "render/find/landmarks.h"
#include "render/find/verify.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "tests/support/hard_views.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;
using Rough = std::complex<double>;

DecimalPoint typed(Rough c) {
    return {Decimal::shortest(c.real()), Decimal::shortest(c.imag())};
}

Rough rough(const DecimalPoint& c) {
    return {c.re.to_double(), c.im.to_double()};
}

// The first time that the orbit of 0 comes back to within 2^log_near of an earlier point.
Repetition repetition_of(const DecimalPoint& point, int n, long bits, double log_near) {
    const BigComplex c(point, bits);
    std::vector<BigComplex> orbit{{0, 0, bits}};
    for (std::uint32_t step = 1; step < 400; ++step) {
        orbit.push_back(orbit.back().power(n) + c);
        for (std::uint32_t early = 0; early < step; ++early) {
            if ((orbit[step] - orbit[early]).log2_size() < log_near) return {early, step - early};
        }
    }
    return {0, 0};
}

TEST(Landmarks, RepeatJustAsAskedAndNoSooner) {
    Random random(61);
    for (int round = 0; round < 40; ++round) {
        const int n = round % 4 == 3 ? random.integer(3, 5) : 2;
        const Repetition asked{
            static_cast<std::uint32_t>(round % 2 == 0 ? 0 : random.integer(3, 9)),
            static_cast<std::uint32_t>(random.integer(1, 12))};
        const DecimalPoint near = random.c_near_the_edge();
        SCOPED_TRACE(fmt::format("{} {}/{} {}", n, asked.preperiod, asked.period, near.text()));
        const Landmark found = find_landmark({.power = n,
                                              .near = near,
                                              .preperiod = asked.preperiod,
                                              .period = asked.period,
                                              .places = 100});
        EXPECT_EQ(repetition_of(found.c, n, 500, -280), asked);
    }
}

std::vector<Rough> rough_orbit(Rough c, int n, std::uint32_t steps) {
    std::vector<Rough> orbit(steps + 1);
    for (std::size_t step = 1; step <= steps; ++step) {
        Rough power = orbit[step - 1];
        for (int factor = 1; factor < n; ++factor) power *= orbit[step - 1];
        orbit[step] = power + c;
    }
    return orbit;
}

// All the roots of a polynomial whose first coefficient is 1, by the method of Durand and Kerner.
std::vector<Rough> all_roots(int degree, const std::function<Rough(Rough)>& polynomial) {
    std::vector<Rough> roots;
    roots.reserve(static_cast<std::size_t>(degree));
    for (int i = 0; i < degree; ++i)
        roots.push_back(std::polar(2.0, 0.3 + 2 * std::numbers::pi * i / degree));
    for (double longest = 1; longest > 1e-12;) {
        longest = 0;
        for (Rough& c : roots) {
            Rough others = 1;
            for (const Rough& other : roots) others *= &other == &c ? 1 : c - other;
            const Rough step = polynomial(c) / others;
            longest = std::max(longest, std::abs(step));
            c -= step / std::max(1.0, 2 * std::abs(step));  // A long step could overflow.
        }
    }
    return roots;
}

// The point before the cycle is that a period later, turned by k/n. For a centre both are 0.
std::vector<Rough> all_landmarks(int n, Repetition asked) {
    const std::uint32_t before = std::max(asked.preperiod, 1U) - 1;
    const std::uint32_t last = before + asked.period;
    std::vector<Rough> points;
    for (int k = 1; k < (before > 0 ? n : 2); ++k) {
        for (const Rough c : all_roots(static_cast<int>(std::pow(n, last - 1)), [&](Rough at) {
                 const std::vector<Rough> orbit = rough_orbit(at, n, last);
                 return orbit[last] - std::polar(1.0, 2 * std::numbers::pi * k / n) * orbit[before];
             })) {
            if (repetition_of(typed(c), n, 64, -25) == asked) points.push_back(c);
        }
    }
    return points;
}

TEST(Landmarks, EachIsTheNearestOfAllTheRoots) {
    Random random(62);
    for (const auto& [n, asked] : std::vector<std::pair<int, Repetition>>{{2, {0, 3}},
                                                                          {2, {0, 5}},
                                                                          {2, {0, 6}},
                                                                          {2, {0, 7}},
                                                                          {2, {2, 2}},
                                                                          {2, {2, 3}},
                                                                          {2, {3, 2}},
                                                                          {2, {3, 4}},
                                                                          {2, {4, 2}},
                                                                          {2, {5, 1}},
                                                                          {3, {0, 4}},
                                                                          {3, {2, 2}},
                                                                          {3, {3, 2}},
                                                                          {5, {2, 2}}}) {
        const std::vector<Rough> points = all_landmarks(n, asked);
        for (int round = 0; round < 12; ++round) {
            const Rough near =
                random.pick(points) +
                std::polar(round % 3 == 0 ? random.log_real(1e-4, 0.2) : random.real(0, 1.5),
                           random.real(0, 7));
            const Rough nearest =
                std::ranges::min(points, {}, [&](Rough c) { return std::abs(c - near); });
            const Landmark found = find_landmark({.power = n,
                                                  .near = typed(near),
                                                  .preperiod = asked.preperiod,
                                                  .period = asked.period});
            EXPECT_LT(std::abs(rough(found.c) - nearest), 1e-9)
                << n << " " << asked.preperiod << "/" << asked.period << " " << near;
            EXPECT_FALSE(found.may_not_be_nearest);
        }
    }
}

TEST(Landmarks, FromInsideAComponentNoCentreIsTakenForAMisiurewiczPoint) {
    Random random(67);
    for (int round = 0; round < 24; ++round) {
        const DecimalPoint near = typed(random.pick<Rough>({0, -1, {-0.12, 0.74}}) +
                                        std::polar(random.real(0, 0.15), random.real(0, 7)));
        const auto period = static_cast<std::uint32_t>(random.integer(1, 6));
        const Landmark found =
            find_landmark({.near = near,
                           .preperiod = random.integer(3, 7),
                           .period = round % 2 == 0 ? std::optional(period) : std::nullopt,
                           .places = 60});
        EXPECT_EQ(repetition_of(found.c, 2, 300, -120), found.repetition) << near.text();
    }
}

TEST(Landmarks, TheCheckOfAnAnswerRefusesAnyOtherRepetition) {
    for (const auto& [c, right] :
         std::vector<std::pair<std::string, Repetition>>{{"0", {0, 1}},
                                                         {"-1", {0, 2}},
                                                         {"-1.75487766624669276005", {0, 3}},
                                                         {"i", {2, 2}},
                                                         {"-1.54368901269207636157", {3, 1}},
                                                         {"1e-19,1", {0, 0}}}) {
        for (const std::uint32_t preperiod : {0, 2, 3, 4}) {
            for (std::uint32_t period = 1; period <= 6; ++period) {
                const Repetition asked{preperiod, period};
                EXPECT_EQ(repeats_as(2, parse_point(c), 20, asked, nullptr), asked == right)
                    << c << " " << preperiod << "/" << period;
            }
        }
    }
}

TEST(Landmarks, WithNoNumbersGivenTheSimplestNearbyIsFound) {
    const auto found = [](const char* near, double log_radius, bool centre) {
        return find_landmark({.near = parse_point(near),
                              .log_radius = log_radius,
                              .preperiod = centre ? std::optional(0U) : std::nullopt})
            .repetition;
    };
    EXPECT_EQ(found("-1.1,0.1", -20, true), (Repetition{0, 2}));
    EXPECT_EQ(found("-0.15,1.035", -7, true), (Repetition{0, 4}));
    EXPECT_EQ(found("-1.749,0", -7, true), (Repetition{0, 3}));
    EXPECT_EQ(found("-0.743643887037158704752191506114774,0.131825904205311970493132056385139",
                    -100, true),
              (Repetition{0, 8007}));
    EXPECT_NEAR(find_landmark({.near = parse_point("0.2501"), .log_radius = -13}).c.re.to_double(),
                0.2501, 3e-4);
    EXPECT_EQ(found("0.001,1.001", -7, false), (Repetition{2, 2}));
    EXPECT_EQ(found("1e-200,1", -660, false), (Repetition{2, 2}));
    EXPECT_EQ(found("0.25", -7, true), (Repetition{0, 1}));
    EXPECT_EQ(found("-2.01,0", -20, false), (Repetition{2, 1}));
    EXPECT_EQ(found("-0.1,0.96", -7, false), (Repetition{4, 1}));
}

TEST(Landmarks, ACentreIsFoundWithinAFewRadiiAtAnyDepth) {
    Random random(63);
    for (const int depth : {3, 20, 38, 44, 70, 125, 160}) {
        for (const int n : {2, 3}) {
            const View view = beside_a_misiurewicz_point(random, n, depth).view;
            const Landmark found = find_landmark(
                {.power = n, .near = view.center, .log_radius = BigFloat(view.span).log2() - 2});
            const Offset place = place_in(view, found.c);
            EXPECT_LT(std::hypot(place.x, place.y), 4) << depth;
            EXPECT_EQ(
                describe_c(scene_of({{"formula", fmt::format("z^{}+c", n)}, {"c", found.c.text()}}),
                           nullptr)
                    .line,
                fmt::format("Connected, attracting cycle of period {}, multiplier 0",
                            with_commas(found.repetition.period)));
        }
    }
}

TEST(Landmarks, ATipIsFoundFromAnywhereAroundTheSet) {
    Random random(66);
    for (int round = 0; round < 400; ++round) {
        const double distance = random.real(1.2, 1.6);
        const Rough near = std::polar(distance, random.real(-2, 2));
        const Landmark found =
            find_landmark({.power = 2 + round % 2, .near = typed(near), .preperiod = std::nullopt});
        EXPECT_LT(std::abs(rough(found.c) - near), 1.4) << near;
    }
}

// On the real axis, the way to the set leads straight into the cusp.
TEST(Landmarks, ATipIsFoundFromBesideACusp) {
    for (const auto& [power, near] :
         {std::pair(2, 0.259), {2, 0.2534}, {4, 0.48}, {4, 0.55}, {4, 0.6}}) {
        const Landmark found =
            find_landmark({.power = power, .near = typed({near, 0}), .preperiod = std::nullopt});
        EXPECT_LT(std::abs(rough(found.c) - near), 1) << near;
    }
}

TEST(Landmarks, ASearchCanBeCancelled) {
    const std::atomic<bool> cancel = true;
    EXPECT_THROW(find_landmark({.near = parse_point("i"), .period = 100'000, .cancel = &cancel}),
                 Cancelled);
}

TEST(Landmarks, TheCardioidHasItsKnownPoints) {
    EXPECT_EQ(cardioid_point(2, "0", 30), parse_point("0.25"));
    EXPECT_EQ(cardioid_point(2, "1/2", 30), parse_point("-0.75"));
    EXPECT_EQ(cardioid_point(2, "1/4", 30), parse_point("0.25,0.5"));
    EXPECT_EQ(cardioid_point(2, "1/3", 30), parse_point("-1/8 + 3*sqrt(3)/8*i", 30));
    EXPECT_EQ(cardioid_point(2, "Golden", 12).text(), "-0.390540870218,-0.586787907347");
    EXPECT_EQ(cardioid_point(3, "0", 30), parse_point("2/sqrt(27)", 30));
    for (const char* angle : {"i", "0,0", "third", "", "120"})
        EXPECT_THROW(cardioid_point(2, angle, 30), InputError) << angle;
}

std::string line_on(const std::string& c, const char* formula = "z^2+c") {
    return describe_c(scene_of({{"c", c}, {"formula", formula}}), nullptr).line;
}

// A fixed point has the multiplier 1 - sqrt(1 - 4c), and a cycle of two has 4(c + 1).
TEST(TheLineOnC, GivesThePeriodAndTheMultiplier) {
    EXPECT_EQ(line_on("-0.11"), "Connected, attracting cycle of period 1, multiplier -0.2");
    EXPECT_EQ(line_on("-1.1,0.2"), "Connected, attracting cycle of period 2, multiplier -0.4+0.8i");
    EXPECT_EQ(line_on("-0.7500001"),
              "Connected, attracting cycle of period 2, multiplier 0.9999996");
    EXPECT_EQ(line_on("-0.750000000000000000000001"),
              "Connected, attracting cycle of period 2, multiplier of size 1 - 4e-24");
    EXPECT_THAT(line_on("-1.750000000000000000000001"), HasSubstr("attracting cycle of period 3,"));
    EXPECT_EQ(line_on("-1.75"), "Neutral cycle of period 3, multiplier 1");
    EXPECT_EQ(line_on("-1.25"), "Neutral cycle of period 2, multiplier -1");
    EXPECT_THAT(line_on("-0.123,0.745"), HasSubstr("attracting cycle of period 3,"));
    EXPECT_EQ(line_on("0.375", "z^3+c"),
              "Connected, attracting cycle of period 1, multiplier 0.75");
    EXPECT_EQ(line_on("i"), "Misiurewicz point: preperiod 2, period 2, multiplier 4+4i");
    EXPECT_EQ(line_on("-2"), "Misiurewicz point: preperiod 2, period 1, multiplier 4");
    EXPECT_EQ(line_on("0.25"), "Neutral cycle of period 1, multiplier 1");
    EXPECT_EQ(line_on("-0.75"), "Neutral cycle of period 1, multiplier -1");
    EXPECT_EQ(line_on(cardioid_point(2, "1/3", 40).text()),
              "Neutral cycle of period 1, multiplier -0.5+0.866i");
}

TEST(TheLineOnC, SaysWhereThereIsNoCycle) {
    EXPECT_EQ(line_on("1,1"), "Not connected: z = 0 escapes at step 2");
    EXPECT_THAT(line_on("-0.75,0.00001"), HasSubstr("Undecided"));
    for (const char* c : {"0.250000001,0", "0.25000000000000000000000000000001"})
        EXPECT_EQ(line_on(c), "Not connected: c is real and above 1/4");
    EXPECT_EQ(line_on("-2.0000000000000001,0"), "Not connected: c is real and below -2");
    EXPECT_EQ(line_on("-1.9"), "Connected: c is real, from -2 to 1/4");
    EXPECT_EQ(line_on("1,1", "tricorn"), "The orbit of 0 escapes at step 6");
}

TEST(TheLineOnC, NamesAMisiurewiczPointOnlyIfThatHasTheDigitsOfC) {
    EXPECT_EQ(line_on("1e-24,1"), "Not connected: z = 0 escapes at step 67");
    EXPECT_THAT(line_on("0,0.999999999999999999999999"), HasSubstr("escapes"));
    EXPECT_EQ(line_on("-1.999999999999999999999999"), "Connected: c is real, from -2 to 1/4");
    // The point is -1.543689012692076361570855...
    for (const char* c : {"-1.543689012692076361570", "-1.543689012692076361571"})
        EXPECT_THAT(line_on(c), HasSubstr("Misiurewicz point: preperiod 3, period 1"));
    EXPECT_THAT(line_on("-1.543689012692076361572"), HasSubstr("c is real"));
}

TEST(TheLineOnC, UsesEveryDigit) {
    Random random(64);
    for (int round = 0; round < 8; ++round) {
        Scene scene = round % 2 == 0 ? copy_on_the_map(random)
                                     : beside_a_misiurewicz_point(random, 2, 40 * round);
        scene.escape_radius = 2;
        const std::uint32_t count = true_counts(scene, {1, 1}).front();
        EXPECT_THAT(line_on(scene.view.center.text()),
                    HasSubstr(count < scene.max_iter ? "escapes at step " + with_commas(count)
                                                     : "attracting cycle"));
    }
}

View whole_map() {
    return whole_view({}, Plane::parameter);
}

// The share of pixels that are solid in one and not in the other.
double unlike_share(Scene copy, Scene whole, std::uint32_t period) {
    const Size size{24, 18};
    copy.auto_iter = false;
    whole.max_iter = copy.max_iter / period;
    const Surface ours = reference(Planner().plan(copy, size, true).job);
    const std::vector<std::uint32_t> theirs = true_counts(whole, size);
    double unlike = 0;
    for (std::size_t i = 0; i < theirs.size(); ++i)
        unlike += (ours.counts()[i] == copy.max_iter) != (theirs[i] == whole.max_iter) ? 1 : 0;
    return unlike / static_cast<double>(size.area());
}

TEST(Framing, ShowsACopyAsTheWholeSetIsShownAndItsRabbitAsTheRabbitIs) {
    Random random(65);
    for (const int depth : {4, 12, 33}) {
        const View view = beside_a_misiurewicz_point(random, 2, depth).view;
        const Landmark centre =
            find_landmark({.near = view.center, .log_radius = BigFloat(view.span).log2()});
        const Framing first = views_of_place(2, centre.c, view, whole_map(), nullptr);
        ASSERT_TRUE(first.copy.has_value());
        Scene whole = scene_of({{"plane", "parameter"}, {"center", "-0.7"}, {"span", "3.125"}});
        Scene copy = whole;
        copy.view = first.copy.value_or(View());
        copy.max_iter = first.max_iter;
        EXPECT_LT(unlike_share(copy, whole, first.period), 0.02) << depth;

        // From inside a bulb it finds the same copy.
        whole = scene_of({{"c", "-0.1226,0.7449"}, {"span", "3.82"}});
        const DecimalPoint rabbit = point_at(copy.view, {(-0.1226 + 0.7) / 3.125, 0.7449 / 3.125});
        const Framing second = views_of_place(2, rabbit, copy.view, whole_map(), nullptr);
        EXPECT_EQ(second.period, centre.repetition.period);
        copy = whole;
        copy.c = rabbit;
        copy.view = second.julia;
        copy.max_iter = second.max_iter;
        EXPECT_LT(unlike_share(copy, whole, second.period), 0.02) << depth;
    }
}

TEST(Framing, TakesNoBulbForACopy) {
    for (const char* c :
         {"-1", "-0.123,0.745", "-1.31", "0.282,0.53", "0.2572,0.001", "-0.7494,0.1005"})
        EXPECT_FALSE(views_of_place(2, parse_point(c), whole_map(), whole_map(), nullptr).copy)
            << c;
    for (const char* c : {"-1.755", "-1.7729", "-0.1565,1.0322", "0.3593,0.6425", "-1.476"})
        EXPECT_TRUE(views_of_place(2, parse_point(c), whole_map(), whole_map(), nullptr).copy) << c;
}

TEST(Framing, AwayFromAnyCopyShowsTheMapTwiceOver) {
    const View map{parse_point("1e-42,1"), Decimal("1e-40")};
    const Framing framing = views_of_place(2, map.center, map, whole_map(), nullptr);
    EXPECT_FALSE(framing.copy);
    EXPECT_NEAR(BigFloat(framing.julia.span).log2(), BigFloat(map.span).log2() / 2, 1.5);
}

}  // namespace
}  // namespace juliascope::test
