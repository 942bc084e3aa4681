// Cutting a job into launches, on a model of a GPU whose clock counts steps.
#include "cuda/launch/launch_scheduler.h"

#include "render/plan/planner.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

// It knows each pixel's count beforehand, and only keeps track of how far each orbit has come.
class ModelGpu final : public LaunchTarget {
public:
    ModelGpu(const Job& job, Pace pace) : job_(job), pace_(pace), truth_(reference(job, false)) {}

    // Until it measures again, the pace seems this many times slower than it is.
    double first_measure_error = 1;

    Pace pace(bool measure_again) override {
        if (measure_again) first_measure_error = 1;
        return {pace_.shape, pace_.step_ms * first_measure_error};
    }

    std::size_t capacity = SIZE_MAX;
    [[nodiscard]] std::size_t list_capacity() const override { return capacity; }

    double run(const Launch& launch, Pixels out) override {
        longest_ = 0;
        if (launch.kind == Launch::Kind::resume) {
            for (unsigned i = 0; i < launch.orbit_count; ++i)
                advance(current_.at(launch.first_orbit + i), launch.steps, out, true);
            const auto wave =
                static_cast<unsigned>(pace_.shape.concurrent_blocks() * pace_.shape.threads());
            return pace_.step_ms * longest_ * divide_up(launch.orbit_count, wave);
        }
        const Rect area = launch.area;
        for (int y = area.y; y < area.y + area.size.height; ++y) {
            for (int x = area.x; x < area.x + area.size.width; ++x) {
                const Orbit orbit{Size{job_.size().width, y}.area() + static_cast<std::size_t>(x),
                                  0};
                if (launch.kind == Launch::Kind::first) {
                    advance(orbit, launch.steps, out, job_.precision == Precision::deep);
                } else if (out.counts[orbit.pixel] == job_.max_iter) {
                    next_.push_back(orbit);
                }
            }
        }
        return pace_.step_ms * longest_ * pace_.shape.waves(area.size);
    }

    void open_next_list(std::size_t orbits) override {
        EXPECT_LE(orbits, capacity);
        next_.clear();
        room_ = orbits;
    }

    unsigned swap_lists() override {
        current_ = next_;
        current_.resize(std::min(room_, next_.size()));
        return static_cast<unsigned>(next_.size());
    }

    // Also checks that no row is ever claimed before its counts are final.
    Timing run_whole_job() {
        Surface result(job_.size(), counts_only);
        result.poison();
        LaunchScheduler cut(*this);
        for (cut.start(job_); !cut.done();) {
            cut.step(result.pixels());
            const auto claimed =
                result.counts().first(Size{job_.size().width, cut.rows().top}.area());
            EXPECT_TRUE(std::equal(claimed.begin(), claimed.end(), truth_.counts().begin()));
        }
        EXPECT_TRUE(same_results(result, truth_));
        return cut.timing();
    }

private:
    struct Orbit {
        std::size_t pixel;
        std::uint32_t count;
    };

    void advance(Orbit orbit, std::uint32_t steps, Pixels out, bool lists) {
        const std::uint32_t count = truth_.counts()[orbit.pixel];
        longest_ = std::max(longest_, std::min(steps, count - orbit.count));
        orbit.count += steps;
        const bool ended = count < orbit.count || orbit.count >= job_.max_iter;
        if (ended || !lists) out.counts[orbit.pixel] = ended ? count : job_.max_iter;
        if (!ended && lists) next_.push_back(orbit);
    }

    Job job_;
    Pace pace_;
    Surface truth_;
    std::vector<Orbit> current_;
    std::vector<Orbit> next_;
    std::size_t room_ = 0;
    std::uint32_t longest_ = 0;
};

// Most of its pixels take some 3000 steps.
Job slow_job(Size size, Precision precision) {
    return plan_job(scene_of({{"c", "0.250001"}, {"span", "2"}, {"max-iter", "5000"}}), size,
                    precision, false);
}

TEST(LaunchScheduler, AQuickJobIsOneLaunch) {
    for (const Precision precision : {Precision::float32, Precision::deep}) {
        ModelGpu gpu(slow_job({40, 30}, precision),
                     {{Layout::one_per_pixel, {256, 1}, 0, 100}, 1e-4});
        EXPECT_EQ(gpu.run_whole_job().launches, 1);
    }
}

TEST(LaunchScheduler, ASlowJobIsCutIntoShortLaunchesThatLeaveNothingOut) {
    Random random(16);
    for (int round = 0; round < 40; ++round) {
        const bool deep = round % 4 == 0;
        const LaunchShape shape{
            deep ? Layout::one_per_pixel : static_cast<Layout>(random.integer(0, 3)),
            {random.integer(8, 32), random.integer(4, 8)},
            random.pick<int>({0, 1, 3}),
            random.integer(1, 4)};
        const Size size{random.integer(20, 50), random.integer(15, 30)};
        ModelGpu gpu(slow_job(size, deep ? Precision::deep : Precision::float64),
                     {shape, random.log_real(0.01, 0.02)});
        const Timing timing = gpu.run_whole_job();
        EXPECT_GT(timing.compute_ms, Pace::target_ms) << round;
        EXPECT_LE(timing.longest_launch_ms, Pace::target_ms) << round;
    }
}

TEST(LaunchScheduler, OrbitsThatMayStopEarlyShareOneListOverManyFirstLaunches) {
    const Scene scene = scene_of({{"plane", "parameter"}, {"max-iter", "20000"}});
    const auto launches = [&](bool shortcuts) {
        ModelGpu gpu(plan_job(scene, {64, 48}, Precision::float64, shortcuts),
                     {{Layout::one_per_pixel, {32, 1}, 0, 8}, 1.3e-3});
        const Timing timing = gpu.run_whole_job();
        EXPECT_LE(timing.longest_launch_ms, Pace::target_ms);
        return timing.launches;
    };
    EXPECT_LT(launches(true), launches(false) / 2);
}

TEST(LaunchScheduler, ListsNoMoreOrbitsThanThereIsMemoryFor) {
    for (const Precision precision : {Precision::float64, Precision::deep}) {
        ModelGpu gpu(slow_job({40, 30}, precision),
                     {{Layout::one_per_pixel, {256, 1}, 0, 100}, 0.02});
        gpu.capacity = 100;
        EXPECT_GE(gpu.run_whole_job().launches, 15);
    }
}

TEST(LaunchScheduler, ASmallListDoesNotCutAJobWhoseOrbitsAllEndInTime) {
    ModelGpu gpu(slow_job({40, 30}, Precision::deep),
                 {{Layout::one_per_pixel, {256, 1}, 0, 100}, 1e-4});
    gpu.capacity = 100;
    EXPECT_EQ(gpu.run_whole_job().launches, 1);
}

// As when another thread of an export had the GPU during the measurement.
TEST(LaunchScheduler, APaceThatWasMeasuredFarTooSlowIsSoonPutRight) {
    for (const Precision precision : {Precision::float64, Precision::deep}) {
        ModelGpu gpu(slow_job({40, 30}, precision), {{Layout::one_per_pixel, {32, 1}, 0, 2}, 1e-4});
        gpu.first_measure_error = 1000;
        EXPECT_LT(gpu.run_whole_job().launches, 30);
    }
}

}  // namespace
}  // namespace juliascope::test
