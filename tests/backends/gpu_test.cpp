// What only the CUDA back end has: cut launches, occupancy and uncut timings.
#include <numeric>

#include "app/bench/scenes.h"
#include "cuda/gpu_probes.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/error.h"
#include "render/cpu/cpu_device.h"
#include "render/formats/presets.h"
#include "render/plan/planner.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

class OnGpu : public testing::Test {
protected:
    void SetUp() override {
        if (!gpu) GTEST_SKIP() << "no GPU";
    }

    // Returns the number of launches. The CPU back end is quicker than the reference, and is tested
    // against it elsewhere.
    int expect_exact(const Job& job, const LaunchSettings& launch) {
        ComputeSettings settings;
        settings.launch = launch;
        Surface result(job.size(), job.channels_for(counts_and_fractions));
        result.poison();
        Progress progress;
        const Timing timing = gpu->compute(job, settings, result, progress);
        CpuDevice cpu;
        EXPECT_TRUE(same_results(result, render(cpu, job))) << launch.kernel;
        return timing.launches;
    }

    std::unique_ptr<Gpu> gpu = gpu_if_any();
};

TEST_F(OnGpu, EveryKernelIsExactOnTheBenchmarkScenes) {
    for (const BenchScene& scene : bench_scenes()) {
        if (scene.scene.precision == Precision::deep) continue;
        SCOPED_TRACE(scene.name);
        for (const KernelInfo& kernel : all_kernels()) {
            if (!kernel.exact()) continue;
            for (const Precision precision : {Precision::float32, Precision::float64}) {
                expect_exact(make_job(scene.scene, {515, 389}, precision, true),
                             {std::string(kernel.name), {}, 0});
            }
        }
    }
}

TEST_F(OnGpu, AnOrdinaryFrameIsOneLaunch) {
    EXPECT_EQ(expect_exact(make_job({}, {1280, 720}, Precision::float32, true), {}), 1);
}

TEST_F(OnGpu, OneBlockOfOneThreadIsCutByArea) {
    const Job job = make_job({}, {131, 77}, Precision::float32, true);
    for (const char* kernel : {"grid-stride", "warp-tiles", "batched", "short-steps", "tuned"}) {
        EXPECT_GT(expect_exact(job, {kernel, Size{1, 1}, 1}), 1) << kernel;
    }
}

// Just past the cusp, orbits take about pi / sqrt(1e-13), or ten million, steps to escape.
TEST_F(OnGpu, SlowPixelsAreCutByIterationsAndResumed) {
    const Scene scene = scene_of({{"c", "0.2500000000001"}, {"max-iter", "1e8"}});
    for (const char* kernel : {"naive", "tuned"}) {
        EXPECT_GT(expect_exact(make_job(scene, {13, 9}, Precision::float64, true), {kernel, {}, 0}),
                  3);
    }
}

TEST_F(OnGpu, ResumingIsExactInAnyShapeWithAndWithoutShortcuts) {
    Random random(4);
    for (int round = 0; round < 12; ++round) {
        Scene scene = random.scene();
        scene.max_iter = 3'000'000;
        SCOPED_TRACE(describe(scene));
        const Size size = random.size(20);
        const Job job = make_job(scene, size, random.precision(), round % 2 == 0);
        expect_exact(
            job, {round % 3 == 0 ? "batched" : "tuned", Size{random.integer(8, 40), 9}, round % 4});
    }
}

TEST_F(OnGpu, DeepPixelsThatLastAreResumed) {
    Scene scene = scene_of({{"c", "0.2500000000001"}, {"max-iter", "2e7"}});
    EXPECT_GT(expect_exact(plan_job(scene, {13, 9}, Precision::deep, true), {}), 3);
    scene = preset_named("embedded").document.scene;
    scene.max_iter = 300'000;
    expect_exact(plan_job(scene, {96, 64}, Precision::deep, true), {});
}

TEST_F(OnGpu, ALargeDeepFrameIsCutIntoBands) {
    EXPECT_GT(expect_exact(
                  plan_job(bench_scene("deep-100").scene, {2001, 1101}, Precision::deep, true), {}),
              1);
}

TEST_F(OnGpu, OccupancyFollowsTheBlockAndALargeBlockIsExplained) {
    const auto fraction = [&](Size block) {
        return gpu->occupancy({"naive", block, 0}, Precision::float32, {512, 512}).fraction;
    };
    EXPECT_LT(fraction({32, 1}), fraction({256, 1}));
    EXPECT_LE(fraction({256, 1}), 1);
    EXPECT_THROW(fraction({64, 32}), InputError);
}

TEST_F(OnGpu, BothKindsOfMemoryGiveTheReferenceCounts) {
    const Job job = make_job({}, {200, 100}, Precision::float32, false);
    const Surface truth = reference(job);
    for (const Transfer transfer : {Transfer::explicit_copy, Transfer::managed}) {
        std::uint64_t sum = 0;
        open_probes(0)->time_round_trip(job, {}, transfer, sum);
        EXPECT_EQ(sum,
                  std::accumulate(truth.counts().begin(), truth.counts().end(), std::uint64_t{0}));
    }
}

}  // namespace
}  // namespace juliascope::test
