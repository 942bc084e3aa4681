// Deep views of the parameter plane against the truth. hard_views_test.cpp has more.
#include <fmt/format.h>

#include <set>

#include "render/orbit/perturbed_loop.h"
#include "render/scene/view.h"
#include "tests/backends/every_backend.h"
#include "tests/support/formula_truth.h"
#include "tests/support/hard_views.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

Scene map_view(const std::map<std::string, std::string>& fields) {
    return scene_of(fields, scene_of({{"plane", "parameter"}, {"max-iter", "3000"}}));
}

// On both sides of each change of number, and of the end of double's exponents.
TEST(DeepMap, IsTrueAtEveryDepthAndPower) {
    Random random(51);
    Tally tally;
    for (const int depth : {0, 3, 12, 16, 24, 26, 50, 160, 320}) {
        for (const int n : {2, depth > 100 ? 3 : random.integer(3, 9)}) {
            Scene scene = beside_a_misiurewicz_point(random, n, depth);
            scene.precision = depth < 16 ? Precision::deep : Precision::automatic;
            EXPECT_EQ(tally.add(scene, {5, 4}, n), Precision::deep);
        }
    }
    EXPECT_LE(tally.wrong * 100, tally.all);
}

// The orbit of -2 lies on the circle of radius 2, and the middle pixel is that very point.
TEST(DeepMap, IsTrueAtTheTipOfTheNeedleWithAnyEscapeRadiusAndEitherStart) {
    Tally tally;
    for (const char* radius : {"2", "1000", "1e9"}) {
        for (const char* span : {"1e-3", "1e-14", "1e-90"}) {
            for (const char* start : {"0", "c"}) {
                tally.add(map_view({{"center", "-2"},
                                    {"span", span},
                                    {"rotate", "20"},
                                    {"escape-radius", radius},
                                    {"start", start},
                                    {"max-iter", "400"},
                                    {"precision", "deep"}}));
            }
        }
    }
    EXPECT_EQ(tally.wrong, 0);
}

TEST(DeepMap, IsTrueForTheHighestPowerAndTheLowestLimits) {
    Tally tally;
    tally.add(map_view({{"formula", "z^64+c"},
                        {"center", "-2^(1/63)"},
                        {"span", "1e-20"},
                        {"rotate", "20"},
                        {"max-iter", "40"},
                        {"escape-radius", "1e9"}}),
              {4, 4}, 64);
    for (const char* limit : {"1", "2", "3", "40"}) {
        for (const char* center : {"0", "-1", "5", "2000", "0.26"}) {
            tally.add(map_view(
                {{"center", center}, {"span", "0.3"}, {"max-iter", limit}, {"precision", "deep"}}));
        }
    }
    EXPECT_EQ(tally.wrong, 0);
}

// Beside i, a zoom by the multiplier 4 + 4i of its cycle adds that cycle's two steps to every
// count.
TEST(DeepMap, IsTheSameAtASpanOfTenThousandDigits) {
    constexpr int laps = 13'000;
    const Scene deepest = map_view({{"center", "i"}, {"span", "1e-10000"}, {"auto-iter", "on"}});
    Scene wider = deepest;
    wider.view.span = (BigFloat(deepest.view.span) * BigFloat::exp2(2.5 * laps)).to_decimal(30);
    const Size size{6, 4};
    const Surface result = reference(Planner().plan(deepest, size, true).job);
    std::vector<std::uint32_t> expected = true_counts(wider, size);
    for (std::uint32_t& count : expected) count += 2 * laps;
    EXPECT_TRUE(std::ranges::equal(result.counts(), expected));
    EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 2);
}

TEST(DeepMap, TheHostTakesNearlyAllOfTheFirstStretch) {
    const Job job =
        plan_job(map_view({{"center", "i"}, {"span", "1e-100"}}), {40, 30}, Precision::deep, true);
    EXPECT_LT(std::ranges::min(reference(job).counts()) - job.deep->first_count, 30);
}

// Each of these pixels would take 4·10⁹ steps, if it did not notice that it repeats.
TEST(DeepMap, TheInsideEndsOnceItRepeats) {
    const Scene scene = map_view({{"center", "-1.7548"}, {"span", "1e-3"}, {"max-iter", "4e9"}});
    const Job job = plan_job(scene, {3, 3}, Precision::deep, true);
    EXPECT_LT(job.deep->center->points.last(), 1000);
    const Surface out(job.size(), counts_only);
    const PerturbedLoop<double, Family::map> loop{
        {make_perturbed_setup<double>(job, {0, 0, job.size()}, out.pixels())}};
    auto orbit = loop.start(0, 0);
    EXPECT_TRUE(loop.advance(orbit, 5000));
    EXPECT_EQ(out.counts()[0], max_iteration_limit);
}

TEST(DeepMap, ABorrowedOrbitGivesNearlyTheSameCounts) {
    Random random(52);
    const Scene lender = beside_a_misiurewicz_point(random, 2, 60);
    Scene scene = lender;
    scene.view = zoomed(panned(lender.view, {3, 1}), 0.01);
    const Size size{30, 20};
    const Job own = plan_job(scene, size, Precision::deep, true);
    Job borrowed = own;
    borrowed.deep =
        borrow_plan(*plan_job(lender, size, Precision::deep, true).deep, scene.view, size);
    const Surface got = reference(borrowed);
    const Surface expected = reference(own);
    int differing = 0;
    for (std::size_t i = 0; i < size.area(); ++i)
        differing += got.counts()[i] != expected.counts()[i] ? 1 : 0;
    EXPECT_LE(differing, 3);
}

TEST(DeepMap, OtherStartsAndProjectionsHaveTheirTrueCounts) {
    for (const auto& [flag, text] : {std::pair{"start", "sqrt(-2c)"}, {"projection", "1/z"}}) {
        FormulaTally tally;
        tally.add(map_view({{"center", "i"}, {"span", "1e-30"}, {"max-iter", "300"}, {flag, text}}),
                  {6, 4});
        EXPECT_EQ(std::pair(tally.wrong, tally.all), std::pair(0, 24)) << flag;
    }
}

TEST_P(EveryFastBackend, TheDeepMapMatchesTheReference) {
    Random random(53);
    for (int round = 0; round < 12; ++round) {
        Scene scene = round % 3 == 0 ? copy_on_the_map(random)
                                     : beside_a_misiurewicz_point(random, round % 3 == 1 ? 2 : 5,
                                                                  random.integer(0, 60));
        scene.escape_radius = random.pick<double>({2, 1000});
        for (const Precision precision : deep_precisions) {
            ASSERT_TRUE(matches_reference(plan_job(scene, random.size(13), precision, true)))
                << name_of(precision) << describe(scene);
        }
    }
}

}  // namespace
}  // namespace juliascope::test
