// Landmarks and small copies on the maps of typed formulas, against steps that are written by hand.
#include "render/base/error.h"
#include "render/find/describe.h"
#include "render/find/formula_framing.h"
#include "render/find/formula_landmarks.h"
#include "render/numbers/typed_values.h"
#include "render/plan/comparison.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

constexpr long hand_bits = 1024;

struct HandMap {
    using Z = const BigComplex&;

    const char* formula;
    const char* filament;  // A place beside one.
    std::function<BigComplex(Z z, Z c)> step;
    std::function<std::vector<BigComplex>(Z c)> critical_values;

    static BigComplex number(double re) { return {re, 0, hand_bits}; }

    [[nodiscard]] Scene scene() const {
        return scene_of({{"formula", formula}, {"plane", "parameter"}});
    }

    [[nodiscard]] BigComplex after(BigComplex z, Z c, std::uint32_t steps) const {
        for (; steps > 0 && z.log2_size() < 12; --steps) z = step(z, c);
        return z;
    }

    // Whether a critical orbit has the same z, but for its sign, at those two steps.
    [[nodiscard]] bool repeats(const DecimalPoint& point, std::uint32_t early, std::uint32_t late,
                               double log_error) const {
        const BigComplex c(point, hand_bits);
        return std::ranges::any_of(critical_values(c), [&](Z value) {
            const BigComplex a = after(value, c, early - 1);
            const BigComplex b = after(value, c, late - 1);
            return a.log2_size() < 12 && (a * a - b * b).log2_size() < log_error;
        });
    }

    [[nodiscard]] bool stays(const DecimalPoint& point, std::uint32_t steps) const {
        const BigComplex c(point, hand_bits);
        return std::ranges::any_of(
            critical_values(c), [&](Z value) { return after(value, c, steps).log2_size() < 12; });
    }
};

std::vector<HandMap> hand_maps() {
    using Z = HandMap::Z;
    const auto number = HandMap::number;
    const auto just_c = [](Z c) { return std::vector{c}; };
    const auto ship = [](BigComplex z, Z c) {
        for (BigFloat* part : {&z.re, &z.im}) mpfr_abs(part->get(), part->get(), MPFR_RNDN);
        return z * z + c;
    };
    const auto tricorn = [](Z z, Z c) {
        return BigComplex(z.re, BigFloat(0.0) - z.im).power(2) + c;
    };
    const auto cubic = [=](Z z, Z c) { return z.power(3) - z * number(2) / number(5) + c; };
    const auto cosine = [](Z z, Z c) {
        BigComplex turn = z;
        BigComplex growth = z;
        mpfr_sin_cos(turn.im.get(), turn.re.get(), z.re.get(), MPFR_RNDN);
        mpfr_sinh_cosh(growth.im.get(), growth.re.get(), z.im.get(), MPFR_RNDN);
        return c * BigComplex(turn.re * growth.re, BigFloat(0.0) - turn.im * growth.im);
    };
    return {{"burning-ship", "-0.8,-0.95", ship, just_c},
            {"tricorn", "0.7,1.1", tricorn, just_c},
            {"z^3 - 0.4z + c", "0.5,0.7", cubic,
             [=](Z c) {
                 const BigComplex critical = (number(2) / number(15)).root();
                 return std::vector{cubic(critical, c), cubic(number(0) - critical, c)};
             }},
            {"lambda", "3.68,0", [=](Z z, Z c) { return c * z * (number(1) - z); },
             [=](Z c) { return std::vector{c / number(4)}; }},
            {"mcmullen", "0.086,0.079", [](Z z, Z c) { return z.power(3) + c / z.power(3); },
             [=](Z c) { return std::vector{c.root() * number(2)}; }},
            {"cosine", "1.47,1.18", cosine, just_c}};
}

Landmark tip_of(const HandMap& map) {
    return find_landmark_of(
        map.scene(),
        {.near = parse_point(map.filament), .preperiod = std::nullopt, .least_places = 100});
}

