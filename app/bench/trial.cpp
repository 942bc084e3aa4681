#include "app/bench/trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "cuda/launch/kernel_table.h"
#include "render/base/stopwatch.h"
#include "render/compute/sampled_time.h"
#include "render/cpu/machine.h"
#include "render/cpu/scalar_device.h"
#include "render/engine/engine.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

constexpr int least_runs = 3;
constexpr int most_runs = 15;

ComputeSettings truth_settings(const Rig& rig) {
    ComputeSettings settings;
    settings.launch.kernel = "naive";
    settings.threads = rig.settings.threads;
    return settings;
}

std::string label_of(const Measurement& row, const Job& job) {
    const ComputeSettings& entry = row.settings;
    if (entry.backend == BackendChoice::cuda) return is_deep(row.precision) ? "deep" : row.kernel();
    if (entry.backend == BackendChoice::reference)
        return scalar_is_interpreted(job) ? "interpreted, 1 thread" : "plain loop, 1 thread";
    return (is_deep(row.precision) ? "CPU, " : "SIMD, ") + threads_text(entry.threads);
}

}  // namespace

BenchScene fitted(BenchScene scene, Precision precision, const Rig& rig, double launch_ms) {
    const Job job = plan_job(scene.scene, scene.size, precision, true, rig.cancel);
    const auto overrun = [&](Device& device, const ComputeSettings& settings, double allowed_ms) {
        return time_a_sample(device, job, settings, counts_only, allowed_ms / 2, rig.cancel)
                   .whole_job_ms() /
               allowed_ms;
    };
    double excess = 0;
    if (rig.gpu == nullptr) {
        excess = overrun(*Engine::open_cpu(), truth_settings(rig), rig.budget_ms / 3);
    } else {
        const double allowed_ms = std::min(launch_ms, rig.budget_ms / 30);
        excess = overrun(*rig.gpu, truth_settings(rig), allowed_ms);
        if (rig.settings.launch.block || rig.settings.launch.grid > 0) {
            ComputeSettings shaped = rig.settings;
            shaped.launch.kernel = "grid-stride";
            excess = std::max(excess, overrun(*rig.gpu, shaped, allowed_ms));
        }
    }
    while (excess > 1 && scene.size.shorter() >= 16) {
        excess /= 4;
        scene.size = {scene.size.width / 2, scene.size.height / 2};
    }
    return scene;
}

double differing_share(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < a.size(); ++i) differing += a[i] != b[i] ? 1 : 0;
    return static_cast<double>(differing) / static_cast<double>(a.size());
}

struct Trial::Runner {
    Measurement row;
    std::function<double()> time_once;
    std::function<double()> time_with_fractions{};  // Only for the tuned kernel.
    std::vector<double> times_ms{};
    std::vector<double> with_fractions_ms{};

    void time_again() {
        times_ms.push_back(time_once());
        if (time_with_fractions) with_fractions_ms.push_back(time_with_fractions());
    }
};

Trial::Trial(BenchScene scene, Precision precision, Rig rig)
    : scene_(std::move(scene)),
      precision_(precision),
      rig_(std::move(rig)),
      job_(plan_job(scene_.scene, scene_.size, precision, true, rig_.cancel)),
      truth_(scene_.size, counts_only) {
    const ProfileRange range("true counts: " + scene_.name);
    const std::unique_ptr<Device> cpu = Engine::open_cpu();
    Device& device = rig_.gpu != nullptr ? *rig_.gpu : *cpu;
    Progress progress(rig_.cancel);
    truth_.poison();
    device.compute(job(true), truth_settings(rig_), truth_, progress);
    throw_if_cancelled(rig_.cancel);
    iterations_ = std::accumulate(counts().begin(), counts().end(), std::uint64_t{0});

    ComputeSettings reference;
    reference.backend = BackendChoice::reference;
    reference.shortcuts = false;
    static_cast<void>(cpu_runner(reference, rig_.budget_ms / 50));
}

double Trial::preparation_ms() const {
    std::vector<double> times_ms;
    for (int run = 0; run < least_runs; ++run) {
        const Stopwatch stopwatch;
        plan_job(scene_.scene, scene_.size, precision_, true, rig_.cancel);
        times_ms.push_back(stopwatch.elapsed_ms());
    }
    return spread_of(times_ms).median_ms;
}

double Trial::scene_to_counts_ms() const {
    Surface result(scene_.size, counts_only);
    result.poison();
    std::vector<double> times_ms;
    for (int run = 0; run < 5; ++run) {
        const Stopwatch stopwatch;
        Progress progress;
        rig_.gpu->compute(plan_job(scene_.scene, scene_.size, precision_, true), {}, result,
                          progress);
        times_ms.push_back(stopwatch.elapsed_ms());
    }
    confirm(job_, result, "a new plan");
    return spread_of(times_ms).median_ms;
}

