// The Engine as a library, and how it starts GPUs and shares work among them.
#include <thread>

#include "render/engine/engine.h"

#include <gmock/gmock.h>

#include <deque>

#include "tests/support/fake_gpu.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

// It has room for 1,000 bytes of results, and takes no formulas.
class SmallGpu final : public FakeGpu<> {
public:
    [[nodiscard]] std::string why_declines(const Job& job) const override {
        return job.program ? "it has no formulas." : "";
    }
    Timing advance(const Surface& out, Progress& progress, double ms) override {
        EXPECT_LE(out.size().area() * out.channels().bytes(), 1000);
        return FakeGpu::advance(out, progress, ms);
    }
    MemoryManager& memory() override { return memory_; }

private:
    struct SmallMemory final : MemoryManager {
        MemoryShare share(const ComputeSettings& /*settings*/) override { return {2000}; }
    };

    SmallMemory memory_;
};

class EngineTest : public testing::Test {
protected:
    Hardware hardware{Engine::open_cpu, [](int /*gpu*/) { return std::make_unique<SmallGpu>(); },
                      [] { return 4; }, 300};
    ComputeSettings settings;
    Scene scene = scene_of({{"max-iter", "40"}, {"precision", "double"}, {"center", "0.1,0.2"}});
};

TEST_F(EngineTest, ComputesWithinTheDevicesMemoryAndLeavesEachResultToTheCaller) {
    Engine engine(settings, hardware);
    std::vector<Engine::Result> results;
    for (const Size size : {Size{12, 9}, Size{9, 11}, Size{31, 23}})
        results.push_back(engine.compute(scene, size, counts_and_fractions));
    for (const auto& [surface, plan] : results)
        EXPECT_TRUE(same_results(surface, reference(plan.job)));
    EXPECT_TRUE(engine.report().on_gpu);
}

TEST_F(EngineTest, ALoopThatHoldsItsLastResultTakesTurnsBetweenTwoBlocks) {
    Engine engine(settings, hardware);
    std::vector<std::weak_ptr<Memory>> blocks;
    Surface held;
    for (int call = 0; call < 6; ++call) {
        held = engine.compute(scene, {12, 9}).surface;
        blocks.push_back(held.memory());
    }
    EXPECT_EQ(blocks[3].lock(), held.memory());
    ASSERT_FALSE(blocks[2].expired());
    EXPECT_EQ(blocks[2].lock(), blocks[4].lock());
    EXPECT_NE(blocks[4].lock(), held.memory());
}

// Its own memory has no block of over 4,096 bytes.
class CrampedGpu final : public FakeGpu<> {
public:
    MemoryManager& memory() override { return memory_; }

private:
    MemoryManager memory_{[](std::size_t bytes) {
        if (bytes > 4096) throw GpuError("out of memory.", true);
        return allocate_on_host(bytes);
    }};
};

TEST_F(EngineTest, AGpuWithNoRoomToKeepAResultSaysSoAndStaysInTheChain) {
    hardware.open_gpu = [](int /*gpu*/) { return std::make_unique<CrampedGpu>(); };
    Engine engine(settings, hardware);
    const auto refuses = testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("3 MiB"));
    EXPECT_THAT(
        [&] {
            engine.compute(scene, {1024, 768}, counts_only, nullptr, Place::cuda);
        },
        refuses);
    EXPECT_THAT([&] { engine.render(scene, {1024, 1024}, {}, nullptr, Place::cuda); }, refuses);

    const Engine::Result small = engine.compute(scene, {12, 9}, counts_only, nullptr, Place::cuda);
    EXPECT_TRUE(same_results(small.surface, reference(small.plan.job, counts_only)));
    EXPECT_EQ(small.surface.memory().use_count(), 1);
    EXPECT_TRUE(engine.chain().failures().empty());
}

TEST_F(EngineTest, RendersTheScalarDevicesColoursAndCanBeCancelled) {
    scene.colouring.base().source = Source::histogram;
    scene.samples = 2;
    Engine engine(settings, hardware);
    const std::atomic<bool> cancel{true};
    EXPECT_THROW(engine.render(scene, {12, 9}, {}, &cancel), Cancelled);
    const Surface colours = engine.render(scene, {12, 9}).surface;
    settings.backend = BackendChoice::reference;
    EXPECT_TRUE(std::ranges::equal(colours.colours(),
                                   Engine(settings).render(scene, {12, 9}).surface.colours()));
}

TEST_F(EngineTest, AnnouncesADeclinedJobUnlessTheBackEndWasNamedAndThenRefuses) {
    scene.formula.step = "z^3+c";
    Engine engine(settings, hardware);
    const auto [surface, plan] = engine.compute(scene, {8, 6}, counts_and_fractions);
    EXPECT_TRUE(same_results(surface, reference(plan.job)));
    EXPECT_EQ(engine.report().why_cpu, "it has no formulas.");
    EXPECT_TRUE(engine.chain().failures().empty());

    settings.backend = BackendChoice::cuda;
    engine.configure(settings, hardware);
    EXPECT_THAT(
        [&] {
            engine.compute(scene, {8, 6});
        },
        testing::ThrowsMessage<std::runtime_error>(
            testing::StrEq("cannot use --backend cuda: it has no formulas.")));
}

