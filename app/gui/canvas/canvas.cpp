#include "app/gui/canvas/canvas.h"

#include "cuda/plan/launch_shape.h"
#include "render/core/stopwatch.h"
#include "render/core/view.h"

namespace juliascope {
namespace {

constexpr int coarse_cell = 8;
constexpr int medium_cell = 3;

// Previews give up on a pixel after this many steps, so that they come soon at any limit.
constexpr std::uint32_t preview_budget = 20'000;

// A frame that looks like taking longer than this gets a second, finer preview.
constexpr double slow_frame_ms = 250;

Job preview_of(const Job& job, int cell) {
    Job preview = job.sampled({cell, cell});
    preview.budget = std::min(job.budget, preview_budget);
    return preview;
}

}  // namespace

FrameRequest::FrameRequest(Scene scene_to_show, ComputeSettings how, Size pixels)
    : scene(std::move(scene_to_show)), settings(std::move(how)), size(pixels) {
    scene.colouring = {};
    scene.samples = 1;
}

bool Canvas::show(const FrameRequest& request, double ms, bool previews_only) {
    for (;;) {
        try {
            if (generation_ != engine_.generation()) {
                stop();
                source_.reset();
                source_ = engine_.make_source();
                generation_ = engine_.generation();
            }
            const bool changed = request != request_;
            if (changed) {
                stop();
                request_ = request;
                if (source_) plan();
            }
            return work(ms, previews_only) || changed;
        } catch (const GpuError& error) {
            engine_.step_down(error);
        }
    }
}

void Canvas::stop() {
    if (source_) source_->cancel();
    request_.size = {};
    passes_.clear();
    pass_started_ = false;
    exact_ = false;
    working_.clear();
}

void Canvas::plan() {
    precision_ = choose_precision(request_.scene, request_.size);
    const Job job =
        make_job(request_.scene, request_.size, precision_.precision, request_.settings.shortcuts);
    Gpu* gpu = engine_.gpu();
    if (gpu == nullptr || gpu->worst_case_ms(job, request_.settings.launch) > Pace::target_ms) {
        passes_.push_back(preview_of(job, coarse_cell));
        if (job.budget > 4 * preview_budget) passes_.push_back(preview_of(job, 1));
    }
    passes_.push_back(job);
}

bool Canvas::work(double ms, bool previews_only) {
    const Stopwatch stopwatch;
    bool changed = false;
    while (passes_.size() > (previews_only ? 1U : 0U)) {
        if (!pass_started_) {
            working_.begin(passes_.front(), request_.scene.view);
            source_->start(passes_.front(), request_.settings);
            pass_started_ = true;
        }
        const FinishedRows before = working_.rows();
        source_->advance(working_, std::max(0.0, ms - stopwatch.elapsed_ms()));
        changed = changed || working_.rows() != before;
        if (!working_.complete()) break;
        finish_pass();
    }
    return changed;
}

void Canvas::finish_pass() {
    const bool was_coarse = passes_.front().stride.width == coarse_cell;
    passes_.pop_front();
    pass_started_ = false;
    exact_ = passes_.empty();
    std::swap(exact_ ? result_ : preview_, working_);
    working_.clear();
    if (exact_) {
        preview_.clear();
        timing_ = source_->timing();
        ++result_number_;
    } else if (was_coarse &&
               source_->timing().compute_ms * coarse_cell * coarse_cell > slow_frame_ms) {
        passes_.push_front(preview_of(passes_.back(), medium_cell));
    }
}

void Canvas::draw(const GlPainter& painter, const Placement& placement) const {
    // The last exact picture, moved and scaled, beats a preview for as long as it is the sharper.
    bool result_on_top = false;
    if (!result_.empty() && !preview_.empty()) {
        const Job& old = result_.job();
        const Job& now = preview_.job();
        const ViewMap map = map_between(result_.view(), preview_.view());
        result_on_top = old.c.re == now.c.re && old.c.im == now.c.im &&
                        old.max_iter == now.max_iter &&
                        std::hypot(map.scale_re, map.scale_im) < now.stride.width;
    }
    painter.draw(result_on_top ? preview_ : result_, placement);
    painter.draw(result_on_top ? result_ : preview_, placement);
    painter.draw(working_, placement);
}

double Canvas::progress() const {
    if (passes_.size() != 1) return exact_ ? 1 : 0;
    return static_cast<double>(working_.rows().top + working_.rows().bottom) / request_.size.height;
}

}  // namespace juliascope