// A nucleus in a view of that span, at a random place beside the formula's tip.
Landmark nucleus_of(const HandMap& map, Scene& scene, const char* span, unsigned seed) {
    std::mt19937 random(seed);
    const auto share = [&] { return std::uniform_real_distribution(0.1, 0.4)(random); };
    scene.view = panned({tip_of(map).c, Decimal(span)}, {share(), -share()});
    return find_landmark_of(scene, {.near = scene.view.center,
                                    .log_radius = BigFloat(scene.view.span).log2() - 3,
                                    .least_places = 150});
}

TEST(FormulaFind, ATipRepeatsAtItsPreperiodAndNoSooner) {
    for (const HandMap& map : hand_maps()) {
        const auto [c, repetition, unsure] = tip_of(map);
        const auto [preperiod, period] = repetition;
        ASSERT_GE(preperiod, 2U) << map.formula;
        EXPECT_TRUE(map.repeats(c, preperiod, preperiod + period, -300)) << map.formula;
        // Points of opposite signs meet up to two steps before they are equal.
        if (preperiod == 2) continue;
        EXPECT_FALSE(map.repeats(c, preperiod - 2, preperiod - 2 + period, -30)) << map.formula;
    }
}

TEST(FormulaFind, ADeepCopyHasItsPeriodAndFillsItsFrame) {
    for (unsigned seed = 0; const HandMap& map : hand_maps()) {
        SCOPED_TRACE(map.formula);
        Scene scene = map.scene();
        const Landmark nucleus = nucleus_of(map, scene, "1e-16", ++seed);
        const std::uint32_t period = nucleus.repetition.period;
        const BigComplex way =
            BigComplex(nucleus.c, hand_bits) - BigComplex(scene.view.center, hand_bits);
        EXPECT_LT(way.log2_size(), std::log2(2e-16));
        EXPECT_TRUE(map.repeats(nucleus.c, 1, 1 + period, -400));

        const Framing framing = views_of_place(scene, nucleus.c, nullptr);
        ASSERT_TRUE(framing.copy);
        EXPECT_EQ(framing.period, period);
        EXPECT_LT(framing.copy->span.magnitude(), -30);
        int inside = 0;
        for (int x = -4; x <= 4; ++x) {
            for (int y = -4; y <= 4; ++y) {
                const bool stays =
                    map.stays(point_at(*framing.copy, {x / 8.0, y / 8.1}), 30 * period);
                EXPECT_FALSE(stays && std::max(std::abs(x), std::abs(y)) == 4) << x << "," << y;
                inside += stays;
            }
        }
        EXPECT_GE(inside, 2);

        // At a nucleus, the embedded Julia set is a disc whose radius is 0.26 of the view's span.
        const BigComplex c(nucleus.c, hand_bits);
        for (const double radius : {0.22, 0.3}) {
            const BigComplex z(point_at(framing.julia, {0.6 * radius, 0.8 * radius}), hand_bits);
            EXPECT_EQ(map.after(z, c, 30 * period).log2_size() < 12, radius < 0.26) << radius;
        }
    }
}

// One lap takes a square of the screen to a square of the plane of z.
TEST(FormulaFind, TheFrameOfAShipBelow1e100IsUndistorted) {
    const HandMap map = hand_maps()[0];
    Scene scene = map.scene();
    const Landmark nucleus = nucleus_of(map, scene, "1e-51", 7);
    View view = views_of_place(scene, nucleus.c, nullptr).copy.value();
    EXPECT_LT(view.span.magnitude(), -100);
    EXPECT_GT(view.shear.ratio, 2);
    view.center = nucleus.c;
    const auto lap = [&](Offset offset) {
        const BigComplex c(point_at(view, offset), hand_bits);
        return map.after(c, c, nucleus.repetition.period - 1);
    };
    const BigComplex turn = lap({0, 0.1}) / lap({0.1, 0});
    EXPECT_NEAR(turn.re.to_double(), 0, 0.01);
    EXPECT_NEAR(std::abs(turn.im.to_double()), 1, 0.01);
}

