#include "app/gui/viewport/viewport.h"

#include "render/base/error.h"
#include "render/paint/painter.h"

namespace juliascope {

Viewport::Viewport(ViewportHost host)
    : host_(std::move(host)), planner_(host_.wake), device_(host_.chain, [this] { stop(); }) {}

bool Viewport::show(FrameRequest request, double ms, bool previews_only) {
    // A colouring that needs less of the orbits is no reason to compute again.
    FrameRequest as_it_is = request;
    as_it_is.channels = request_.channels;
    as_it_is.scene.colouring = request_.scene.colouring;
    if (as_it_is == request_ && request_.channels.covers(request.channels) &&
        request_.scene.colouring.has_orbits_for(request.scene.colouring))
        request = as_it_is;
    motion_.note(request, host_.now_ms());
    try {
        return device_.run([&] {
            bool changed = false;
            // A device that works unattended is not left idle while a request waits.
            do {
                changed = follow(request) || changed;
                if (provisional_ && !motion_.moving()) choose_limit_at_rest();
                if (planning_) plan(job_ ? 0 : ms);
                changed = work(std::exchange(ms, 0), previews_only) || changed;
            } while (behind_ && !running_ && works_unattended());
            return changed;
        });
    } catch (const std::exception& error) {
        stop();
        request_ = request;  // It is not tried again until something changes.
        if (host_.chain.exhausted()) return false;  // The chain can tell why.
        if (dynamic_cast<const TooDeep*>(&error) != nullptr) {
            if (const std::optional<View> before = planner_.view_before(request))
                throw ZoomStopped(error.what(), *before);
        }
        if (dynamic_cast<const InputError*>(&error) != nullptr) blank();
        throw std::runtime_error(std::string("the picture could not be made: ") + cause_of(error));
    }
}

// Returns whether the request is new.
bool Viewport::follow(const FrameRequest& request) {
    const bool changed = request != request_;
    behind_ = changed && worth_finishing(request);
    if (changed && !behind_) {
        drop_pass();
        sketcher_.reset();
        chooser_.begin(request.size, costs_alike(request_, request));
        request_ = request;
        job_.reset();
        planning_ = true;
        exact_ = provisional_ = false;
    }
    return changed;
}

void Viewport::choose_limit_at_rest() {
    if (running_ && running_->pass().kind == Pass::Kind::exact) drop_pass();
    planning_ = true;
    exact_ = provisional_ = false;
}

// While the view or c moves, every frame brings a new request. If each one cancelled the last, a
// slow back end would never finish a pass.
bool Viewport::worth_finishing(const FrameRequest& next) const {
    if (!running_ || next.size != request_.size || next.settings != request_.settings) return false;
    const Pass& pass = running_->pass();
    const double age_ms = running_->age_ms(host_.now_ms());
    if (pass.first && !pass.could_be_coarser() && motion_.moving()) return true;
    if (pass.overdue_after(age_ms)) return false;
    if (!pass.first) return pass.expected_ms < quick_ms;
    return pass.expected_ms - age_ms < quick_ms || (pass.ahead && motion_.zoom_rate() > 0);
}

void Viewport::stop() {
    drop_pass();
    sketcher_.reset();
    planner_.cancel();
    request_.size = {};
    job_.reset();
    planning_ = behind_ = exact_ = provisional_ = false;
}

void Viewport::drop_pass() {
    if (Device* device = device_.get()) device->pacing().drop();
    compiling_ = false;
    if (!running_) return;
    const double age_ms = running_->age_ms(host_.now_ms());
    if (running_->pass().first && running_->pass().overdue_after(age_ms))
        chooser_.given_up(running_->pass(), age_ms);
    running_->layer().clear();
    running_.reset();
}

void Viewport::plan(double ms) {
    planner_.suit(device_.first_is_slow_in_double());
    const bool with_float = motion_.moving() && chooser_.may_want_float(request_.size);
    if (std::optional<Plan> plan = planner_.plan(request_, motion_.moving(), with_float, ms)) {
        if (running_ && !running_->pass().first) drop_pass();
        plan_ = std::move(*plan);
        job_ = plan_.job;
        provisional_ = planner_.provisional();
        planning_ = false;
    } else if (!job_) {
        job_ = planner_.stand_in(request_);
    }
}

bool Viewport::work(double ms, bool previews_only) {
    const double until_ms = host_.now_ms() + ms;
    bool changed = false;
    while (running_ || (job_ && !exact_ && !behind_ && start_pass(previews_only))) {
        changed = running_->advance(*device_.get(), request_.settings,
                                    std::max(0.0, until_ms - host_.now_ms())) ||
                  changed;
        device_.note_time(running_->timing().compute_ms);
        const Pass& pass = running_->pass();
        if (running_->done()) {
            finish_pass();
        } else if (pass.first && pass.could_be_coarser() && running_->share_done() < 0.5 &&
                   pass.overdue_after(running_->age_ms(host_.now_ms()))) {
            drop_pass();
        } else {
            break;
        }
    }
    return (compiling_ && sketch()) || changed;
}

bool Viewport::start_pass(bool previews_only) {
    // A race against the CPU (see double_races.h) would wait for the formula's kernel, so there is
    // none until that kernel is ready.
    Pacing& pacing = device_.offer({*job_, request_.channels, request_.settings, false}).pacing();
    compiling_ = !pacing.ready_for(*job_, request_.channels, request_.settings);
    if (compiling_) return false;
    sketcher_.reset();
    std::optional<Pass> pass =
        chooser_.next({*job_, request_.scene.view, motion_, !planning_,
                       pacing.surely_quick(*job_, request_.settings), previews_only,
                       [&] { return kept_.grain(request_.scene, request_.size); },
                       [&] { return planner_.in_float(*job_, request_); }});
    if (!pass) return false;
    Layer& layer = pass->kind == Pass::Kind::exact
                       ? next_result_
                       : kept_.spare(request_.scene.view, request_.size);
    Device& device =
        device_.offer({pass->job, pass->job.channels_for(request_.channels), request_.settings});
    running_.emplace(std::move(*pass), request_, device, layer, host_.now_ms());
    return true;
}

void Viewport::finish_pass() {
    const Pass& pass = running_->pass();
    chooser_.finished(pass, running_->timing().compute_ms);
    if (pass.kind == Pass::Kind::exact) {
        kept_.keep_exact(running_->layer(), request_.scene);
        exact_ = true;
        tallied_ = false;
        timing_ = running_->timing();
        declined_ = device_.declined();
        ++result_number_;
    } else if (pass.kind == Pass::Kind::probe && !newest().empty() && !behind_ &&
               chooser_.exact_is_near(*job_)) {
        running_->layer().clear();
    } else {
        keep(running_->layer());
    }
    running_.reset();
}

void Viewport::keep(Layer& preview) {
    kept_.keep(preview, request_.scene, motion_.latest().scene.view, request_.size);
    tallied_ = false;
}

bool Viewport::sketch() {
    Layer* sketched = sketcher_.advance(*job_, request_);
    if (sketched == nullptr) return false;
    Layer& layer = kept_.spare(request_.scene.view, request_.size);
    std::swap(layer, *sketched);
    keep(layer);
    return true;
}

void Viewport::tally() {
    if (tallied_ || newest().empty() || host_.chain.exhausted()) return;
    try {
        histogram_ = device_.run(
            [&] { return device_.get()->painter().histogram(newest().job, newest().surface); });
    } catch (const std::exception&) {
        if (!host_.chain.exhausted()) throw;
        drop_pass();
        job_.reset();
        planning_ = behind_ = exact_ = provisional_ = false;
    }
    tallied_ = true;
}

std::vector<const Layer*> Viewport::layers(const View& view, Size screen) const {
    std::vector<const Layer*> layers = kept_.visible(view, screen);
    if (!running_ || running_->layer().empty()) return layers;
    // Part of a quick pass would only tear the picture, and part of a coarse one blur it.
    const Pass& pass = running_->pass();
    const bool slow = (!pass.first && pass.expected_ms > quick_ms) ||
                      (!pass.ahead && running_->age_ms(host_.now_ms()) > 3 * quick_ms);
    if (slow && (pass.kind == Pass::Kind::exact || pass.cell < kept_.grain(request_.scene, screen)))
        layers.push_back(&running_->layer());
    return layers;
}

// With no pass under way, it may be waiting to see that the motion has ended.
bool Viewport::wants_frames() const {
    if (running_) return !works_unattended();
    return behind_ || compiling_ || provisional_ || (job_ && !exact_ && motion_.moving());
}

double Viewport::progress() const {
    if (exact_) return 1;
    return running_ && running_->pass().kind == Pass::Kind::exact ? running_->share_done() : 0;
}

}  // namespace juliascope
