#include "app/gui/lab/kernel_lab.h"

#include <algorithm>

namespace juliascope {

std::optional<LabView> lab_view_of(const FrameRequest& request, const Job& job) {
    if (job.program || request.scene.formula.plane != Plane::dynamic ||
        request.scene.view.shear.exists())
        return std::nullopt;
    LabView view{request, {}};
    Scene& scene = view.scene;
    scene.c = request.scene.c;
    scene.view = request.scene.view;
    scene.escape_radius = request.scene.escape_radius;
    scene.fix_limit(std::min(job.max_iter, max_lab_iter));
    scene.precision = job.precision == Precision::float32 ? Precision::float32 : Precision::float64;
    return view;
}

void KernelLab::open(const std::filesystem::path& path) {
    update_draft(true);
    open_ = std::make_unique<Open>(path, program_, wake_);
}

void KernelLab::open_copy(const std::string& name, const std::string& text) {
    open(write_new_draft(name, text));
}

void KernelLab::close() {
    update_draft(true);
    open_.reset();
}

void KernelLab::save_before_quitting() {
    if (!open_ || open_->text_at_refused_quit == open_->draft.text()) return;
    open_->text_at_refused_quit = open_->draft.text();
    update_draft(true);
}

// A save is tried again and again, and each failure replaces the last one's message.
void KernelLab::update_draft(bool now) {
    if (!open_) return;
    try {
        if (const std::string news = open_->draft.update(now); !news.empty()) tell_(news);
    } catch (const std::runtime_error& error) {
        if (open_->text_at_refused_quit != open_->draft.text()) throw;
        throw std::runtime_error(fmt::format(
            "your kernel is not saved: {} Make room or copy its text, or quit again to lose it.",
            error.what()));
    }
}

void KernelLab::update(const Surroundings& surroundings) {
    if (!open_) return;
    update_draft(false);
    if (surroundings.has_new_view) open_->view = surroundings.view;
    open_->runs.ask({open_->draft.path(), open_->draft.saved_text(), surroundings.device,
                     open_->view, wanted_sass});
}

}  // namespace juliascope
