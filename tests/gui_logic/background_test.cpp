// The window's background threads, with no window.
#include <gmock/gmock.h>

#include "app/gui/background/background_planner.h"
#include "app/gui/background/background_renderer.h"
#include "app/gui/background/baseline.h"
#include "render/base/error.h"
#include "render/cpu/reference.h"
#include "render/formats/presets.h"
#include "render/scene/view.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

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
        planner.plan(request, frame % 2);
        if (frame == 20) planner.cancel();
    }
    std::optional<Plan> plan;
    ASSERT_TRUE(eventually([&] { return (plan = planner.plan(request, 50)).has_value(); }));
    EXPECT_TRUE(same_results(reference(plan.value().job),
                             reference(Planner().plan(request.scene, request.size, true).job)));
    request.scene.view = zoomed(request.scene.view, 0.5);
    EXPECT_TRUE(planner.stand_in(request));
}

// Fills in the rows as the window does, while the back end is still at work on the others.
CountBuffer collect(BackgroundRenderer& renderer, Size size) {
    CountBuffer copy(size, true);
    for (FinishedRows had; had.top < size.height;) {
        const FinishedRows rows = renderer.wait(0.2);
        if (rows.top == 0) continue;
        for (const RowRange fresh : rows_since(had, rows, size.height)) {
            const std::size_t first = Size{size.width, fresh.first}.area();
            const std::size_t count = Size{size.width, std::max(0, fresh.count)}.area();
            std::copy_n(renderer.pixels().counts + first, count, copy.pixels().counts + first);
            std::copy_n(renderer.pixels().fractions + first, count,
                        copy.pixels().fractions + first);
        }
        had = rows;
    }
    return copy;
}

TEST(BackgroundRenderer, GivesTheLastOfManyJobsWhole) {
    BackgroundRenderer renderer(std::make_unique<ReferenceBackend>(), [] {});
    Random random(17);
    for (int round = 0; round < 40; ++round) {
        const Scene scene = random.scene();
        const Job job = make_job(scene, random.size(90), Precision::float64, true);
        renderer.start(job, {});
        if (round % 4 != 3) continue;
        ASSERT_TRUE(same_results(collect(renderer, job.size()), reference(job)));
    }
}

class PinningGpu final : public FakeGpu {
public:
    std::shared_ptr<void> pin(std::span<std::byte> memory) override {
        pinned_ = memory;
        return {memory.data(), [this](void* /*memory*/) { pinned_ = {}; }};
    }
    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override {
        if (static_cast<void*>(out.counts) != pinned_.data() ||
            result_bytes(job.size(), true) > pinned_.size())
            throw GpuError("pageable");
        return ReferenceBackend().render(job, settings, out, progress);
    }

private:
    std::span<std::byte> pinned_;
};

TEST(BackgroundRenderer, CopiesIntoPinnedMemoryAtEverySize) {
    BackgroundRenderer renderer(std::make_unique<PinningGpu>(), [] {});
    for (const Size size : {Size{20, 10}, Size{60, 50}, Size{8, 8}}) {
        renderer.start(make_job({}, size, Precision::float32, true), {});
        EXPECT_NO_THROW(collect(renderer, size));
    }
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