TEST_F(EngineTest, StartsEachGpuOnlyForWorkThatIsWorthItAndNeverOneThatHasFailed) {
    settings.threads = 3;
    Engine engine(settings, hardware);
    const auto gpus = [&] { return engine.chain().working().size() - 1; };
    EXPECT_FALSE(engine.expect(299));
    engine.add_gpus_if_worth_it(1e6, 1e6);
    EXPECT_EQ(gpus(), 0);
    EXPECT_EQ(engine.gpu_wait_ms(), 300);
    EXPECT_TRUE(engine.expect(301));
    engine.add_gpus_if_worth_it(299, 1e6);
    engine.add_gpus_if_worth_it(1e6, 599);
    EXPECT_EQ(gpus(), 1);
    engine.add_gpus_if_worth_it(301, 601);
    EXPECT_EQ(gpus(), 2);
    engine.add_gpus_if_worth_it(1e6, 1e6);
    EXPECT_EQ(gpus(), 3) << "one for each thread";

    for (int gpu = 0; gpu < 4; ++gpu) {
        const auto first = engine.chain().working().front();
        EXPECT_EQ(first->gpu, gpu);
        engine.chain().fail(*first, DeviceError("it broke."));
    }
    EXPECT_FALSE(engine.expect(1e9));
    EXPECT_EQ(gpus(), 0);
    EXPECT_EQ(engine.gpu_wait_ms(), std::nullopt);
}

// Simulates an export of 2,000 strips that are written in order, with 16 in flight. Each GPU does
// its strips one after another, and takes 300 ms to start. Gives the time, and each GPU's strips.
std::pair<double, std::map<int, int>> simulate_export(const std::vector<double>& strip_ms) {
    Links gpus;
    for (int gpu = 0; gpu < std::ssize(strip_ms); ++gpu)
        gpus.push_back(std::make_shared<Link>(Link{"", {}, gpu}));
    LoadBalancer balancer;
    std::map<int, int> strips;
    std::map<int, double> free_at_ms;
    std::multimap<double, const Link*> ends;
    std::deque<double> unwritten;
    double now_ms = 0;
    for (int begun = 0; begun < 2000 || !ends.empty();) {
        for (; begun < 2000 && unwritten.size() < 16; ++begun) {
            const Link* link = balancer.begin(gpus, now_ms);
            const int gpu = *link->gpu;
            free_at_ms[gpu] = std::max(free_at_ms[gpu], now_ms) + (strips[gpu]++ == 0 ? 300 : 0) +
                              strip_ms.at(static_cast<std::size_t>(gpu));
            ends.emplace(free_at_ms[gpu], link);
            unwritten.push_back(free_at_ms[gpu]);
        }
        now_ms = ends.begin()->first;
        balancer.finish(ends.begin()->second, now_ms);
        ends.erase(ends.begin());
        while (!unwritten.empty() && unwritten.front() <= now_ms) unwritten.pop_front();
    }
    return {now_ms, strips};
}

TEST(LoadBalancer, GivesEachGpuAShareThatFollowsItsSpeed) {
    const auto [ms, strips] = simulate_export({30, 10, 15});
    EXPECT_NEAR(strips.at(0), 2000 / 6.0, 50);
    EXPECT_NEAR(strips.at(1), 2000 / 2.0, 50);
    EXPECT_LT(ms, 1.15 * 2000 * 5);
}

TEST(LoadBalancer, LetsNoVerySlowGpuHoldTheFastOneUp) {
    const double alone_ms = simulate_export({10}).first;
    EXPECT_LT(simulate_export({10, 80}).first, alone_ms);
    EXPECT_LT(simulate_export({10, 400}).first, 1.2 * alone_ms);
}

TEST(EarlyStart, OpensTheGpuOnceAndShortensTheWaitButLeavesTheChainAlone) {
    int opened = 0;
    const auto open_gpu = [&](int /*gpu*/) {
        ++opened;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));  // Longer than the whole wait.
        return std::make_unique<FakeGpu<>>();
    };
    Engine engine({}, {Engine::open_cpu, open_gpu, [] { return 1; }, 1});
    EXPECT_FALSE(engine.expect(0.5));
    engine.start_cuda_early();
    engine.start_cuda_early();
    EXPECT_EQ(opened, 1);
    EXPECT_EQ(engine.usable_gpus(), 0);
    EXPECT_TRUE(engine.expect(0.5));
    EXPECT_EQ(engine.usable_gpus(), 1);
}

}  // namespace
}  // namespace juliascope::test
