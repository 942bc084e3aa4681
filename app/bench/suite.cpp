#include "app/bench/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "app/bench/experiments.h"
#include "app/bench/export_jobs.h"
#include "app/bench/queueing_costs.h"
#include "app/bench/stack_cost.h"
#include "cuda/launch/kernel_table.h"
#include "cuda/launch/lane_use.h"
#include "render/base/error.h"
#include "render/cpu/machine.h"
#include "render/cpu/simd.h"
#include "render/engine/engine.h"

namespace juliascope {
namespace {

template <typename T>
bool wanted(const std::vector<T>& list, const T& value) {
    return list.empty() || std::find(list.begin(), list.end(), value) != list.end();
}

class Suite {
public:
    Suite(BenchPlan plan, const std::function<void(const std::string&)>& show_stage)
        : plan_(std::move(plan)), show_stage_(show_stage) {
        const bool narrowed =
            !plan_.scenes.empty() || !plan_.backends.empty() || !plan_.kernels.empty();
        if (plan_.parts.empty() && (narrowed || plan_.quick)) plan_.parts = {Part::race};
        if (plan_.parts.empty())
            plan_.parts = {Part::race, Part::sweep, Part::costs, Part::streams};
        if (!plan_.scenes.empty() && wanted(plan_.parts, Part::exports))
            report_.notes.emplace_back("the exports have scenes of their own.");
        if (plan_.scenes.empty()) choose_scenes();
        if (plan_.size && plan_.size->area() > max_job_pixels) {
            throw InputError(
                "--size is too large: bench times single launches, of at most 16384x16384 pixels.");
        }
        if (plan_.settings.devices.empty())
            plan_.settings.devices = {0};  // An empty list means every GPU.
        rig_.settings = plan_.settings;
        const auto trials = static_cast<double>(plan_.scenes.size() * plan_.precisions.size());
        rig_.budget_ms = std::min((plan_.quick ? 1600 : 30000) / trials, 8000.0);
        open_machine();
    }

    BenchReport run() {
        if (wanted(plan_.parts, Part::race)) {
            for (const BenchScene& scene : plan_.scenes) run_races(scene);
        }
        if (wanted(plan_.parts, Part::sweep) || wanted(plan_.parts, Part::costs)) run_gpu_parts();
        if (wanted(plan_.parts, Part::streams)) run_streams();
        if (wanted(plan_.parts, Part::exports)) run_exports();
        if (wanted(plan_.parts, Part::stack)) {
            for (const BenchScene& scene : plan_.scenes) run_stack(scene);
        }
        const auto scattered =
            std::count_if(report_.rows.begin(), report_.rows.end(),
                          [](const Measurement& row) { return row.time.scattered(); });
        if (scattered > 0) {
            report_.notes.push_back(
                fmt::format("{} of {} timings scatter by over 15%. Another program may be sharing "
                            "the GPU or CPU.",
                            scattered, report_.rows.size()));
        }
        return report_;
    }

private:
    void choose_scenes() {
        plan_.scenes = bench_scenes();
        // A flag that narrows the benchmark to something else leaves the deep scenes out.
        if (plan_.precisions.size() == 1 || !plan_.kernels.empty() || plan_.shortcuts == false) {
            const bool deep = is_deep(plan_.precisions.front());
            std::erase_if(plan_.scenes, [&](const BenchScene& scene) {
                return (scene.scene.precision == Precision::deep) != deep;
            });
        }
        if (!plan_.quick) return;
        plan_.scenes = {bench_scene("lab"), bench_scene("rabbit")};
        plan_.scenes.back().size = plan_.scenes.front().size;
    }

    // Opens the GPU directly. An Engine would fall back to the CPU, whose times would then pass for
    // the GPU's.
    void open_machine() {
        MachineReport& machine = report_.machine;
        machine.cpu = cpu_name();
        machine.instruction_set = instruction_sets().front();
        machine.threads = thread_count(plan_.settings.threads);
        if (!wanted(plan_.backends, BackendChoice::cuda)) return;
        try {
            gpu_ = Engine::open_gpu(plan_.settings.devices.at(0));
            probes_ = open_probes(gpu_->info().index);
        } catch (const GpuError& error) {
            if (!plan_.backends.empty()) {
                throw GpuError(fmt::format("cannot time the cuda back end: {}", error.what()));
            }
            report_.notes.push_back(fmt::format("timed only the CPU: {}", error.what()));
            return;
        }
        rig_.gpu = gpu_.get();
        rig_.probes = probes_.get();
        machine.gpu = gpu_->info();
        machine.cuda = survey_gpus();
        machine.float_peak = probes_->measure_peak(Precision::float32);
        machine.double_peak = probes_->measure_peak(Precision::float64);
    }

