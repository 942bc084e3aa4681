// The iteration limit that the Planner chooses, against plain iteration with far higher limits.
#include "render/plan/limit.h"

#include <gmock/gmock.h>

#include <complex>

#include "render/cpu/cpu_device.h"
#include "render/dynamics/dynamics.h"
#include "render/plan/census.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

using Fields = std::map<std::string, std::string>;

// The share of a plan's pixels that show as inside, but escape within so many steps.
double share_wrongly_inside(const Scene& scene, Size size, std::uint32_t steps) {
    const Plan plan = Planner().plan(scene, size, true);
    EXPECT_TRUE(plan.raised_limit) << describe(scene);
    Scene further = scene;
    further.fix_limit(steps);
    CpuDevice cpu;
    const Surface truth = render(cpu, Planner().plan(further, size, true).job);
    const auto hidden = [&](std::uint32_t count) {
        return count >= plan.job.max_iter && count < steps;
    };
    return static_cast<double>(std::ranges::count_if(truth.counts(), hidden)) /
           static_cast<double>(size.area());
}

TEST(ChosenLimit, LeavesNoPointInsideWhereAllEscape) {
    for (const Fields& fields :
         std::vector<Fields>{{{"c", "0.250001"}},
                             {{"c", "0.2500000001"}},
                             {{"c", "-0.75,0.0001"}},
                             {{"c", "0,1"}, {"span", "1e-400"}},
                             {{"formula", "z^3+c"}, {"c", "0.384901"}},
                             {{"formula", "z^2+z+c"}, {"c", "1e-8"}},
                             {{"plane", "parameter"}, {"center", "0.250001"}, {"span", "1e-10"}},
                             {{"plane", "parameter"},
                              {"center", "-0.743643887037151,0.131825904205330"},
                              {"span", "1e-9"}}}) {
        const Scene scene = scene_of(fields);
        const Plan plan = Planner().plan(scene, {8, 6}, true);
        CpuDevice cpu;
        const Surface counts = render(cpu, plan.job);
        EXPECT_GT(std::ranges::max(counts.counts()), first_iteration_limit) << describe(scene);
        EXPECT_LT(std::ranges::max(counts.counts()), plan.job.max_iter) << describe(scene);
        EXPECT_TRUE(plan.warnings.empty());
    }
}

TEST(ChosenLimit, ReachesThroughAGateOfMillionsOfSteps) {
    const Scene scene =
        scene_of({{"c", "0.250000000001"}, {"span", "0.1"}, {"precision", "double"}});
    EXPECT_GT(Planner().plan(scene, {2, 1}, true).job.max_iter, 3'141'592);
}

