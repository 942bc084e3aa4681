#include "app/gui/viewport/viewport.h"

#include "render/base/error.h"
#include "render/formula/program.h"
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

Viewport::Viewport(ViewportHost host)
    : host_(std::move(host)),
      planner_(host_.wake),
      device_(host_.chain, [this](Device& /*device*/) { stop(); }) {}

bool Viewport::show(FrameRequest request, double ms, bool previews_only) {
    // A colouring that needs fewer channels is no reason to compute again.
    FrameRequest as_it_is = request;
    as_it_is.channels = request_.channels;
    if (as_it_is == request_ && request_.channels.covers(request.channels)) request = as_it_is;
    try {
        return device_.run([&](Device& device) {
            const bool changed = follow(request);
            if (planning_) plan(device, passes_.empty() ? ms : 0);
            return work(device, ms, previews_only) || changed;
        });
    } catch (const std::exception& error) {
        stop();
        request_ = request;  // It is not tried again until something changes.
        if (host_.chain.exhausted()) return false;  // The chain can tell why.
        throw std::runtime_error(std::string("the picture could not be made: ") + cause_of(error));
    }
}

// Returns whether the request is new.
bool Viewport::follow(const FrameRequest& request) {
    const bool changed = request != request_;
    behind_ = changed && worth_finishing(request);
    if (changed && !behind_) {
        drop_passes();
        sketcher_.reset();
        request_ = request;
        request_at_ms_ = host_.now_ms();
        planning_ = true;
        tried_stand_in_ = false;
    }
    return changed;
}

// While the view or c moves, every frame brings a new request. If each one cancelled the last, a
// slow back end would never get past its coarse pass.
bool Viewport::worth_finishing(const FrameRequest& next) const {
    if (passes_.empty() || compiling_ || next.size != request_.size ||
        next.settings != request_.settings)
        return false;
    const bool coarse = passes_.front().stride.width == coarse_cell;
    return request_age_ms() < 3 * quick_ms &&
           (coarse || estimate_ms_ * share_of_pixels(passes_.front()) < quick_ms);
}

void Viewport::stop() {
    drop_passes();
    sketcher_.reset();
    planner_.cancel();
    request_.size = {};
    planning_ = behind_ = false;
}

void Viewport::drop_passes() {
    if (Device* device = device_.get()) device->drop();
    passes_.clear();
    pass_started_ = compiling_ = false;
    estimate_ms_ = 0;
    exact_ = false;
    working_.clear();
}

void Viewport::plan(Device& device, double ms) {
    if (std::optional<Plan> plan = planner_.plan(request_, ms)) {
        drop_passes();
        plan_ = std::move(*plan);
        planning_ = false;
        queue_passes(device, plan_.job);
    } else if (!std::exchange(tried_stand_in_, true)) {
        if (const std::optional<Job> job = planner_.stand_in(request_)) queue_passes(device, *job);
    }
}

void Viewport::queue_passes(Device& device, const Job& job) {
    if (!device.surely_quick(job, request_.settings)) {
        passes_.push_back(preview_of(job, coarse_cell));
        if (job.budget > 4 * passes_.back().budget) passes_.push_back(preview_of(job, 1));
    }
    passes_.push_back(job);
}

bool Viewport::work(Device& device, double ms, bool previews_only) {
    const double until_ms = host_.now_ms() + ms;
    bool changed = false;
    while (passes_.size() > (previews_only ? 1U : 0U)) {
        if (!pass_started_) {
            compiling_ = !device.ready_for(passes_.front(), request_.channels, request_.settings);
            if (compiling_) return sketch() || changed;
            sketcher_.reset();
            working_.begin(passes_.front(), request_.scene.view,
                           passes_.front().channels_for(request_.channels));
            device.start(passes_.front(), request_.settings);
            pass_started_ = true;
        }
        Progress progress;
        const Timing timing =
            device.advance(working_.surface, progress, std::max(0.0, until_ms - host_.now_ms()));
        changed =
            std::exchange(working_.rows, progress.rows.load()) != progress.rows.load() || changed;
        if (!working_.complete()) break;
        finish_pass(timing);
    }
    return changed;
}

// It must come well before the kernel, so a costly formula gets fewer pixels and steps.
bool Viewport::sketch() {
    const Job& job = passes_.back();
    const int cost = job.program->in_double.step.cost();
    Job preview = preview_of(job, job.program->is_cheap() ? medium_cell : coarse_cell);
    preview.budget =
        std::min(preview.budget, static_cast<std::uint32_t>(job.lead_in) +
                                     std::max(16U, 30'000U / (static_cast<unsigned>(cost) + 30)));
    if (!sketcher_.advance(preview, request_.scene.view, request_.channels,
                           request_.settings.threads, preview_))
        return false;
    tallied_ = false;
    return true;
}

void Viewport::finish_pass(const Timing& timing) {
    const Job pass = passes_.front();
    passes_.pop_front();
    pass_started_ = false;
    exact_ = passes_.empty() && !planning_;

    Layer* layer = exact_ ? &result_ : &preview_;
    if (pass.stride.width == coarse_cell) {
        estimate_ms_ = timing.compute_ms / share_of_pixels(pass);
        if (estimate_ms_ > quick_ms) passes_.push_front(preview_of(passes_.back(), medium_cell));
        // Showing it for just a moment would flicker.
        const Job& next = passes_.front();
        if (!newest().empty() && next.budget == pass.budget &&
            estimate_ms_ * share_of_pixels(next) < quick_ms)
            layer = &backdrop_;
    }
    std::swap(*layer, working_);
    working_.clear();
    if (layer != &backdrop_) tallied_ = false;
    if (exact_) {
        backdrop_.clear();
        preview_.clear();
        timing_ = timing;
        result_scene_ = request_.scene;
        ++result_number_;
    }
}

void Viewport::tally() {
    if (tallied_ || newest().empty() || host_.chain.exhausted()) return;
    try {
        histogram_ = device_.run(
            [&](Device& device) { return device.histogram(newest().job, newest().surface); });
    } catch (const std::exception&) {
        if (!host_.chain.exhausted()) throw;
        drop_passes();
    }
    tallied_ = true;
}

std::vector<const Layer*> Viewport::layers() const {
    // The last exact picture, moved and scaled, beats a preview for as long as it is the sharper.
    bool result_on_top = false;
    if (!result_.empty() && !preview_.empty()) {
        const Job& old = result_.job;
        const Job& now = preview_.job;
        const ViewMap map = map_between(result_.view, preview_.view);
        result_on_top = same_set(result_scene_, request_.scene) &&
                        2 * old.max_iter > now.max_iter &&
                        std::hypot(map.scale_re, map.scale_im) < now.stride.width;
    }
    std::vector<const Layer*> layers{&backdrop_, result_on_top ? &preview_ : &result_,
                                     result_on_top ? &result_ : &preview_};
    // Part of a quick pass would only tear the picture.
    if (estimate_ms_ * share_of_pixels(working_.job) > quick_ms || request_age_ms() > 3 * quick_ms)
        layers.push_back(&working_);
    std::erase_if(layers, [](const Layer* layer) { return layer->empty(); });
    return layers;
}

bool Viewport::wants_frames() const {
    return passes_.empty() ? behind_ : compiling_ || !works_unattended();
}

double Viewport::progress() const {
    if (passes_.size() != 1 || planning_) return exact_ ? 1 : 0;
    return static_cast<double>(working_.rows.top + working_.rows.bottom) / request_.size.height;
}

}  // namespace juliascope
