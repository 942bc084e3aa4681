#include "app/gui/experiments/experiment_runner.h"

#include <fmt/format.h>

#include "app/bench/experiments.h"
#include "app/bench/queueing_costs.h"
#include "app/gui/platform/window.h"
#include "render/base/text.h"
#include "render/cpu/machine.h"

namespace juliascope {
namespace {

// Experiments time uncut launches. These two limits keep those short enough for a desktop.
constexpr std::uint32_t max_experiment_iter = 20'000;
constexpr double max_launch_ms = 25;

std::vector<Measurement> race_in_class(const Trial& trial) {
    const Rig& rig = trial.rig();
    const Precision precision = trial.job(true).precision;
    if (is_deep(precision)) return race(trial, deep_race_entries(rig), 0);
    return race(trial, race_entries(rig, rig.settings.shortcuts),
                rig.gpu != nullptr ? rig.probes->measure_peak(precision) : 0);
}

BenchScene scene_of_view(const Controls& controls, const Viewport& viewport) {
    BenchScene subject{"this view", viewport.request().scene, viewport.request().size};
    Scene& scene = subject.scene;
    scene.samples = 1;  // Or a timed frame would include the wait before antialiasing.
    // But for the race, the experiments are about the kernels for float and double.
    scene.precision = controls.lesson == Lesson::race ? controls.lesson_precisions().back()
                                                      : arithmetic_of(viewport.precision());
    if (scene.chooses_limit) scene.fix_limit_at_any_depth(viewport.result().job.max_iter);
    // A deep view's lead-in costs little, and nothing shows before its end.
    const bool adds_lead_in = is_deep(scene.precision) && !scene.auto_iter;
    const auto lead_in =
        static_cast<std::uint32_t>(adds_lead_in ? viewport.result().job.lead_in : 0);
    scene.fix_limit(std::min(scene.max_iter, lead_in + max_experiment_iter));
    return subject;
}

BenchScene scene_of_bench(Lesson lesson, const std::string& name) {
    if (lesson != Lesson::race) return scene_for_costs();
    const auto found = std::ranges::find(bench_scenes(), name, &BenchScene::name);
    if (found == bench_scenes().end())
        throw InputError(
            fmt::format("This machine cannot run the recording's scene {}.", quote(name)));
    return *found;
}

}  // namespace

ExperimentRunner::ExperimentRunner() : worker_(Window::wake) {}

void ExperimentRunner::update(Lesson lesson, const Controls& controls, const Viewport& viewport,
                              const WindowDevices& devices, const Conditions& conditions) {
    if (busy() && running_ != lesson) forget(running_);
    if (runs_.contains(lesson) && runs_.at(lesson)->bench_scene != conditions.bench_scene)
        forget(lesson);
    if (busy() && !worker_.busy()) time_frames(*runs_.at(running_));
    if (!conditions.may_start || busy() || !has_experiment(lesson)) return;
    if (!runs_.contains(lesson)) return start(controls, viewport, devices, conditions.bench_scene);
    const std::shared_ptr<Run>& run = runs_.at(lesson);
    if (run->raced && run->entrant != conditions.entrant && devices.gpu() != nullptr)
        enter(run, conditions.entrant, devices.gpu()->info().index);
}

void ExperimentRunner::forget(Lesson lesson) {
    runs_.erase(lesson);
    if (lesson != running_) return;
    worker_.cancel();
    frame_timer_.reset();
    running_ = Lesson::none;
}

ExperimentRunner::Findings ExperimentRunner::findings(Lesson lesson) const {
    const auto found = runs_.find(lesson);
    return found == runs_.end() ? Findings{} : found->second->findings.get();
}

void ExperimentRunner::start(const Controls& controls, const Viewport& viewport,
                             const WindowDevices& devices, const std::string& bench_scene) {
    running_ = controls.lesson;
    const std::shared_ptr<Run> run = runs_[running_] = std::make_shared<Run>();
    run->bench_scene = bench_scene;
    const Gpu* window_gpu = devices.gpu();
    run->findings.change([&](Findings& findings) {
        findings.machine = window_gpu != nullptr ? window_gpu->info().name : cpu_name();
        if (bench_scene.empty() && running_ != Lesson::streams)
            findings.view = viewport.request().scene;
    });

    ComputeSettings settings;
    settings.threads = controls.settings.threads;
    settings.shortcuts = controls.race_with_shortcuts;
    settings.launch.kernel = bench_scene.empty() ? controls.settings.launch.kernel : swept_kernel;
    std::optional<int> device;
    if (window_gpu != nullptr) device = window_gpu->info().index;

    worker_.replace([run, settings, device, view = scene_of_view(controls, viewport),
                     lesson = running_](const std::atomic<bool>& cancel) {
        try {
            if (!device && lesson != Lesson::race)
                throw GpuError("To measure this here needs a GPU.");
            const std::unique_ptr<Gpu> gpu = device ? Engine::open_gpu(*device) : nullptr;
            const std::unique_ptr<GpuProbes> probes = device ? open_probes(*device) : nullptr;
            experiment(*run, lesson,
                       run->bench_scene.empty() ? view : scene_of_bench(lesson, run->bench_scene),
                       {gpu.get(), probes.get(), settings, 1500, &cancel});
        } catch (const std::exception& error) {
            run->findings.change([&](Findings& findings) { findings.problem = cause_of(error); });
        }
    });
}

void ExperimentRunner::enter(const std::shared_ptr<Run>& run, const Entrant& entrant, int device) {
    run->entrant = entrant;
    run->findings.change([](Findings& findings) {
        findings.entrant_rows.clear();
        findings.problem.clear();
    });
    if (!entrant.compilation) return;
    running_ = Lesson::race;
    worker_.replace([run, entrant, device](const std::atomic<bool>& cancel) {
        try {
            CheckChild child(own_program(), device);
            const std::vector<Measurement> rows =
                enter_race(entrant, *run->raced, run->findings.get().rows, child, &cancel);
            run->findings.change([&](Findings& findings) { findings.entrant_rows = rows; });
        } catch (const std::exception& error) {
            run->findings.change([&](Findings& findings) { findings.problem = cause_of(error); });
        }
    });
}

void ExperimentRunner::experiment(Run& run, Lesson lesson, BenchScene scene, const Rig& rig) {
    const auto publish = [&](const std::vector<Measurement>& rows) {
        run.findings.change([&](Findings& findings) {
            findings.rows.insert(findings.rows.end(), rows.begin(), rows.end());
        });
        Window::wake();
    };
    if (lesson == Lesson::streams) return publish(queueing_costs(rig));
    const Precision precision = scene.scene.precision;
    const bool deep = is_deep(precision);
    scene = fitted(scene, deep ? Precision::deep : Precision::float64, rig, max_launch_ms);

    if (lesson == Lesson::race) {
        const auto [in_float, in_double] = float_and_double(deep);
        const Trial fine(scene, in_double, rig);
        if (!deep || fine.job(true).is_power) {
            const Trial rough(scene, in_float, rig);
            std::vector<Measurement> rows = race_in_class(rough);
            for (Measurement& row : rows)
                row.differs_from_double = differing_share(rough.counts(), fine.counts());
            publish(rows);
        }
        publish(race_in_class(fine));
        run.raced = scene;
    } else if (lesson == Lesson::sweep) {
        publish(sweep(Trial(scene, precision, rig), rig.settings.launch.kernel));
    } else {
        const Trial trial(scene, Precision::float32, rig);
        if (!trial.job(false).program) publish(stray_double_cost(trial));
        publish(managed_memory_cost(trial));
        run.frame_test.emplace(trial, scene);
    }
}

void ExperimentRunner::time_frames(Run& run) {
    try {
        if (run.frame_test) {
            frame_timer_ = std::make_unique<FrameTimer>(std::move(*run.frame_test));
            run.frame_test.reset();
        }
        if (frame_timer_ && !frame_timer_->step()) return;
        if (frame_timer_) {
            run.findings.change([&](Findings& findings) {
                for (const Measurement& row : frame_timer_->rows()) findings.rows.push_back(row);
            });
        }
    } catch (const std::exception& error) {
        run.findings.change([&](Findings& findings) { findings.problem = cause_of(error); });
    }
    frame_timer_.reset();
    running_ = Lesson::none;
}

}  // namespace juliascope