TEST(ChosenLimit, HidesFewEscapingPointsBesideASolidPart) {
    Random random(29);
    for (int round = 0; round < 2; ++round) {
        const std::complex<double> turn = std::polar(1.0, random.real(0.3, 3));
        const std::complex<double> edge = turn / 2.0 - turn * turn / 4.0;
        Scene scene = scene_of({{"plane", "parameter"}, {"precision", "double"}});
        scene.view = {{Decimal::shortest(edge.real()), Decimal::shortest(edge.imag())},
                      Decimal::shortest(random.log_real(0.02, 0.1))};
        EXPECT_LE(share_wrongly_inside(scene, {80, 60}, 50'000), 3 * hidden_share_allowed)
            << describe(scene);
    }
}

TEST(ChosenLimit, StaysWhereTheFirstIsEnoughOrOneIsGiven) {
    for (const Fields& fields :
         std::vector<Fields>{{},
                             {{"c", "-0.123,0.745"}},
                             {{"c", "0.25"}},
                             {{"plane", "parameter"}},
                             {{"plane", "parameter"}, {"center", "-1"}, {"span", "1e-50"}},
                             {{"formula", "newton(z^3-1)"}},
                             {{"c", "0.250001"}, {"max-iter", "1000"}}}) {
        const Scene scene = scene_of(fields);
        EXPECT_EQ(Planner().plan(scene, {80, 60}, true).job.max_iter, 1000) << describe(scene);
    }
    EXPECT_EQ(Planner().plan(scene_of({{"max-iter", "7000+"}}), {8, 6}, true).job.max_iter, 7000);
}

TEST(ChosenLimit, TriesJustOneLimitWhereTheInsideIsSeenToSettle) {
    for (const Fields& fields : std::vector<Fields>{{{"c", "-1"}},
                                                    {{"formula", "z^3+c"}, {"c", "0.1,0.1"}},
                                                    {{"plane", "parameter"}, {"span", "0.1"}}}) {
        int trials = 0;
        const auto job_with_limit = [&](std::uint32_t limit) {
            ++trials;
            Scene scene = scene_of(fields);
            scene.fix_limit(limit);
            return plan_job(scene, {40, 30}, Precision::float64, true);
        };
        EXPECT_EQ(choose_limit(1000, 0, job_with_limit, nullptr).limit, 1000);
        EXPECT_EQ(trials, 1);
    }
}

TEST(ChosenLimit, IsRoundUpToTheHighestLimit) {
    EXPECT_EQ(round_limit_up(1e8), 100'000'000U);
    EXPECT_EQ(round_limit_up(1e8 + 1), 200'000'000U);
    EXPECT_EQ(round_limit_up(1.5e9), 2'000'000'000U);
    EXPECT_EQ(round_limit_up(2e9 + 1), 4'000'000'000U);
    EXPECT_EQ(round_limit_up(1e30), 4'000'000'000U);
}

TEST(ChosenLimit, PassesAHundredMillionOnlyForALongLeadIn) {
    EXPECT_EQ(highest_chosen_limit(0), 100'000'000U);
    EXPECT_EQ(highest_chosen_limit(6e6), 100'000'000U);
    EXPECT_EQ(highest_chosen_limit(5e7), 1'000'000'000U);
    EXPECT_EQ(highest_chosen_limit(3e9), 4'000'000'000U);

    // Every point of this view is soon trapped, whatever the limit.
    const auto highest_tried = [](std::uint32_t least, double lead_in) {
        const auto job_with_limit = [](std::uint32_t limit) {
            Scene scene = scene_of({{"c", "-1"}, {"span", "0.01"}});
            scene.fix_limit(limit);
            return make_job(scene, {4, 4}, Precision::float64, true);
        };
        const LimitChoice choice = choose_limit(least, lead_in, job_with_limit, nullptr);
        EXPECT_EQ(choice.limit, least);
        return choice.highest_tried;
    };
    EXPECT_EQ(highest_tried(50'000'000, 0), 100'000'000U);
    EXPECT_EQ(highest_tried(50'000'000, 2e7), 200'000'000U);
    EXPECT_EQ(highest_tried(2'000'000'000, 1e9), 4'000'000'000U);
}

// The channel between the two sides of this neck is a hundredth of the view's width.
TEST(Census, FindsAThinUprightChannelWhereverItLiesInTheView) {
    for (const char* re : {"-0.7500001", "-0.7500002", "-0.74999987", "-0.74999965"}) {
        const Scene scene = scene_of({{"plane", "parameter"},
                                      {"center", std::string(re) + ",0.0001"},
                                      {"span", "1e-6"},
                                      {"max-iter", "40000"}});
        const Census census(plan_job(scene, {1920, 1080}, Precision::float64, true), 256, nullptr);
        EXPECT_GT(census.share_hidden_by(1000), 0) << re;
    }
}

TEST(ChosenLimit, NeedsNoLongReferenceOrbitInsideASiegelDisc) {
    const auto follows = [](const char* c, const char* center) {
        const Scene scene = scene_of({{"c", c}, {"center", center}, {"span", "1e-20"}});
        return double_follows_whole_view(make_job(scene, {4, 3}, Precision::float64, false));
    };
    EXPECT_TRUE(follows("-0.390540870218400,-0.586787907346969", "-0.3,-0.3"));
    EXPECT_FALSE(follows("0,1", "0"));
    EXPECT_FALSE(follows("0.3", "0"));
}

TEST(Gate, TakesAboutAsLongAsTheoryGivesInAnyFormula) {
    const auto steps = [](const char* formula, Complex<double> c, double start = 0) {
        const Traits traits = traits_of(scene_of({{"formula", formula}}));
        Dynamics orbit(traits.program.get(), c, {});
        orbit.put(start);
        return steps_through_gate(orbit);
    };
    const auto about = [](double expected) {
        return testing::AllOf(testing::Ge(0.99 * expected), testing::Le(2.01 * expected));
    };
    EXPECT_THAT(steps("z^2+c", {0.25 + 1e-12, 0}), about(3.1416e6));
    EXPECT_THAT(steps("z^2+c", {-0.75, 1e-6}), about(3.1416e6));
    EXPECT_THAT(steps("tricorn", {0.25 + 1e-12, 0}), about(3.1416e6));
    EXPECT_THAT(steps("lambda", {1, 1e-6}, 0.5), about(6.2832e6));
    for (const double shut : {0.25, -0.75})
        EXPECT_THAT(steps("z^2+c", {shut, 0}), testing::AnyOf(0, testing::Gt(1e8)));
    EXPECT_EQ(steps("z^2+c", {-0.123, 0.745}), 0);
    EXPECT_EQ(steps("z^2+c", {0.3, 0}), 0);
}

TEST(ReferenceOrbit, EndsOnceItHasSettledInAnyPower) {
    for (const Fields& fields : std::vector<Fields>{{{"formula", "z^3+c"}, {"c", "0.1,0.1"}},
                                                    {{"formula", "z^12+c"}, {"c", "1e-30,1e-30"}},
                                                    {{"formula", "z^5+c"}, {"c", "0"}},
                                                    {{"formula", "z^4+c"}, {"c", "-1"}}}) {
        const Scene scene = scene_of(fields, scene_of({{"span", "1e-300"}, {"auto-iter", "on"}}));
        const auto plan = DeepPlanner().plan(scene, {4, 3}, nullptr);
        EXPECT_LT(plan->center->points.last(), 100) << describe(scene);
        EXPECT_LT(plan->zero->points.last(), 100) << describe(scene);
    }
}

TEST(ReferenceOrbit, DoesNotTakeAGateForACycle) {
    const Scene scene =
        scene_of({{"c", "0.2500000001"}, {"span", "1e-40"}, {"max-iter", "400000"}});
    const auto plan = DeepPlanner().plan(scene, {4, 3}, nullptr);
    EXPECT_NEAR(static_cast<double>(plan->zero->points.last()), 314'159, 20);
}

TEST(AutomaticPrecision, JudgesThePatternInsideTheSetToo) {
    const Scene plain =
        scene_of({{"c", "0.25"}, {"center", "0.5"}, {"span", "0.0003"}, {"max-iter", "5000"}});
    const auto chosen = [](const Scene& scene) {
        return Planner().plan(scene, {500, 400}, true).job.precision;
    };
    EXPECT_EQ(chosen(plain), Precision::float32);
    EXPECT_EQ(chosen(scene_of({{"inside", "auto"}}, plain)), Precision::float64);
    EXPECT_EQ(chosen(scene_of({{"inside", "auto"}, {"c", "-0.123,0.745"}})), Precision::float32);
}

}  // namespace
}  // namespace juliascope::test
