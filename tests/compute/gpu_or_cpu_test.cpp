// Who gets the work in double, among stand-ins that claim their times.
#include "app/devices/export_devices.h"
#include "tests/support/consumer_gpu.h"
#include "tests/support/scenes.h"
#include "tests/support/screen_memory.h"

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

class GpuOrCpuTest : public testing::Test {
protected:
    // The GPU is `gain` times as fast as the CPU in float.
    std::unique_ptr<Device> open(double gain) {
        return with_cpu_for_double(std::make_unique<ConsumerGpu<>>(cpu_ms_a_pixel / gain),
                                   std::make_unique<ClaimingCpu>(cpu_jobs), races);
    }
    bool goes_to_cpu(Device& device, Precision precision, Size size = {64, 48}) {
        const Job job = plan_job(scene, size, precision, true);
        const Surface out(size, scene.colouring.channels());
        Progress progress;
        const Timing timing = device.compute(job, settings, out, progress);
        EXPECT_TRUE(same_results(out, reference(job, out.channels())));
        return timing.left_to_cpu;
    }

    Scene scene = scene_of({{"max-iter", "50"}});
    ComputeSettings settings;
    int cpu_jobs = 0;
    std::shared_ptr<DoubleRaces> races = std::make_shared<DoubleRaces>();
};

TEST_F(GpuOrCpuTest, AFasterCpuGetsDoubleAndDeepButNothingInFloat) {
    const std::unique_ptr<Device> device = open(20);
    EXPECT_TRUE(goes_to_cpu(*device, Precision::float64));
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float32));
    EXPECT_TRUE(goes_to_cpu(*device, Precision::deep));
    EXPECT_FALSE(goes_to_cpu(*device, Precision::deep_float));
}

TEST_F(GpuOrCpuTest, ASlowerCpuGetsNothing) {
    EXPECT_FALSE(goes_to_cpu(*open(100), Precision::float64));
    EXPECT_GT(cpu_jobs, 0);
}

TEST_F(GpuOrCpuTest, OneRaceServesEveryDeviceUntilTheFormulaChanges) {
    goes_to_cpu(*open(20), Precision::float64);
    cpu_jobs = 0;
    EXPECT_TRUE(goes_to_cpu(*open(100), Precision::float64));
    EXPECT_EQ(cpu_jobs, 1);
    scene.formula.step = "z^3+c";
    EXPECT_FALSE(goes_to_cpu(*open(100), Precision::float64));
}

TEST_F(GpuOrCpuTest, ALitPictureHasARaceOfItsOwn) {
    const std::unique_ptr<Device> device = open(20);
    EXPECT_TRUE(goes_to_cpu(*device, Precision::float64));
    scene.colouring.lighting.strength = 1;
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float64));
}

TEST_F(GpuOrCpuTest, ARaceOnALightJobIsRunAgainAfterAHeavyOne) {
    const std::unique_ptr<Device> device = open(20);
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float64, {8, 8}));
    EXPECT_FALSE(goes_to_cpu(*device, Precision::float64));
    EXPECT_TRUE(goes_to_cpu(*device, Precision::float64));
}

TEST_F(GpuOrCpuTest, WhoNamesTheGpuOrALaunchGetsIt) {
    const std::unique_ptr<Device> device = open(20);
    ASSERT_TRUE(goes_to_cpu(*device, Precision::float64));
    std::array<ComputeSettings, 4> named;
    named[0].backend = BackendChoice::cuda;
    named[1].device = 0;
    named[2].names_a_launch = true;
    named[3].launch.block = {8, 8};
    for (const ComputeSettings& one : named) {
        settings = one;
        EXPECT_FALSE(goes_to_cpu(*device, Precision::float64));
    }
}

TEST_F(GpuOrCpuTest, TheCpusCountsReachTheGpusMemory) {
    const Job job = plan_job(scene, {64, 47}, Precision::float64, true);
    const Surface out(job.size(), counts_and_fractions, [](std::size_t bytes) {
        return std::make_shared<ScreenMemory>(bytes, Place::cuda);
    });
    Progress progress;
    EXPECT_TRUE(open(20)->compute(job, settings, out, progress).left_to_cpu);
    EXPECT_TRUE(same_results(read_back(out), reference(job)));
}

}  // namespace
}  // namespace juliascope::test
