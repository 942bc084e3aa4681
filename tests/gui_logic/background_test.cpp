// The window's background threads, with no window.
#include <gmock/gmock.h>

#include "app/gui/background/background_device.h"
#include "app/gui/background/background_planner.h"
#include "app/gui/background/baseline.h"
#include "render/base/error.h"
#include "render/cpu/scalar_device.h"
#include "render/formats/presets.h"
#include "render/scene/view.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"
#include "tests/support/screen_memory.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Worker, RunsOnlyTheLatestTaskAndCancelsTheOneBefore) {
    Shared<Words> ran;
    std::atomic<bool> started{false};
    std::atomic<bool> may_end{false};
    std::atomic<int> wakes{0};
    Worker worker([&] { ++wakes; });
    worker.replace([&](const std::atomic<bool>& cancel) {
        started = true;
        EXPECT_TRUE(eventually([&] { return cancel && may_end; }));
        throw Cancelled();
    });
    ASSERT_TRUE(eventually([&] { return started.load(); }));
    for (const char* name : {"dropped", "latest"}) {
        worker.replace([&, name](const std::atomic<bool>& cancel) {
            EXPECT_FALSE(cancel);
            ran.change([&](Words& names) { names.emplace_back(name); });
        });
    }
    may_end = true;
    ASSERT_TRUE(worker.wait(60'000));
    EXPECT_EQ(ran.get(), Words{"latest"});
    EXPECT_EQ(wakes, 1);
    EXPECT_EQ(worker.take_failure(), std::nullopt);
}

TEST(Worker, OutlivesATaskThatThrowsAndGivesTheCauseOnce) {
    Worker worker;
    worker.replace([](const std::atomic<bool>& /*cancel*/) { throw std::bad_alloc(); });
    ASSERT_TRUE(worker.wait(60'000));
    EXPECT_EQ(worker.take_failure(), "out of memory.");
    EXPECT_EQ(worker.take_failure(), std::nullopt);
}

TEST(BackgroundPlanner, KeepsUpWithAZoomAndEndsOnThePlanOfItsLastView) {
    BackgroundPlanner planner([] {});
    FrameRequest request(preset_named("deep-100").document.scene, {}, {40, 30});
    for (int frame = 0; frame < 30; ++frame) {
        request.scene.view = zoomed(request.scene.view, 0.9, {0.1, 0.2});
        planner.plan(request, true, true, frame % 2);
        if (frame == 20) planner.cancel();
    }
    std::optional<Plan> plan;
    ASSERT_TRUE(
        eventually([&] { return (plan = planner.plan(request, false, true, 50)).has_value(); }));
    EXPECT_TRUE(same_results(reference(plan.value().job),
                             reference(Planner().plan(request.scene, request.size, true).job)));
    request.scene.view = zoomed(request.scene.view, 0.5);
    EXPECT_TRUE(planner.stand_in(request));
}

// Takes the rows as the window does, while the other device is still at work on the rest.
Surface collect(BackgroundDevice& device, Size size) {
    const Surface on_screen(size, counts_and_fractions, allocate_screen_memory);
    for (Progress progress; progress.rows.load().top < size.height;)
        device.advance(on_screen, progress, 0.2);
    return read_back(on_screen);
}

TEST(BackgroundDevice, GivesTheLastOfManyJobsWhole) {
    BackgroundDevice device(std::make_unique<ScalarDevice>(), [] {});
    Random random(17);
    for (int round = 0; round < 40; ++round) {
        const Scene scene = random.scene();
        const Job job = make_job(scene, random.size(90), Precision::float64, true);
        device.start(job, {});
        if (round % 4 == 3) {
            ASSERT_TRUE(same_results(collect(device, job.size()), reference(job)));
        } else {
            Progress progress;
            device.advance({job.size(), counts_only, allocate_screen_memory}, progress, 0);
        }
    }
}

class PinningGpu final : public FakeGpu<> {
public:
    MemoryManager& memory() override { return memory_; }
    Timing advance(const Surface& out, Progress& progress, double ms) override {
        if (!std::dynamic_pointer_cast<Pinned>(out.memory())) throw GpuError("pageable");
        return FakeGpu::advance(out, progress, ms);
    }

private:
    struct Pinned final : HostMemory {
        using HostMemory::HostMemory;
    };

    MemoryManager memory_{allocate_on_host,
                          [](std::size_t bytes) { return std::make_shared<Pinned>(bytes); }};
};

TEST(BackgroundDevice, CopiesIntoPinnedMemoryAtEverySizeAndPassesOnAFailure) {
    BackgroundDevice device(std::make_unique<PinningGpu>(), [] {});
    for (const Size size : {Size{20, 10}, Size{60, 50}, Size{8, 8}}) {
        device.start(make_job({}, size, Precision::float32, true), {});
        EXPECT_NO_THROW(collect(device, size));
    }
    EXPECT_THROW(render(device, make_job({}, {8, 8}, Precision::float32, true)), GpuError);
}

FrameRequest small_request() {
    ComputeSettings settings;
    settings.threads = 1;
    return {{}, settings, {32, 24}};
}

TEST(Baseline, TimesEachRowAndGoesStaleWithTheView) {
    Baseline baseline([] {});
    FrameRequest request = small_request();
    const Job job = make_job(request.scene, request.size, Precision::float32, true);
    ASSERT_TRUE(eventually([&] {
        baseline.update(request, job, true);
        return !baseline.rows().back().stale;
    }));
    for (const Baseline::Row& row : baseline.rows()) EXPECT_GT(row.ms, 0);
    request.scene.max_iter = 5;
    baseline.update(request, job, false);
    EXPECT_TRUE(baseline.rows().front().stale);
}

TEST(Baseline, AFailureOnItsThreadComesOutAsAnError) {
    std::atomic<bool> thrown{false};
    Baseline baseline([&] {  // Its task calls this after each row.
        if (!thrown.exchange(true)) throw std::bad_alloc();
    });
    const FrameRequest request = small_request();
    const Job job = make_job(request.scene, request.size, Precision::float32, true);
    EXPECT_THAT(
        [&] {
            return eventually([&] {
                baseline.update(request, job, true);
                return false;
            });
        },
        ThrowsMessage<std::runtime_error>(HasSubstr("could not be timed: out of memory")));
}

}  // namespace
}  // namespace juliascope::test
