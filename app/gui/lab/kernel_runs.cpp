#include "app/gui/lab/kernel_runs.h"

#include <utility>

#include "app/lab/listing.h"
#include "render/formats/scene_file.h"

namespace juliascope {

KernelRuns::KernelRuns(std::filesystem::path program, Wake wake)
    : program_(std::move(program)), wake_(wake), worker_(std::move(wake)) {}

void KernelRuns::ask(const Task& task) {
    if (task_ == task) return;
    const bool afresh = !task_ || task_->device != task.device;
    task_ = task;
    if (afresh) afresh_ = true;
    worker_.replace([this, task](const std::atomic<bool>& cancel) {
        try {
            work(task, cancel);
        } catch (const std::runtime_error& error) {
            state_.change([&](State& state) { state.problem = error.what(); });
        } catch (const Cancelled&) {
            used_.reset();
            throw;
        }
        used_.reset();
    });
}

void KernelRuns::work(const Task& task, const std::atomic<bool>& cancel) {
    if (afresh_.exchange(false)) {
        compiled_source_.reset();
        spare_.reset();
    }
    start_spare(task);
    if (compiled_source_ != task.source) compile(task, cancel);

    const State before = state();
    if (!latest_is_spent_ && (!before.result || latest_view_ != task.view)) {
        CheckResult result = run(before.compilation, task, cancel);
        latest_is_spent_ = result.grade > Grade::wrong && !result.only_on_view;
        latest_view_ = task.view;
        result.counts = result.marks = {};
        state_.change([&](State& state) {
            state.result = std::make_shared<const CheckResult>(std::move(result));
        });
        wake_();
    }
    // While the latest text does not compile or run, the last good kernel draws each new view.
    const std::shared_ptr<const KernelPicture> picture = state().picture;
    if (task.view && picture && picture->view != *task.view &&
        (latest_is_spent_ || picture->compilation != before.compilation) &&
        run(picture->compilation, task, cancel).views.empty())
        state_.change([](State& state) { state.picture.reset(); });
    if (task.sass) disassemble(*task.sass, cancel);
    start_spare(task);
}

void KernelRuns::start_spare(const Task& task) {
    if (!spare_) spare_ = std::make_unique<CheckChild>(program_, task.device);
}

void KernelRuns::compile(const Task& task, const std::atomic<bool>& cancel) {
    const CompileOrder order = compile_order(
        task.path, task.source, task.device ? survey_gpus() : GpuSurvey(), task.device.value_or(0));
    const auto compilation =
        std::make_shared<const Compilation>(compile_in_child(program_, order, &cancel));
    compiled_source_ = task.source;
    latest_is_spent_ = compilation->binaries.empty();
    state_.change([&](State& state) {
        state = {compilation, nullptr, state.picture, nullptr, ""};
        if (!latest_is_spent_ && !exercise_named(compilation->exercise).draws())
            state.picture.reset();
    });
    wake_();
}

CheckResult KernelRuns::run(const std::shared_ptr<const Compilation>& compilation, const Task& task,
                            const std::atomic<bool>& cancel) {
    CheckOrder order;
    order.compilation = *compilation;
    order.limit_s = window_limit_s;
    if (task.view && exercise_named(compilation->exercise).draws()) {
        order.view = scene_text({task.view->scene});
        order.view_size = task.view->shown.size;
        order.view_precisions = {task.view->scene.precision};
        order.wants_picture = true;
    }
    start_spare(task);
    used_ = std::move(spare_);
    CheckResult result = used_->check(order, &cancel);
    if (!result.views.empty()) {
        const auto picture =
            std::make_shared<const KernelPicture>(KernelPicture{compilation, *task.view, result});
        state_.change([&](State& state) { state.picture = picture; });
    }
    return result;
}

void KernelRuns::disassemble(Precision precision, const std::atomic<bool>& cancel) {
    const std::shared_ptr<const Compilation> compilation = state().compilation;
    if (compilation->binaries.empty()) return;
    std::string text;
    bool found = true;
    try {
        text = sass_listing(compilation->in(precision), compilation->architecture, &cancel);
    } catch (const std::runtime_error& error) {
        text = error.what();
        found = false;
    }
    state_.change([&](State& state) {
        state.sass = std::make_shared<const Sass>(Sass{std::move(text), found});
    });
}

}  // namespace juliascope
