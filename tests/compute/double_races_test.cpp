// Who gets the work in double, among stand-ins that claim their times.
#include "render/engine/device_chain.h"
#include "tests/support/consumer_gpu.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

constexpr double cpu_ms_a_pixel = 0.016;

class ClaimingCpu final : public FakeGpu<> {
public:
    explicit ClaimingCpu(int& jobs) : jobs_(jobs) {}

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        ++jobs_;
        FakeGpu::advance(out, progress, ms);
        const double slowness = out.channels().need_tracing() ? 10 : 1;
        return {slowness * cpu_ms_a_pixel * task.job.size().width * task.job.rows_to_compute()};
    }

private:
    int& jobs_;
};

class DoubleRacesTest : public testing::Test {
protected:
    // The GPU is `gain` times as fast as the CPU in float.
    std::unique_ptr<ChainedDevice> open(double gain) {
        const auto open_gpu = [=] {
            return std::make_unique<ConsumerGpu<>>(cpu_ms_a_pixel / gain);
        };
        chain.reset({{"the GPU", open_gpu, 0, false, races}, {"the CPU", open_cpu}});
        return std::make_unique<ChainedDevice>(chain);
    }
    bool goes_to_cpu(ChainedDevice& device, Precision precision, Size size = {64, 48}) {
        const Job job = plan_job(scene, size, precision, true);
        const Surface out(size, scene.colouring.channels());
        Progress progress;
        device.run([&] {
            Device& taker = device.offer({job, out.channels(), settings});
            device.note_time(taker.compute(job, settings, out, progress).compute_ms);
        });
        EXPECT_TRUE(same_results(out, reference(job, out.channels())));
        return !device.link()->gpu;
    }

    Scene scene = scene_of({{"max-iter", "50"}});
    ComputeSettings settings;
    int cpu_jobs = 0;
    std::function<std::unique_ptr<Device>()> open_cpu = [this] {
        return std::make_unique<ClaimingCpu>(cpu_jobs);
    };
    std::shared_ptr<DoubleRaces> races = std::make_shared<DoubleRaces>(open_cpu, 1);
    DeviceChain chain;
};

TEST_F(DoubleRacesTest, AFasterCpuGetsDoubleAndDeepButNothingInFloat) {
    const auto device = open(20);
    EXPECT_TRUE(goes_to_cpu(*device, Precision::float64));
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float32));
    EXPECT_TRUE(goes_to_cpu(*device, Precision::deep));
    EXPECT_FALSE(goes_to_cpu(*device, Precision::deep_float));
}

TEST_F(DoubleRacesTest, ASlowerCpuGetsNothing) {
    EXPECT_FALSE(goes_to_cpu(*open(100), Precision::float64));
    EXPECT_GT(cpu_jobs, 0);
}

TEST_F(DoubleRacesTest, OneRaceServesEveryDeviceUntilTheFormulaChanges) {
    goes_to_cpu(*open(20), Precision::float64);
    cpu_jobs = 0;
    EXPECT_TRUE(goes_to_cpu(*open(100), Precision::float64));
    EXPECT_EQ(cpu_jobs, 1);
    scene.formula.step = "z^3+c";
    EXPECT_FALSE(goes_to_cpu(*open(100), Precision::float64));
}

TEST_F(DoubleRacesTest, ALitPictureHasARaceOfItsOwn) {
    const auto device = open(20);
    EXPECT_TRUE(goes_to_cpu(*device, Precision::float64));
    scene = scene_of({{"light", "1"}}, scene);
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float64));
}

TEST_F(DoubleRacesTest, ARaceOnALightJobIsRunAgainAfterAHeavyOne) {
    const auto device = open(20);
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float64, {8, 8}));
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float64));
    EXPECT_TRUE(goes_to_cpu(*device, Precision::float64));
}

TEST_F(DoubleRacesTest, WhoNamesTheGpuOrALaunchGetsIt) {
    const auto device = open(20);
    ASSERT_TRUE(goes_to_cpu(*device, Precision::float64));
    std::array<ComputeSettings, 4> named;
    named[0].backend = BackendChoice::cuda;
    named[1].devices = {0};
    named[2].insists_on_gpu = true;
    named[3].launch.block = {8, 8};
    for (const ComputeSettings& one : named) {
        settings = one;
        EXPECT_FALSE(goes_to_cpu(*device, Precision::float64));
    }
}

}  // namespace
}  // namespace juliascope::test