Measurement Trial::row_for(const ComputeSettings& entry) const {
    Measurement row;
    row.scene = scene_.name;
    if (job_.program) row.formula = scene_.scene.formula.step;
    row.size = scene_.size;
    row.max_iter = job_.max_iter;
    row.precision = precision_;
    row.iterations = iterations_;
    row.settings = entry;
    if (row.on_gpu() && is_deep(precision_)) {
        row.settings.launch = {};
    } else if (row.on_gpu()) {
        const Occupancy occupancy = rig_.gpu->occupancy_for(job_for(entry), entry.launch);
        row.occupancy = occupancy.fraction;
        row.settings.launch.block = block_of(entry.launch);
        row.settings.launch.grid = occupancy.blocks;
    } else {
        row.settings.threads =
            entry.backend == BackendChoice::cpu ? thread_count(entry.threads) : 1;
    }
    row.label = label_of(row, job_);
    return row;
}

Job Trial::job_for(const ComputeSettings& entry) const {
    Job own = job(entry.shortcuts);
    if (entry.launch.kernel == hand_written_cubic) own.program = nullptr;
    return own;
}

Trial::Runner Trial::gpu_runner(const ComputeSettings& entry, Surface& scratch) const {
    const Job whole = job_for(entry);
    const auto timer = [&](Channels channels) {
        return [probes = rig_.probes, whole, launch = entry.launch, channels] {
            const ProfileRange range(launch.kernel);
            return probes->time_kernel(whole, launch, channels, nullptr);
        };
    };
    Runner runner{row_for(entry), timer(counts_only)};
    if (runner.row.kernel() == LaunchSettings().kernel && !whole.program) {
        rig_.probes->time_kernel(whole, entry.launch, counts_and_fractions, &scratch);
        confirm(whole, scratch, "kernel " + runner.row.label + " with fractions");
        runner.time_with_fractions = timer(counts_and_fractions);
    }
    rig_.probes->time_kernel(whole, entry.launch, counts_only, &scratch);
    if (kernel_of(entry.launch).exact() || entry.launch.kernel == hand_written_cubic) {
        confirm(whole, scratch, "kernel " + runner.row.label);
    } else {
        runner.row.differs_from_exact = differing_share(scratch.counts(), counts());
        runner.row.iterations =
            std::accumulate(scratch.counts().begin(), scratch.counts().end(), std::uint64_t{0});
    }
    return runner;
}

Trial::Runner Trial::cpu_runner(const ComputeSettings& entry, double sample_ms) const {
    const std::shared_ptr<Device> device = Engine::open_cpu(entry.backend);
    const Sample sample =
        time_a_sample(*device, job(entry.shortcuts), entry, counts_only, sample_ms, rig_.cancel);
    const auto buffer = std::make_shared<Surface>(sample.job.size(), counts_only);
    Runner runner{row_for(entry), [=, cancel = rig_.cancel] {
                      Progress progress(cancel);
                      return device->compute(sample.job, entry, *buffer, progress).compute_ms /
                             sample.share;
                  }};
    runner.row.sample_share = sample.share;
    buffer->poison();
    runner.time_once();
    throw_if_cancelled(rig_.cancel);
    confirm(sample.job, *buffer, runner.row.label);
    return runner;
}

std::vector<Measurement> Trial::run(std::span<const ComputeSettings> entries) const {
    const auto on_gpu = [](const ComputeSettings& entry) {
        return entry.backend == BackendChoice::cuda;
    };
    const auto cpu_entries = std::count_if(entries.begin(), entries.end(), std::not_fn(on_gpu));
    Surface scratch;
    std::vector<Runner> runners;
    for (const ComputeSettings& entry : entries) {
        throw_if_cancelled(rig_.cancel);
        // Finding a sample's size and checking it take about three runs' time.
        runners.push_back(on_gpu(entry) ? gpu_runner(entry, scratch)
                                        : cpu_runner(entry, rig_.budget_ms / 14 /
                                                                static_cast<double>(cpu_entries)));
    }

    // The GPU's entries go together, or it would cool off while it waited for the CPU's.
    for (const bool gpu_turn : {true, false}) {
        const Stopwatch stopwatch;
        for (int run = 0; run < most_runs; ++run) {
            if (run >= least_runs && stopwatch.elapsed_ms() > rig_.budget_ms / 3) break;
            for (Runner& runner : runners) {
                if (runner.row.on_gpu() == gpu_turn) runner.time_again();
                throw_if_cancelled(rig_.cancel);
            }
        }
    }

    std::vector<Measurement> rows;
    for (Runner& runner : runners) {
        runner.row.time = spread_of(runner.times_ms);
        if (runner.time_with_fractions)
            runner.row.with_fractions_ms = spread_of(runner.with_fractions_ms).median_ms;
        rows.push_back(runner.row);
    }
    return rows;
}

void Trial::confirm(const Job& part, const Surface& result, const std::string& who) const {
    const std::uint32_t* got = result.counts().data();
    for (int j = 0; j < part.size().height; ++j) {
        const int y = part.rect.y + j * part.stride.height;
        const std::uint32_t* row = &counts()[Size{scene_.size.width, y}.area()];
        for (int i = 0; i < part.size().width; ++i, ++got) {
            const int x = part.rect.x + i * part.stride.width;
            if (*got == row[x]) continue;
            throw std::runtime_error(fmt::format(
                "no times are given, because counts disagree. On {} in {}, {} gives {} at pixel "
                "{},{} where {} gives {}.",
                scene_.name, name_of(precision_), who, *got, x, y,
                rig_.gpu != nullptr ? "kernel naive" : "SIMD", row[x]));
        }
    }
}

}  // namespace juliascope