TEST(FormulaFind, AFramedShipIsDrawnWithEscapingPixelsAllAround) {
    const HandMap map = hand_maps()[0];
    Scene scene = map.scene();
    const Framing framing = views_of_place(scene, nucleus_of(map, scene, "1e-16", 8).c, nullptr);
    scene.view = framing.copy.value();
    scene.fix_limit_at_any_depth(framing.max_iter);
    constexpr int side = 24;
    const Surface drawn =
        compute_on_one_thread(Planner().plan(scene, {side, side}, true).job, counts_only, nullptr);
    int inside = 0;
    for (int i = 0; const std::uint32_t count : drawn.counts()) {
        const int x = i % side;
        const int y = i++ / side;
        if (count < framing.max_iter) continue;
        ++inside;
        EXPECT_TRUE(std::min(x, y) > 0 && std::max(x, y) < side - 1) << x << "," << y;
    }
    EXPECT_GT(inside, side * side / 20);
}

// The formula is z² + c, with z scaled by 1/100 and moved to 1000.
TEST(FormulaFind, AgreesWithTheSearchForPowers) {
    const Scene typed =
        scene_of({{"formula", "100 (z - 1000)^2 + 1000 + c/100"}, {"plane", "parameter"}});
    const Scene plain = scene_of({{"plane", "parameter"}});
    const Search search{.near = parse_point("-0.16,1.03"), .log_radius = -6, .places = 40};
    const DecimalPoint c = find_landmark_of(plain, search).c;
    EXPECT_EQ(find_landmark_of(typed, search).c, c);
    const Framing own = views_of_place(typed, c, nullptr);
    const Framing known = views_of_place(plain, c, nullptr);
    const ViewMap change = map_between(own.copy.value(), known.copy.value());
    EXPECT_NEAR(change.scale_re, 1, 0.15);
    EXPECT_NEAR(change.scale_im, 0, 0.01);
    EXPECT_LT(change.distance(), 0.1);
    EXPECT_EQ(own.julia.center, parse_point("1000"));
    EXPECT_NEAR(100 * own.julia.span.to_double() / known.julia.span.to_double(), 1, 0.01);
}

TEST(FormulaFind, ServesAStartAtTheCriticalValueAndAMapOfAnySize) {
    const Search search{.near = parse_point("-1.76"), .places = 12};
    const Scene from_c = scene_of({{"formula", "tricorn"}, {"plane", "parameter"}, {"start", "c"}});
    EXPECT_EQ(find_landmark_of(from_c, search).c, parse_point("-1.754877666247"));
    const Scene wide = scene_of({{"formula", "conj(z)^2 + c/1000"}, {"plane", "parameter"}});
    EXPECT_EQ(
        find_landmark_of(wide, {.near = parse_point("-1760"), .log_radius = 4, .places = 9}).c,
        parse_point("-1754.877666247"));
}

TEST(FormulaFind, CanBeCancelledAndFindsNoNucleusWhereThereIsNone) {
    const Scene ship = hand_maps()[0].scene();
    const std::atomic cancel{true};
    const DecimalPoint near = parse_point("-1.76");
    EXPECT_THROW(find_landmark_of(ship, {.near = near, .cancel = &cancel}), Cancelled);
    EXPECT_THROW(views_of_place(ship, near, &cancel), Cancelled);
    EXPECT_THROW(find_landmark_of(ship, {.near = parse_point("40,40")}), NotFound);
}

// In double, both orbits would stay on the repelling fixed point 2.
TEST(FormulaFind, TheLineUnderTheMapUsesEveryDigitOfC) {
    const auto line = [](const char* c) {
        return describe_c(scene_of({{"formula", "burning-ship"}, {"c", c}}), nullptr).line;
    };
    EXPECT_EQ(line("-2.000000000000000000000000000001,0"), "The orbit of 0 escapes at step 54");
    EXPECT_EQ(line("-1.999999999999999999999999999999,0"), "The orbit of 0 lasts over 1,000 steps");
}

}  // namespace
}  // namespace juliascope::test
