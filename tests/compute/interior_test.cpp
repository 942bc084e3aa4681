// What `--inside auto` finds, against what the mathematics says must hold.
#include <gtest/gtest.h>
#include <numbers>
#include <set>

#include "render/cpu/cpu_device.h"
#include "render/formats/presets.h"
#include "render/numbers/big_float.h"
#include "render/plan/planner.h"
#include "render/scene/scene_fields.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

struct Place {
    double level;
    int basin;
};

class InsideOf {
public:
    explicit InsideOf(const char* c, const char* formula = "z^2+c")
        : scene_(scene_of({{"c", c},
                           {"formula", formula},
                           {"inside", "auto"},
                           {"max-iter", "4000"},
                           {"tolerance", "0.001"}})),
          job_(plan_job(scene_, {1, 1}, Precision::float64, true)) {}

    [[nodiscard]] const InsideRule& rule() const { return job_.rules.inside; }

    // Calls `check` with points of the inside, and with where one step of z² + c takes each.
    template <typename Check>
    void each_step(Check check) {
        Random random(47);
        for (int found = 0; found < 40;) {
            const Complex<double> z{random.real(-1.5, 1.5), random.real(-1, 1)};
            const std::optional<Place> here = at(z);
            if (!here) continue;
            ++found;
            check(*here, at(step(z, job_.c)).value());
        }
    }

    std::optional<Place> at(Complex<double> z) {
        job_.center = z;
        const Surface result = reference(job_, scene_.colouring.channels());
        if (result.counts()[0] < job_.max_iter) return std::nullopt;
        return Place{result.plane<float>(Channel::pattern)[0],
                     result.plane<std::uint16_t>(Channel::inner_basin)[0]};
    }

private:
    Scene scene_;
    Job job_;
};

TEST(Inside, IsOfTheKindThatAttracts) {
    struct Case {
        const char* c;
        InsideKind kind;
        unsigned basins;
        const char* formula = "z^2+c";
    };
    for (const auto& [c, kind, basins, formula] :
         std::vector<Case>{{"0,0", InsideKind::cycles, 1},
                           {"-1,0", InsideKind::cycles, 2},
                           {"-0.123,0.745", InsideKind::cycles, 3},
                           {"-1.7548,0", InsideKind::cycles, 3},
                           {"-0.74,0", InsideKind::cycles, 1},
                           {"-0.76,0", InsideKind::cycles, 2},
                           {"0.25,0", InsideKind::petals, 1},
                           {"-0.75,0", InsideKind::petals, 2},
                           {"-0.125,0.6495", InsideKind::petals, 3},
                           {"0.25,0.5", InsideKind::petals, 4},
                           {"exp(0.8pi i)/2-exp(1.6pi i)/4", InsideKind::petals, 5},
                           {"-1.25,0", InsideKind::petals, 4},
                           {"-1.75,0", InsideKind::petals, 3},
                           {"-0.390540870218,0.586787907347", InsideKind::rings, 1},
                           {"-0.391,-0.587", InsideKind::rings, 1},
                           {"-0.39054,-0.58679", InsideKind::rings, 1},
                           {"-1+exp(2pi i phi)/4", InsideKind::rings, 2},
                           {"-0.4,0.6", InsideKind::none, 1},
                           {"0,1", InsideKind::none, 1},
                           {"exp(2pi i phi)", InsideKind::rings, 1, "lambda"},
                           {"0,0", InsideKind::cycles, 2, "1.5z-0.5z^3"},
                           {"0,0", InsideKind::petals, 2, "z-z^3"},
                           {"0,0", InsideKind::petals, 2, "z+z^3"},
                           {"0,0", InsideKind::petals, 3, "z+z^4"},
                           {"0,0", InsideKind::petals, 4, "z+z^5"},
                           {"0,0", InsideKind::petals, 4, "z^5-z"},
                           {"0,0", InsideKind::petals, 3, "z+(z-0.3)^4"},
                           {"0,0", InsideKind::petals, 5, "z+z^6"},
                           {"exp(2pi i/17)/2-exp(4pi i/17)/4", InsideKind::petals, 17},
                           {"-0.749,0", InsideKind::petals, 2},
                           {"0.3849,0", InsideKind::petals, 1, "z^3+c"},
                           {"0.47247,0", InsideKind::petals, 1, "z^4+c"},
                           {"0.5667,0", InsideKind::shrinking, 1, "z^2+c-0.5prev"},
                           {"0,0", InsideKind::cycles, 9, "z+z(1-z^9)/9"},
                           {"0,0", InsideKind::cycles, 2, "newton(z^3-2z+2)"}}) {
        const InsideOf inside(c, formula);
        EXPECT_EQ(inside.rule().kind, kind) << c << formula;
        EXPECT_EQ(inside.rule().basins, basins) << c << formula;
    }
}

