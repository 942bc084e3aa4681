#include "app/bench/experiments.h"

#include <algorithm>

#include "cuda/formula/ptx.h"
#include "cuda/launch/kernel_table.h"
#include "render/cpu/machine.h"
#include "render/formula/program.h"

namespace juliascope {
namespace {

constexpr double instructions_per_step = 4;

// The entries that can run this job. A typed formula runs in only some kernels, and a typed z^3 + c
// is also raced against the hand-written cubic kernel.
std::vector<ComputeSettings> field_for(const Job& job, std::span<const ComputeSettings> entries) {
    std::vector<ComputeSettings> field;
    for (const ComputeSettings& entry : entries) {
        const bool compiled = job.program && !job.deep && entry.backend == BackendChoice::cuda;
        if (compiled && !takes_formulas(entry.launch.kernel)) continue;
        field.push_back(entry);
        if (compiled && entry.launch.kernel == "tuned" && !entry.shortcuts &&
            job.program->is_cubic_julia() && formula_entry(job, "tuned") == "tuned")
            field.emplace_back(entry).launch.kernel = hand_written_cubic;
    }
    return field;
}

void mark_as_cost(Measurement& row, std::string cost, std::string label) {
    row.part = Part::costs;
    row.cost = std::move(cost);
    row.label = std::move(label);
}

}  // namespace

ComputeSettings gpu_entry(const std::string& kernel) {
    ComputeSettings entry;
    entry.backend = BackendChoice::cuda;
    entry.launch.kernel = kernel;
    entry.shortcuts = false;
    return entry;
}

std::vector<ComputeSettings> race_entries(const Rig& rig, bool shortcuts) {
    std::vector<ComputeSettings> entries;
    const auto add_cpu = [&](BackendChoice backend, int threads) {
        ComputeSettings& entry = entries.emplace_back();
        entry.backend = backend;
        entry.threads = threads;
        entry.shortcuts = shortcuts && backend == BackendChoice::cpu;
    };
    add_cpu(BackendChoice::reference, 1);
    add_cpu(BackendChoice::cpu, 1);
    if (const int all = thread_count(rig.settings.threads); all > 1)
        add_cpu(BackendChoice::cpu, all);
    if (rig.gpu == nullptr) return entries;
    for (const std::string_view name : kernel_names()) {
        ComputeSettings& entry = entries.emplace_back(gpu_entry(std::string(name)));
        entry.launch.block = rig.settings.launch.block;
        entry.launch.grid = rig.settings.launch.grid;
        entry.shortcuts = shortcuts && kernel_of(entry.launch).role == Role::exact_with_shortcuts;
    }
    return entries;
}

std::vector<ComputeSettings> deep_race_entries(const Rig& rig) {
    std::vector<ComputeSettings> entries = race_entries(rig, true);
    std::erase_if(entries, [](const ComputeSettings& entry) {
        return entry.launch.kernel != LaunchSettings().kernel;
    });
    return entries;
}

std::vector<Measurement> race(const Trial& trial, std::span<const ComputeSettings> entries,
                              double peak_rate) {
    std::vector<Measurement> rows = trial.run(field_for(trial.job(false), entries));
    const auto reference = std::find_if(rows.begin(), rows.end(), [](const Measurement& row) {
        return row.settings.backend == BackendChoice::reference;
    });
    for (Measurement& row : rows) {
        if (reference != rows.end()) row.speedup = reference->time.median_ms / row.time.median_ms;
        // With shortcuts, most of the counted steps were never taken. A typed formula's step has no
        // fixed number of instructions.
        if (row.on_gpu() && !row.settings.shortcuts && row.formula.empty()) {
            row.peak_fraction = instructions_per_step * static_cast<double>(row.iterations) /
                                (row.time.median_ms / 1e3) / peak_rate;
        }
    }
    return rows;
}

BenchScene scene_for_costs() {
    BenchScene scene = bench_scene("spiral");
    scene.scene.precision = Precision::float32;
    scene.size = {1920, 1080};
    return scene;
}

std::vector<Measurement> sweep(const Trial& trial, const std::string& kernel) {
    const ProfileRange range("launch sweep");
    std::vector<ComputeSettings> entries;
    for (int height = 1; height <= 32; height *= 2) {
        for (int width = 1; width <= 256; width *= 2) {
            if (width * height < 32 || width * height > max_block_threads) continue;
            entries.emplace_back(gpu_entry(kernel)).launch.block = {width, height};
        }
    }
    std::vector<Measurement> rows = trial.run(entries);
    for (Measurement& row : rows) row.part = Part::sweep;
    return rows;
}

std::vector<Measurement> stray_double_cost(const Trial& trial) {
    std::vector<Measurement> rows =
        trial.run(std::array{gpu_entry("textbook"), gpu_entry("stray-double")});
    mark_as_cost(rows[0], "literal", "float literal");
    mark_as_cost(rows[1], "literal", "stray double literal");
    return rows;
}

std::vector<Measurement> managed_memory_cost(const Trial& trial) {
    constexpr std::array kinds{Transfer::explicit_copy, Transfer::managed};
    const ComputeSettings entry = gpu_entry("tuned");
    const Job job = trial.job(false);
    std::vector<Measurement> rows(kinds.size(), trial.row_for(entry));
    std::array<std::vector<double>, kinds.size()> times_ms;
    for (int run = 0; run < 5; ++run) {
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            throw_if_cancelled(trial.rig().cancel);
            std::uint64_t sum = 0;
            times_ms[i].push_back(
                trial.rig().probes->time_round_trip(job, entry.launch, kinds[i], sum));
            if (sum != rows[i].iterations) {
                throw std::runtime_error("no times are given, because the CPU read wrong counts.");
            }
        }
    }
    for (std::size_t i = 0; i < kinds.size(); ++i) rows[i].time = spread_of(times_ms[i]);
    mark_as_cost(rows[0], "memory", "explicit copy");
    mark_as_cost(rows[1], "memory", "managed memory");
    return rows;
}

}  // namespace juliascope
