#include "app/gui/viewport/viewport.h"

#include "app/gui/platform/window.h"
#include "cuda/launch/launch_shape.h"
#include "render/base/error.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr int coarse_cell = 8;
constexpr int medium_cell = 3;
// Previews give up on a pixel after this many steps, so that they come soon at any limit.
constexpr std::uint32_t preview_budget = 20'000;
// A pass that looks like taking less than this is worth waiting for.
constexpr double quick_ms = 90;

Job preview_of(const Job& job, int cell) {
    Job preview = job.sampled({cell, cell});
    preview.budget = std::min(job.budget, preview_budget + static_cast<std::uint32_t>(job.lead_in));
    return preview;
}

double share_of_pixels(const Job& pass) {
    return 1.0 / static_cast<double>(pass.stride.area());
}

}  // namespace

Viewport::Viewport(Engine& engine) : engine_(engine), planner_(Window::wake) {}

bool Viewport::show(const FrameRequest& request, double ms, bool previews_only) {
    for (;;) {
        try {
            if (generation_ != engine_.generation()) {
                stop();
                source_.reset();
                source_ = engine_.make_source();
                generation_ = engine_.generation();
            }
            const bool changed = request != request_;
            behind_ = changed && worth_finishing(request);
            if (changed && !behind_) {
                drop_passes();
                request_ = request;
                request_age_ = {};
                planning_ = source_ != nullptr;
                tried_stand_in_ = false;
            }
            if (planning_) plan(passes_.empty() ? ms : 0);
            return work(ms, previews_only) || changed;
        } catch (const GpuError& error) {
            engine_.step_down(error);
        } catch (const std::exception& error) {
            stop();
            request_ = request;  // It is not tried again until something changes.
            throw std::runtime_error(std::string("the picture could not be made: ") +
                                     cause_of(error));
        }
    }
}

// While the view or c moves, every frame brings a new request. If each one cancelled the last, a
// slow back end would never get past its coarse pass.
bool Viewport::worth_finishing(const FrameRequest& next) const {
    if (passes_.empty() || next.size != request_.size || next.settings != request_.settings)
        return false;
    const bool coarse = passes_.front().stride.width == coarse_cell;
    return request_age_.elapsed_ms() < 3 * quick_ms &&
           (coarse || estimate_ms_ * share_of_pixels(passes_.front()) < quick_ms);
}

void Viewport::stop() {
    drop_passes();
    planner_.cancel();
    request_.size = {};
    planning_ = behind_ = false;
}

void Viewport::drop_passes() {
    if (source_) source_->cancel();
    passes_.clear();
    pass_started_ = false;
    estimate_ms_ = 0;
    exact_ = false;
    working_.clear();
}

void Viewport::plan(double ms) {
    if (std::optional<Plan> plan = planner_.plan(request_, ms)) {
        drop_passes();
        plan_ = std::move(*plan);
        planning_ = false;
        queue_passes(plan_.job);
    } else if (!std::exchange(tried_stand_in_, true)) {
        if (const std::optional<Job> job = planner_.stand_in(request_)) queue_passes(*job);
    }
}

void Viewport::queue_passes(const Job& job) {
    Gpu* gpu = engine_.gpu();
    if (gpu == nullptr || gpu->worst_case_ms(job, request_.settings.launch) > Pace::target_ms) {
        passes_.push_back(preview_of(job, coarse_cell));
        if (job.budget > 4 * passes_.back().budget) passes_.push_back(preview_of(job, 1));
    }
    passes_.push_back(job);
}

bool Viewport::work(double ms, bool previews_only) {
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

void Viewport::finish_pass() {
    const Job pass = passes_.front();
    passes_.pop_front();
    pass_started_ = false;
    exact_ = passes_.empty() && !planning_;

    CountLayer* layer = exact_ ? &result_ : &preview_;
    if (pass.stride.width == coarse_cell) {
        estimate_ms_ = source_->timing().compute_ms / share_of_pixels(pass);
        if (estimate_ms_ > quick_ms) passes_.push_front(preview_of(passes_.back(), medium_cell));
        // Showing it for just a moment would flicker.
        const Job& next = passes_.front();
        if (!newest().empty() && next.budget == pass.budget &&
            estimate_ms_ * share_of_pixels(next) < quick_ms)
            layer = &backdrop_;
    }
    std::swap(*layer, working_);
    working_.clear();
    if (layer != &backdrop_) histogram_ = source_->histogram();
    if (exact_) {
        backdrop_.clear();
        preview_.clear();
        timing_ = source_->timing();
        ++result_number_;
    }
}

void Viewport::colour(GlPainter& painter, const Colouring& colouring) const {
    painter.set_colouring(colouring, (newest().empty() ? working_ : newest()).job(), histogram_);
}

void Viewport::draw(GlPainter& painter, const Placement& placement,
                    const Colouring& colouring) const {
    // The last exact picture, moved and scaled, beats a preview for as long as it is the sharper.
    bool result_on_top = false;
    if (!result_.empty() && !preview_.empty()) {
        const Job& old = result_.job();
        const Job& now = preview_.job();
        const ViewMap map = map_between(result_.view(), preview_.view());
        result_on_top = old.c.re == now.c.re && old.c.im == now.c.im &&
                        2 * old.max_iter > now.max_iter &&
                        std::hypot(map.scale_re, map.scale_im) < now.stride.width;
    }
    colour(painter, colouring);
    painter.draw(backdrop_, placement);
    painter.draw(result_on_top ? preview_ : result_, placement);
    painter.draw(result_on_top ? result_ : preview_, placement);
    // Part of a quick pass would only tear the picture.
    if (estimate_ms_ * share_of_pixels(working_.job()) > quick_ms ||
        request_age_.elapsed_ms() > 3 * quick_ms)
        painter.draw(working_, placement);
}

bool Viewport::wants_frames() const {
    return passes_.empty() ? behind_ : engine_.path() == Path::interop;
}

double Viewport::progress() const {
    if (passes_.size() != 1 || planning_) return exact_ ? 1 : 0;
    return static_cast<double>(working_.rows().top + working_.rows().bottom) / request_.size.height;
}

}  // namespace juliascope
