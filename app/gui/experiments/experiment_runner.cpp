#include "app/gui/experiments/experiment_runner.h"

#include "app/bench/experiments.h"
#include "app/gui/platform/window.h"

namespace juliascope {
namespace {

// Experiments time uncut launches. These two limits keep those short enough for a desktop.
constexpr std::uint32_t max_experiment_iter = 20'000;
constexpr double max_launch_ms = 25;

std::vector<Measurement> race_in_class(const Trial& trial, bool shortcuts) {
    const Rig& rig = trial.rig();
    const Precision precision = trial.job(true).precision;
    if (is_deep(precision)) return race(trial, deep_race_entries(rig), 0);
    return race(trial, race_entries(rig, shortcuts),
                rig.gpu != nullptr ? rig.probes->measure_peak(precision) : 0);
}

}  // namespace

ExperimentRunner::ExperimentRunner() : worker_(Window::wake) {}

void ExperimentRunner::update(const Controls& controls, const Viewport& viewport,
                              const WindowDevices& devices, bool may_start) {
    if (busy() && running_ != controls.lesson) forget(running_);
    if (busy() && !worker_.busy()) time_frames(*runs_.at(running_));
    if (may_start && has_experiment(controls.lesson) && !runs_.contains(controls.lesson)) {
        start(controls, viewport, devices);
    }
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
                             const WindowDevices& devices) {
    running_ = controls.lesson;
    const std::shared_ptr<Run> run = runs_[running_] = std::make_shared<Run>();
    run->findings.set({{}, "", viewport.request()});

    FrameRequest subject = viewport.request();
    // But for the race, the experiments are about the kernels for float and double.
    subject.scene.precision = running_ == Lesson::race ? controls.lesson_precisions().back()
                                                       : arithmetic_of(viewport.precision());
    // A deep view's lead-in costs little, and nothing shows before its end.
    const bool adds_lead_in = is_deep(subject.scene.precision) && !subject.scene.auto_iter;
    const auto lead_in =
        static_cast<std::uint32_t>(adds_lead_in ? viewport.result().job.lead_in : 0);
    subject.scene.max_iter = std::min(subject.scene.max_iter, lead_in + max_experiment_iter);
    subject.settings.shortcuts = controls.race_with_shortcuts;
    subject.settings.device.reset();
    if (devices.gpu() != nullptr) subject.settings.device = devices.gpu()->info().index;

    worker_.replace([run, subject, lesson = running_](const std::atomic<bool>& cancel) {
        try {
            const std::optional<int> device = subject.settings.device;
            if (!device && lesson != Lesson::race) throw GpuError("This experiment needs a GPU.");
            const std::unique_ptr<Gpu> gpu = device ? open_gpu(*device) : nullptr;
            const std::unique_ptr<GpuProbes> probes = device ? open_probes(*device) : nullptr;
            Rig rig{gpu.get(), probes.get(), {}, 1500, &cancel};
            rig.settings.threads = subject.settings.threads;
            experiment(*run, lesson, subject, rig);
        } catch (const std::exception& error) {
            run->findings.change([&](Findings& findings) { findings.problem = cause_of(error); });
        }
    });
}

void ExperimentRunner::experiment(Run& run, Lesson lesson, const FrameRequest& subject,
                                  const Rig& rig) {
    const auto publish = [&](const std::vector<Measurement>& rows) {
        run.findings.change([&](Findings& findings) {
            findings.rows.insert(findings.rows.end(), rows.begin(), rows.end());
        });
        Window::wake();
    };
    BenchScene scene{"this view", subject.scene, subject.size};
    const bool deep = is_deep(subject.scene.precision);
    scene = fitted(scene, deep ? Precision::deep : Precision::float64, rig, max_launch_ms);

    if (lesson == Lesson::race) {
        const auto [in_float, in_double] = float_and_double(deep);
        const Trial rough(scene, in_float, rig);
        const Trial fine(scene, in_double, rig);
        std::vector<Measurement> rows = race_in_class(rough, subject.settings.shortcuts);
        for (Measurement& row : rows)
            row.differs_from_double = differing_share(rough.counts(), fine.counts());
        publish(rows);
        publish(race_in_class(fine, subject.settings.shortcuts));
    } else if (lesson == Lesson::sweep) {
        publish(sweep(Trial(scene, subject.scene.precision, rig), subject.settings.launch.kernel));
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