    BenchScene sized(BenchScene scene, Precision precision) {
        if (plan_.size) {
            scene.size = *plan_.size;
            return scene;
        }
        const bool watchdog = gpu_ && gpu_->info().has_watchdog;
        BenchScene result = fitted(scene, precision, rig_,
                                   watchdog ? 100 : std::numeric_limits<double>::infinity());
        if (result.size != scene.size) {
            report_.notes.push_back(fmt::format(
                "{} is shrunk to {}x{} to end in time. --size {}x{} prevents that.", scene.name,
                result.size.width, result.size.height, scene.size.width, scene.size.height));
        }
        return result;
    }

    [[nodiscard]] std::vector<ComputeSettings> entries() const {
        std::vector<ComputeSettings> all = race_entries(rig_, plan_.shortcuts.value_or(false));
        if (!plan_.shortcuts) {
            for (const ComputeSettings& entry : race_entries(rig_, true)) {
                if (entry.shortcuts) all.push_back(entry);
            }
        }
        std::erase_if(all, [&](const ComputeSettings& entry) {
            return !wanted(plan_.backends, entry.backend) ||
                   (entry.backend == BackendChoice::cuda &&
                    !wanted(plan_.kernels, entry.launch.kernel));
        });
        return all;
    }

    // A deep scene has no use for float and double. Only zⁿ + c has more than one deep precision.
    [[nodiscard]] std::vector<Precision> precisions_for(const BenchScene& scene) const {
        const bool in_deep = is_deep(scene.scene.precision) || is_deep(plan_.precisions.front());
        if (in_deep && perturbed_power(scene.scene.formula) == 0) return {Precision::deep};
        if (!is_deep(scene.scene.precision) || is_deep(plan_.precisions.front()))
            return plan_.precisions;
        if (plan_.precisions.size() == 1) return {Precision::deep};
        return {Precision::deep_float, Precision::deep};
    }

    [[nodiscard]] std::vector<Measurement> race_deep(const Trial& trial) const {
        std::vector<ComputeSettings> field = deep_race_entries(rig_);
        std::erase_if(field, [&](const ComputeSettings& entry) {
            return !wanted(plan_.backends, entry.backend);
        });
        std::vector<Measurement> rows = race(trial, field, 0);
        const double preparation_ms = trial.preparation_ms();
        for (Measurement& row : rows) {
            row.preparation_ms = preparation_ms;
            if (row.on_gpu()) row.scene_to_counts_ms = trial.scene_to_counts_ms();
        }
        return rows;
    }

    [[nodiscard]] std::vector<Measurement> race_shallow(const Trial& trial,
                                                        Precision precision) const {
        const MachineReport& machine = report_.machine;
        std::vector<Measurement> rows =
            race(trial, entries(),
                 precision == Precision::float32 ? machine.float_peak : machine.double_peak);
        add_lane_use(trial, rows);
        return rows;
    }

    void run_races(const BenchScene& asked) {
        show_stage_("timing " + asked.name);
        const std::vector<Precision> precisions = precisions_for(asked);
        const BenchScene scene = sized(asked, precisions.back());
        const std::size_t first_row = report_.rows.size();
        std::vector<Trial> trials;
        for (const Precision precision : precisions) {
            const ProfileRange range(fmt::format("race: {}, {}", scene.name, name_of(precision)));
            const Trial& trial = trials.emplace_back(scene, precision, rig_);
            add(is_deep(precision) ? race_deep(trial) : race_shallow(trial, precision));
        }
        if (trials.size() < 2) return;
        const double share = differing_share(trials[0].counts(), trials[1].counts());
        for (Measurement& row : std::span(report_.rows).subspan(first_row)) {
            if (row.precision == precisions.front()) row.differs_from_double = share;
        }
    }

