// The promise: no back end, kernel, launch shape, tiling or shortcut changes a count.
#include <thread>

#include "render/paint/painter.h"
#include "render/plan/planner.h"
#include "tests/backends/every_backend.h"
#include "tests/support/process.h"

namespace juliascope::test {
namespace {

TEST_P(EveryFastBackend, MatchesTheReferenceOnRandomScenesSizesAndShapes) {
    Random random(1);
    for (int round = 0; round < 150; ++round) {
        const Scene scene = random.scene();
        settings.threads = random.integer(1, 5);
        settings.launch.grid = random.chance(0.5) ? 0 : static_cast<int>(random.log_real(1, 5000));
        settings.launch.block.reset();
        if (random.chance(0.7)) settings.launch.block = random.size(32);
        const Size size = random.size(70);
        const Precision precision = random.precision();
        const Job job = make_job(scene, size, precision, random.chance(0.5));
        ASSERT_TRUE(matches_reference(job, random.chance(0.7))) << round << describe(scene);
    }
}

TEST_P(EveryFastBackend, MatchesTheReferenceOnExtremeSizes) {
    for (const Size size :
         {Size{1, 1}, Size{40'001, 1}, Size{1, 9001}, Size{17'000, 3}, Size{401, 299}}) {
        const Scene scene =
            scene_of({{"span", size.shorter() < 9 ? "0.0002" : "3"}, {"max-iter", "300"}});
        for (const Precision precision : {Precision::float32, Precision::float64}) {
            ASSERT_TRUE(matches_reference(make_job(scene, size, precision, true)));
        }
    }
}

TEST_P(EveryBackend, APartOrASampleHoldsPixelsOfTheWhole) {
    Random random(2);
    for (int round = 0; round < 40; ++round) {
        const Scene scene = random.scene();
        const Job whole = make_job(scene, {48, 36}, random.precision(), true);
        const Rect area{random.integer(0, 20), random.integer(0, 15), random.size(20)};
        const Job job = round % 2 == 0 ? whole.part(area)
                                       : make_job(scene, {16, 12}, whole.precision, true)
                                             .every_sample(scene.view, 3)
                                             .sampled({1 + round % 4, 3});
        const Surface all = reference(whole);
        const Surface some = compute(job);
        const std::uint32_t* count = some.counts().data();
        for (int j = 0; j < job.size().height; ++j) {
            for (int i = 0; i < job.size().width; ++i, ++count) {
                const int index =
                    (job.rect.y + j * job.stride.height) * 48 + job.rect.x + i * job.stride.width;
                ASSERT_EQ(*count, all.counts()[static_cast<std::size_t>(index)]) << describe(scene);
            }
        }
    }
}

TEST_P(EveryBackend, APreviewMarksPixelsPastItsBudgetAsNotEscaped) {
    Job job = make_job(scene_of({{"c", "-0.8,0.156"}}), {64, 40}, Precision::float32, true);
    const Surface full = reference(job);
    job.budget = 70;
    const Surface preview = compute(job);
    for (std::size_t i = 0; i < full.counts().size(); ++i) {
        ASSERT_EQ(preview.counts()[i], full.counts()[i] < 70 ? full.counts()[i] : job.max_iter);
    }
}

TEST_P(EveryFastBackend, ShortcutsChangeNothingOnHardValuesOfC) {
    constexpr std::array kinds{&Random::c_near_the_edge, &Random::c_with_a_long_period,
                               &Random::parabolic_c, &Random::c_near_two};
    Random random(3);
    int trapped = 0;
    int mirrored = 0;
    for (std::size_t round = 0; round < 240; ++round) {
        Scene scene;
        scene.c = (random.*kinds.at(round % kinds.size()))();
        scene.view.span = Decimal::shortest(random.log_real(0.01, 4.5));
        if (random.chance(0.3)) scene.view.center.re = Decimal::shortest(random.log_real(1e-12, 1));
        if (random.chance(0.3)) scene.view.rotation_deg = random.real(0, 360);
        scene.max_iter = static_cast<std::uint32_t>(
            random.chance(0.3) ? random.integer(1, 20) : random.integer(200, 12'000));
        scene.escape_radius = random.chance(0.6) ? 2 : 1000;
        const Size size = random.size(24);
        const Job job = make_job(scene, size, random.precision(), true);
        trapped += job.trap.exists() ? 1 : 0;
        mirrored += job.mirrored() ? 1 : 0;
        ASSERT_TRUE(matches_reference(job)) << round << describe(scene);
    }
    EXPECT_GT(trapped, 25);
    EXPECT_GT(mirrored, 100);
}

TEST_P(EveryFastBackend, TheHistogramIsThatOfTheReferenceCounts) {
    for (const Size size : {Size{1, 1}, Size{90, 70}, Size{700, 300}}) {
        Job job = make_job(scene_of({{"c", "-0.8,0.156"}, {"max-iter", "600"}}), size,
                           Precision::float32, true);
        job.lead_in = 3.5;
        const Surface result(size, counts_only, backend->memory().own_allocator);
        Progress progress;
        backend->compute(job, settings, result, progress);
        EXPECT_EQ(backend->painter().histogram(job, result),
                  histogram_of(histogram_job(job), reference(histogram_job(job))));
    }
}

TEST_P(EveryBackend, AJobThatIsCancelledBeforeItStartsClaimsNoRows) {
    const Scene scene = scene_of({{"c", "-1"}, {"span", "0.01"}, {"max-iter", "1e8"}});
    const Job job = make_job(scene, {2000, 2000}, Precision::float64, false);
    const Surface buffer(job.size(), counts_only);
    const std::atomic<bool> cancel{true};
    Progress progress(&cancel);
    backend->compute(job, settings, buffer, progress);
    EXPECT_EQ(progress.rows.load(), FinishedRows{});
}

// The top of the view lies outside the set, and the bottom would take years. The cancel comes when
// some rows are finished, so the job is surely under way.
TEST_P(EveryBackend, AJobThatIsCancelledOnTheWayEndsAndItsClaimedRowsAreRight) {
    const Scene scene = scene_of({{"c", "-1"},
                                  {"center", "0,1.2"},
                                  {"span", "2.048"},
                                  {"max-iter", "1e8"},
                                  {"escape-radius", "2"}});
    for (const Precision precision : {Precision::float64, Precision::deep}) {
        // A GPU finishes two million pixels at a time.
        const Size size =
            GetParam().backend == BackendChoice::cuda ? Size{2048, 2600} : Size{205, 260};
        const Job job = plan_job(scene, size, precision, false);
        Surface buffer(size, counts_only);
        buffer.poison();
        std::atomic<bool> cancel{false};
        Progress progress(&cancel);
        std::thread canceller([&] {
            EXPECT_TRUE(eventually([&] { return progress.rows.load().top > 0; }));
            cancel = true;
        });
        backend->compute(job, settings, buffer, progress);
        canceller.join();

        const int rows = progress.rows.load().top;
        ASSERT_GT(rows, 0);
        ASSERT_LT(rows, size.height * 3 / 4);
        const Surface truth = reference(job.part({0, 0, {size.width, rows}}), false);
        EXPECT_TRUE(
            std::ranges::equal(buffer.counts().first(truth.counts().size()), truth.counts()));
    }
}

}  // namespace
}  // namespace juliascope::test
