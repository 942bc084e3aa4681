#include "app/gui/viewport/sketcher.h"

#include "app/gui/viewport/pass_chooser.h"
#include "render/engine/engine.h"
#include "render/formula/program.h"

namespace juliascope {
namespace {

// The sketch must be ready well before the kernel is compiled, so a costly formula gets fewer
// pixels and steps. z² + c has no program, and waits only for the kernel of a typed colouring.
Job sketch_of(const Job& job, const View& view) {
    const auto cost = static_cast<unsigned>(job.program ? job.program->in_double.step.cost() : 0);
    const bool is_cheap = job.program ? job.program->is_cheap() : !job.deep;
    Job sketch = preview_of(job, view, is_cheap ? 3 : 8);
    sketch.budget = std::min(sketch.budget, static_cast<std::uint32_t>(job.lead_in) +
                                                std::max(16U, 30'000U / (cost + 30)));
    return sketch;
}

}  // namespace

Layer* Sketcher::advance(const Job& job, const FrameRequest& request) {
    if (stage_ == Stage::shown) return nullptr;
    if (!cpu_) cpu_.emplace(Engine::open_cpu(), wake_);
    if (stage_ == Stage::idle) {
        ComputeSettings settings;
        settings.threads = request.settings.threads;
        layer_.begin(sketch_of(job, request.scene.view), request.scene.view,
                     job.channels_for(request.channels));
        cpu_->start(layer_.job, settings);
        stage_ = Stage::started;
    }
    Progress progress;
    cpu_->advance(layer_.surface, progress, 0);
    layer_.rows = progress.rows.load();
    if (!layer_.complete()) return nullptr;
    stage_ = Stage::shown;
    return &layer_;
}

void Sketcher::reset() {
    if (cpu_) cpu_->pacing().drop();
    stage_ = Stage::idle;
}

}  // namespace juliascope