TEST(Inside, OfTheRabbitEachStepIsOneNearerAndInTheNextBasin) {
    InsideOf rabbit("-0.123,0.745");
    std::set<int> basins;
    int nearer = 0;
    rabbit.each_step([&](Place here, Place next) {
        basins.insert(here.basin);
        EXPECT_EQ((next.basin + 1) % 3, here.basin % 3);
        // An orbit's first point is not looked at, so one that starts on the goal waits a lap.
        nearer += std::abs(3 * (here.level - next.level) - 1) < 1e-3 ? 1 : 0;
    });
    EXPECT_EQ(basins, (std::set{1, 2, 3}));
    EXPECT_GE(nearer, 38);
}

TEST(Inside, ArrivalTimeHasNoSeams) {
    for (const char* c : {"-0.123,0.745", "0.2,0.3", "-1,0"}) {
        InsideOf inside(c);
        double least = HUGE_VAL;
        double most = 0;
        double last = inside.at({0.02, 0.01}).value().level;
        for (int i = 0; i < 1000; ++i) {
            const double level = inside.at({0.02 + i * 2.5e-4, 0.01}).value().level;
            ASSERT_NEAR(level, std::exchange(last, level), 0.03) << c << i;
            least = std::min(least, level);
            most = std::max(most, level);
        }
        EXPECT_GT(most - least, 0.5) << c;
    }
}

TEST(Inside, RingsAndPetalsAreCurvesThatOrbitsStayOn) {
    for (const char* c :
         {"-0.390540870218,0.586787907347", "0.25,0", "-0.75,0", "-0.125,0.649519"}) {
        std::set<int> rings;
        InsideOf(c).each_step([&](Place here, Place next) {
            EXPECT_NEAR(here.level, next.level, 0.02) << c;
            rings.insert(static_cast<int>(here.level));
        });
        EXPECT_GE(rings.size(), 4) << c;
    }
}

// On a petal's axis, z + zⁿ keeps the direction of z and shrinks it.
TEST(Inside, EachPetalOfAFlowerIsABasinWithItsOwnCurves) {
    for (const int petals : {2, 3, 4}) {
        InsideOf flower("0,0", ("z+z^" + std::to_string(petals + 1)).c_str());
        std::set<int> basins;
        for (int petal = 0; petal < petals; ++petal) {
            const auto at = [&](double radius, double aside) {
                const double angle = std::numbers::pi * (2 * petal + 1 + aside) / petals;
                return flower.at({radius * std::cos(angle), radius * std::sin(angle)}).value();
            };
            basins.insert(at(0.5, 0).basin);
            EXPECT_LT(at(0.5, 0).level, 0.1) << petals;
            EXPECT_GT(at(0.5, 0.4).level, 1) << petals;
            EXPECT_NEAR(at(0.5, 0.4).level, at(0.5, -0.4).level, 0.1) << petals;
            // This one has not come round to the axis by the iteration limit.
            EXPECT_EQ(at(0.003, 0.8).basin, at(0.5, 0).basin) << petals;
        }
        EXPECT_EQ(basins.size(), petals);
        EXPECT_FALSE(basins.contains(0));
    }
}

// The centre of the last copy of that period on the Mandelbrot set's spike. Its cycle is far too
// small for a double's c to have, and its Julia set has a round disc at 0.
DecimalPoint last_copy(int period) {
    const long bits = 10L * period;
    BigFloat c = BigFloat(-2, bits) + BigFloat(14.8044 * std::pow(4, -period), bits);
    for (int round = 0; round < 12; ++round) {
        BigFloat z(0, bits);
        BigFloat slope(0, bits);
        for (int i = 0; i < period; ++i) {
            slope = (z + z) * slope + BigFloat(1);
            z = z * z + c;
        }
        c = c - z / slope;
    }
    return {c.to_decimal(2 * period + 10), {}};
}

