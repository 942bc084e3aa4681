// Deep precision against the truth: pixels iterated one by one in full digits.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "app/gui/motion/dive.h"
#include "render/cpu/cpu_device.h"
#include "render/formats/presets.h"
#include "render/numbers/big_float.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/backends/every_backend.h"
#include "tests/support/process.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

TEST_P(EveryBackend, DeepCasesHaveTheirTrueCountsAndAgreeExactly) {
    int cases = 0;
    for (const auto& file : std::filesystem::directory_iterator(sample("deep"))) {
        const auto truth = nlohmann::json::parse(read_text(file));
        const auto point = [&](const char* key) {
            return truth[key][0].get<std::string>() + "," + truth[key][1].get<std::string>();
        };
        const Scene scene = scene_of({{"c", point("c")},
                                      {"center", point("center")},
                                      {"span", truth["span"]},
                                      {"max-iter", truth["max_iter"].dump()}});
        const Job job = Planner().plan(scene, {32, 24}, true).job;
        const Surface result = compute(job);
        if (GetParam().backend != BackendChoice::reference) {
            EXPECT_TRUE(same_results(result, reference(job))) << file;
        }
        int wrong = 0;
        for (std::size_t i = 0; i < 768; ++i)
            wrong += truth["counts"][i / 32][i % 32] != result.counts()[i] ? 1 : 0;
        EXPECT_LE(wrong, 4) << file;
        ++cases;
    }
    EXPECT_EQ(cases, 12);
}

TEST_P(EveryFastBackend, DeepMatchesTheReferenceOnRandomScenes) {
    Random random(12);
    for (int round = 0; round < 40; ++round) {
        Scene scene = random.scene();
        if (round % 2 == 0)
            scene.view = {point_on_set(scene.c, 60, random),
                          Decimal::shortest(random.log_real(1e-60, 1e-10))};
        for (const Precision precision : deep_precisions) {
            const Job job = plan_job(scene, random.size(30), precision, true);
            ASSERT_TRUE(matches_reference(
                round % 3 == 0 ? job.every_sample(scene.view, 2).sampled({2, 2}) : job))
                << name_of(precision) << describe(scene);
        }
    }
}

// Offsets change their kind of number near 1e-17 and 1e-18. Their squares leave double's range near
// 1e-154, and they do themselves near 1e-308.
TEST(Deep, IsTrueOnBothSidesOfEachChangeOfNumberType) {
    Random random(13);
    Tally tally;
    for (const long depth : {0, 6, 12, 15, 17, 18, 22, 24, 26, 28, 150, 158, 304, 312, 330}) {
        Scene scene = scene_of(
            {{"c", random.pick<std::string>({"-0.4,0.6", "0,1", "-0.123,0.745", "0.3,0.6"})},
             {"precision", "deep"},
             {"max-iter", "1600"}});
        scene.view = {point_on_set(scene.c, depth, random), Decimal(fmt::format("2e-{}", depth)),
                      random.real(0, 360)};
        tally.add(scene);
    }
    EXPECT_LE(tally.wrong * 100, tally.all);
}

TEST(Deep, IsTrueAroundZero) {
    Tally tally;
    for (const char* span : {"1e-9", "1e-13", "1e-80", "1e-170"}) {
        EXPECT_EQ(tally.add(scene_of({{"c", "i"}, {"span", span}, {"max-iter", "1200"}}), {10, 8}),
                  Precision::deep);
    }
    tally.add(scene_of({{"c", "-1"}, {"span", "1e-40"}, {"max-iter", "300"}}));
    EXPECT_LE(tally.wrong * 100, tally.all);
}

TEST(Deep, IsTrueWhenTheCentreEscapesAtOnce) {
    Tally tally;
    tally.add(
        scene_of({{"center", "3,0"}, {"span", "6"}, {"escape-radius", "2"}, {"precision", "deep"}}),
        {30, 20});
    tally.add(
        scene_of(
            {{"center", "2,0"}, {"span", "1e-12"}, {"escape-radius", "2"}, {"precision", "deep"}}),
        {8, 8});
    tally.add(scene_of({{"center", "5000,1"}, {"span", "1e-500"}}));
    EXPECT_EQ(tally.wrong, 0);
}

// c = i maps i to -1 + i, which has period 2. So i lies on the set, with no digits to write out.
TEST(Deep, ReachesASpanOfTenThousandDigits) {
    const Scene scene =
        scene_of({{"c", "i"}, {"center", "i"}, {"span", "1e-10000"}, {"auto-iter", "on"}});
    const Surface result = reference(Planner().plan(scene, {4, 4}, true).job);
    const double steps =
        10000 / (std::log10(32) / 4);  // The cycle's multiplier has the size sqrt(32).
    for (const std::uint32_t count : result.counts()) EXPECT_NEAR(count, steps + 15, 15);
}

TEST(Deep, ABorrowedPlanPreviewsANearbyView) {
    Scene scene = preset_named("deep-100").document.scene;
    const Job lender = Planner().plan(scene, {40, 30}, true).job;
    scene.view = rotated(zoomed(scene.view, 0.3, {0.2, -0.1}), 20);
    Job job = Planner().plan(scene, {40, 30}, true).job;
    const Surface exact = reference(job);
    ASSERT_TRUE(can_borrow(lender.deep->view, scene.view, Precision::deep));
    job.deep = borrow_plan(*lender.deep, scene.view, {40, 30});
    const Surface preview = reference(job);
    int same = 0;
    for (std::size_t i = 0; i < 1200; ++i) same += exact.counts()[i] == preview.counts()[i] ? 1 : 0;
    EXPECT_GT(same, 1100);
    EXPECT_FALSE(can_borrow(lender.deep->view, {}, Precision::deep));
}

// On the way, `auto` passes from float through double to deep, and the colours never jump.
TEST(Deep, ADiveStaysOnTheEdgeWithEachPrecisionInTurn) {
    for (const char* c : {"-0.4,0.6", "0,1", "-0.123,0.745"}) {
        Scene scene = scene_of({{"c", c}, {"auto-iter", "on"}, {"max-iter", "500"}});
        std::set<Precision> used;
        while (scene.view.span.magnitude() > -20) {
            const Job job = Planner().plan(scene, {48, 36}, true).job;
            used.insert(job.precision);
            EXPECT_NEAR(plan_job(scene, {48, 36}, Precision::deep, true).lead_in, job.lead_in,
                        0.5 + job.lead_in / 100);
            CpuDevice cpu;
            const std::optional<Offset> target = dive_target(job, render(cpu, job).counts(), {});
            ASSERT_TRUE(target) << describe(scene);
            scene.view = zoomed(panned(scene.view, *target), 0.2);
        }
        EXPECT_EQ(used.size(), 3);
    }
}

}  // namespace
}  // namespace juliascope::test
