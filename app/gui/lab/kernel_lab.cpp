#include "app/gui/lab/kernel_lab.h"

#include <algorithm>

namespace juliascope {

std::optional<LabView> lab_view_of(const FrameRequest& request, const Job& job) {
    if (job.program || request.scene.formula.plane != Plane::dynamic) return std::nullopt;
    LabView view{request, {}};
    Scene& scene = view.scene;
    scene.c = request.scene.c;
    scene.view = request.scene.view;
    scene.escape_radius = request.scene.escape_radius;
    scene.max_iter = std::min(job.max_iter, max_lab_iter);
    scene.precision = job.precision == Precision::float32 ? Precision::float32 : Precision::float64;
    return view;
}

void KernelLab::open(const std::filesystem::path& path) {
    if (open_) open_->draft.update(true);
    open_ = std::make_unique<Open>(path, program_, wake_);
}

void KernelLab::open_copy(const std::string& name, const std::string& text) {
    open(write_new_draft(name, text));
}

void KernelLab::close() {
    if (open_) open_->draft.update(true);
    open_.reset();
}

std::string KernelLab::update(const Surroundings& surroundings) {
    if (!open_) return "";
    std::string news = open_->draft.update();
    if (surroundings.has_new_view) open_->view = surroundings.view;
    open_->runs.ask({open_->draft.path(), open_->draft.saved_text(), surroundings.device,
                     open_->view, wanted_sass});
    return news;
}

std::vector<std::filesystem::path> saved_drafts() {
    std::vector<std::filesystem::path> paths;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(drafts_folder(), ignored)) {
        if (entry.path().extension() == ".cu") paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace juliascope
