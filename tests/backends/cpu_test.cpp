// The CPU's quota, and timing by samples.
#include "render/compute/sampled_time.h"
#include "render/cpu/machine.h"
#include "tests/support/fake_gpu.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

TEST(CpuQuota, TheTightestEnclosingGroupCounts) {
    const Folder root;
    write_text(root / "proc/self/cgroup", "0::/class/student\n");
    write_text(root / "sys/fs/cgroup/class/student/cpu.max", "max 100000\n");
    EXPECT_EQ(cpu_quota(root.path().string()), std::nullopt);
    write_text(root / "sys/fs/cgroup/cpu.max", "800000 100000\n");
    write_text(root / "sys/fs/cgroup/class/cpu.max", "250000 100000\n");
    EXPECT_EQ(cpu_quota(root.path().string()), 3);
}

TEST(CpuQuota, VersionOneIsReadToo) {
    const Folder root;
    write_text(root / "proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
    write_text(root / "sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
    write_text(root / "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(cpu_quota(root.path().string()), std::nullopt);
    write_text(root / "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000\n");
    EXPECT_EQ(cpu_quota(root.path().string()), 1);
}

// Computes nothing, and reports a microsecond a pixel and the next of some delays.
class Delayed final : public FakeGpu<> {
public:
    explicit Delayed(std::vector<double> delays_ms) : delays_ms_(std::move(delays_ms)) {}

    Timing advance(const Surface& /*out*/, Progress& /*progress*/, double /*ms*/) override {
        return {1e-3 * static_cast<double>(task.job.size().area()) +
                delays_ms_[runs_++ % delays_ms_.size()]};
    }

private:
    std::vector<double> delays_ms_;
    std::size_t runs_ = 0;
};

TEST(SampledTime, AJobTooSlowForItsBudgetIsSampledWithinTheImage) {
    Delayed backend({0});
    const Job job = make_job({}, {4001, 3001}, Precision::float64, false);
    const Sample sample = time_a_sample(backend, job, {}, counts_only, 0, nullptr);
    EXPECT_DOUBLE_EQ(sample.share * 4001 * 3001, static_cast<double>(sample.job.size().area()));
    EXPECT_LT(sample.share, 0.001);
    EXPECT_LT(sample.job.rect.x + (sample.job.size().width - 1) * sample.job.stride.width, 4001);
    EXPECT_EQ(
        time_a_sample(backend, job.part({0, 0, {50, 50}}), {}, counts_only, 1e9, nullptr).share, 1);
}

TEST(SampledTime, TheWaitForThreadsIsNotScaledUp) {
    const Job job = make_job({}, {1000, 1000}, Precision::float64, false);
    for (const std::vector<double>& delays_ms :
         {std::vector{4.0}, {20.0}, {8.0, 0.0}, {0.0, 12.0, 3.0, 4.0, 8.0}, {1.0, 4.0, 4.0, 4.0}}) {
        Delayed backend(delays_ms);
        EXPECT_NEAR(time_a_sample(backend, job, {}, counts_only, 5, nullptr).whole_job_ms(), 1000,
                    400)
            << testing::PrintToString(delays_ms);
    }
}

}  // namespace
}  // namespace juliascope::test