    // The tuned kernel regroups its pixels as it goes, so its counts do not tell its lane use.
    static void add_lane_use(const Trial& trial, std::vector<Measurement>& rows) {
        for (Measurement& row : rows) {
            if (!row.on_gpu()) continue;
            const Layout layout = kernel_of(row.settings.launch).layout;
            if (layout == Layout::shared_tiles) continue;
            row.lane_use =
                LaneUse(trial.counts(), row.size, layout, block_of(row.settings.launch)).overall();
        }
    }

    void run_gpu_parts() {
        if (!gpu_) {
            report_.notes.emplace_back("the launch sweep and the three costs need a GPU.");
            return;
        }
        rig_.budget_ms = plan_.quick ? 400 : 2000;
        BenchScene scene = scene_for_costs();
        const Trial trial(sized(scene, Precision::float32), Precision::float32, rig_);
        if (wanted(plan_.parts, Part::sweep)) {
            show_stage_("sweeping block shapes");
            add(sweep(trial, plan_.kernels.empty() ? swept_kernel : plan_.kernels.front()));
        }
        if (!wanted(plan_.parts, Part::costs)) return;
        show_stage_("measuring three costs");
        add(stray_double_cost(trial));
        add(managed_memory_cost(trial));
        scene.size = {3840, 2160};
        add(time_window(scene));
    }

    void run_streams() {
        if (!gpu_) {
            report_.notes.emplace_back("streams and graphs need a GPU.");
            return;
        }
        show_stage_("timing streams and graphs");
        add(queueing_costs(rig_));
    }

    std::vector<Measurement> time_window(const BenchScene& scene) {
        try {
            return plan_.measure_frames(Trial(scene, Precision::float32, rig_), scene);
        } catch (const std::runtime_error& error) {
            report_.notes.push_back(fmt::format("interop was not timed: {}", error.what()));
            return {};
        }
    }

    void run_stack(const BenchScene& asked) {
        show_stage_("timing a full stack on " + asked.name);
        const std::unique_ptr<Device> cpu = Engine::open_cpu();
        for (const Precision precision : precisions_for(asked)) {
            const BenchScene scene = sized(asked, precision);
            ComputeSettings settings = plan_.settings;
            settings.threads = report_.machine.threads;
            for (Device* device : std::array<Device*, 2>{gpu_.get(), cpu.get()}) {
                settings.backend = device == cpu.get() ? BackendChoice::cpu : BackendChoice::cuda;
                if (device != nullptr && wanted(plan_.backends, settings.backend))
                    add(time_stack(scene, precision, *device, settings, rig_.budget_ms / 2));
            }
        }
    }

    void run_exports() {
        std::vector<BackendChoice> backends = plan_.backends;
        if (backends.empty()) backends = {BackendChoice::cuda, BackendChoice::cpu};
        if (!gpu_) std::erase(backends, BackendChoice::cuda);
        for (ExportJob job : export_jobs()) {
            show_stage_("timing the export of a " + job.label);
            job.scene.size = plan_.size.value_or(job.scene.size);
            for (const BackendChoice backend : backends) {
                ComputeSettings settings = plan_.settings;
                settings.backend = backend;
                add({time_export(job, settings, plan_.quick ? 300 : 15'000)});
            }
        }
        if (!gpu_) return;
        BenchScene at_rest = bench_scene("spiral");
        at_rest.size = plan_.size.value_or(Size{3840, 2160});
        at_rest.scene.samples = 3;
        for (Measurement row : time_window(at_rest)) {
            row.part = Part::exports;
            row.cost.clear();
            row.label = "window at rest, " + row.label;
            row.samples = at_rest.scene.samples;
            add({row});
        }
    }

    void add(const std::vector<Measurement>& rows) {
        report_.rows.insert(report_.rows.end(), rows.begin(), rows.end());
    }

    BenchPlan plan_;
    const std::function<void(const std::string&)>& show_stage_;
    std::unique_ptr<Gpu> gpu_;
    std::unique_ptr<GpuProbes> probes_;
    Rig rig_;
    BenchReport report_;
};

}  // namespace

BenchReport run_bench(BenchPlan plan, const std::function<void(const std::string&)>& show_stage) {
    return Suite(std::move(plan), show_stage).run();
}

}  // namespace juliascope