// How many inside pixels have another level or basin in `tested` than in `trusted`.
int unlike_inside(const Scene& scene, Precision tested, Precision trusted) {
    const auto in = [&](Precision precision) {
        return reference(plan_job(scene, {12, 8}, precision, true), scene.colouring.channels());
    };
    const Surface guess = in(tested);
    const Surface truth = in(trusted);
    int inside = 0;
    int unlike = 0;
    for (std::size_t i = 0; i < truth.size().area(); ++i) {
        if (truth.counts()[i] < scene.max_iter || guess.counts()[i] < scene.max_iter) continue;
        ++inside;
        const float level = truth.plane<float>(Channel::pattern)[i];
        const bool alike = std::abs(guess.plane<float>(Channel::pattern)[i] - level) < 0.05 &&
                           guess.plane<std::uint16_t>(Channel::inner_basin)[i] ==
                               truth.plane<std::uint16_t>(Channel::inner_basin)[i];
        unlike += alike ? 0 : 1;
    }
    EXPECT_GT(inside, 10);
    return unlike;
}

// Double skips nothing, and has all the digits that a view well within the set needs.
TEST(Inside, IsTheSameWhereDeepOrbitsSkip) {
    using Flags = std::vector<std::pair<std::string, std::string>>;
    for (const Flags& flags :
         {Flags{{"c", "-0.12,0.77"}, {"center", "0.1,0.1"}},
          {{"c", "0.24,0.01"}, {"center", "-0.2,0.6"}},
          {{"c", "-0.390540870218400,-0.586787907346969"}, {"center", "0.1,0.2"}},
          {{"c", "-0.75"}, {"center", "0.3,0.1"}},
          {{"formula", "z^3+c"}, {"c", "0.1,0.6"}, {"center", "0.2,0.1"}},
          {{"plane", "parameter"}, {"center", "-0.6,0.2"}},
          {{"plane", "parameter"}, {"center", "-0.15,0.78"}}}) {
        for (const char* span : {"1e-10", "1e-20", "1e-200"}) {
            Scene scene = scene_of({{"span", span}, {"inside", "auto"}, {"max-iter", "3000"}});
            for (const auto& [flag, value] : flags) scene_field(flag).set(scene, value);
            for (const Precision deep : {Precision::deep, Precision::deep_float}) {
                EXPECT_EQ(unlike_inside(scene, deep, Precision::float64), 0)
                    << flags.back().second << " at " << span << " in " << name_of(deep);
            }
        }
    }
}

TEST(Inside, IsTheSameInDeepFloatAtTheEdgeAndBelowTheRangeOfFloat) {
    EXPECT_LE(unlike_inside(preset_named("burrow").document.scene, Precision::deep_float,
                            Precision::float64),
              1);
    for (const auto& [period, span] : {std::pair{30, "1e-17"}, {90, "8e-54"}}) {
        Scene scene = scene_of({{"span", span}, {"inside", "auto"}, {"max-iter", "4000"}});
        scene.c = last_copy(period);
        EXPECT_EQ(unlike_inside(scene, Precision::deep_float, Precision::deep), 0) << period;
    }
}

TEST(Inside, OfASmallCopyHasRingsToo) {
    constexpr int period = 30;
    Scene scene = scene_of({{"span", "1e-17"}, {"inside", "auto"}, {"max-iter", "2000"}});
    scene.c = last_copy(period);
    const Job job = plan_job(scene, {41, 1}, Precision::deep, true);
    const Surface result = reference(job.every_sample(scene.view, 41).part({820, 20, {20, 1}}),
                                     scene.colouring.channels());
    EXPECT_EQ(job.rules.inside.basins, period);

    // From the edge to the middle, orbits arrive ever sooner.
    std::vector<float> levels;
    for (std::size_t i = 0; i < 20; ++i) {
        if (result.counts()[i] == job.max_iter)
            levels.push_back(result.plane<float>(Channel::pattern)[i]);
    }
    ASSERT_GE(levels.size(), 8);
    EXPECT_TRUE(std::ranges::is_sorted(levels, std::greater()));
    EXPECT_GT(levels.front(), levels.back() + 2);
}

}  // namespace

}  // namespace juliascope::test
