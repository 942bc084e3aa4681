#include "app/gui/picture/picture_area.h"

#include <algorithm>

#include "app/bench/trial.h"
#include "app/gui/controls/panes.h"
#include "cuda/launch/kernel_table.h"
#include "cuda/launch/lane_use.h"
#include "render/camera/two_planes.h"

namespace juliascope {
namespace {

// The small view must not take long, however much is asked of the picture.
void make_cheap(Scene& scene) {
    scene.precision = Precision::automatic;
    scene.auto_iter = true;
    scene.fix_limit(std::min(scene.max_iter, scene.view.span.magnitude() < -3 ? 100'000U : 1000U));
    scene.samples = std::min(scene.samples, 2);
}

// The small map is for aiming, so it stays quiet and legible whatever the picture's colours are.
Colouring small_map_colours() {
    Colouring colouring{};
    colouring.base().palette = *std::ranges::find(palettes(), "frost", &Palette::name);
    return colouring;
}

}  // namespace

bool PictureArea::update(const Controls& controls, const ComputeSettings& settings, Size size,
                         std::optional<Size> other_size, double ms) {
    split_ = controls.lesson == Lesson::precision;
    const Scene& scene = controls.scene;
    if ((scene.formula.plane == Plane::parameter) != (main_ == &map_)) std::swap(main_, other_);
    FrameRequest request(scene, settings, size);
    if (split_) {
        request.scene.precision = controls.lesson_precisions().front();
        time_again_when_warm(request.scene.precision);
    }
    bool changed = main_->viewport.show(request, ms);
    if (split_) {
        // The two exact passes take turns, or each one's time would include the other's.
        request.scene.precision = controls.lesson_precisions().back();
        changed = double_side_.show(request, ms, !main_->viewport.exact()) || changed;
    } else {
        double_side_.stop();
    }

    if (split_ && scene.colouring.needs_histogram()) double_side_.tally();

    // The lessons are about single counts.
    main_->finish(scene.colouring, controls.lesson == Lesson::none ? scene.samples : 1, ms);
    update_other(controls, settings, other_size, ms);

    if (changed || !exact()) unchanged_ = {};
    resting_ = exact() && unchanged_.elapsed_ms() > rest_ms;
    if (!resting_ || lesson_ != controls.lesson) lesson_share_.reset();
    lesson_ = controls.lesson;
    if (resting_ && !lesson_share_) analyse(controls, settings.launch);
    return changed;
}

// The first picture in a precision also loads its kernel, which would spoil the ratio of the times.
// That matters only if they are quick, and then both are made once more.
void PictureArea::time_again_when_warm(Precision in_float) {
    constexpr double cheap_ms = 100;
    if (!exact() || viewport().precision() != in_float || !warm_.insert(in_float).second) return;
    if (viewport().timing().compute_ms + double_side_.timing().compute_ms > cheap_ms) return;
    main_->viewport.stop();
    double_side_.stop();
}

// The other plane waits a moment for the main picture, so that it does not add to the time that is
// shown for the main picture.
void PictureArea::update_other(const Controls& controls, const ComputeSettings& settings,
                               std::optional<Size> size, double ms) {
    constexpr double longest_wait_ms = 250;
    if (main_->viewport.exact()) since_exact_ = {};
    other_waits_ = false;
    if (!size) return other_->stop();

    const bool small = !shows_both(controls);
    other_scene_ = swapped(controls.scene);
    if (small) make_cheap(other_scene_);
    if (small && other_scene_.formula.plane == Plane::parameter)
        other_scene_.colouring = small_map_colours();
    // The line under the map gives the reason.
    if (small && !traits_of(other_scene_).refusal().empty()) {
        other_->stop();
        return other_->viewport.blank();
    }
    other_waits_ = main_->viewport.working() && since_exact_.elapsed_ms() < longest_wait_ms;
    if (other_waits_) return;
    const double share_ms = main_->working() ? ms / 4 : ms;
    other_->viewport.show({other_scene_, settings, *size}, share_ms);
    other_->finish(other_scene_.colouring, other_scene_.samples, share_ms);
}

std::optional<double> PictureArea::due_in_ms() const {
    if (double_side_.wants_frames()) return 0;
    const std::optional<double> own = main_->due_in_ms();
    const std::optional<double> others = other_waits_ ? std::nullopt : other_->due_in_ms();
    return own && others ? std::min(own, others) : (own ? own : others);
}

void PictureArea::draw_other(Rect area) {
    const Placement placement{area, other_scene_.view};
    // Painted rows cannot be moved or scaled, so they serve only the view that they were made for.
    const Layer& painted = other_->refiner.layer();
    if (painted.view == placement.view && painted.job.size() == area.size)
        return draw_viewport(painter_, other_->viewport, other_->refiner, placement,
                             other_scene_.colouring);
    draw_viewport(painter_, other_->viewport, placement, other_scene_.colouring);
}

void PictureArea::stop() {
    main_->stop();
    other_->stop();
    if (double_side_.working()) double_side_.stop();
}

void PictureArea::analyse(const Controls& controls, const LaunchSettings& launch) {
    if (!split_ && controls.lesson != Lesson::divergence) return;
    const std::vector<std::uint32_t> counts = main_->viewport.result().surface.read_counts();
    const Size size = main_->viewport.request().size;
    std::vector<std::uint8_t> values;
    if (split_) {
        const std::vector<std::uint32_t> finer = double_side_.result().surface.read_counts();
        values.resize(counts.size());
        std::transform(
            counts.begin(), counts.end(), finer.begin(), values.begin(),
            [](std::uint32_t a, std::uint32_t b) -> std::uint8_t { return a == b ? 0 : 255; });
        lesson_share_ = differing_share(counts, finer);
    } else {
        const LaneUse use(counts, size, kernel_of(launch).layout, block_of(launch));
        values = use.per_pixel();
        lesson_share_ = use.overall();
    }
    overlay_.resize(size);
    overlay_.upload(values.data());
}

void PictureArea::draw(const Controls& controls, Rect area) {
    const Placement placement{area, controls.scene.view};
    const Colouring& colouring = controls.scene.colouring;
    if (shows_kernel())
        return kernel_layer_.draw(painter_, placement, colouring, viewport().newest_job());
    if (split_) {
        const auto left = static_cast<int>(controls.split * area.size.width);
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.x, area.y, left, area.size.height);
        draw_viewport(painter_, main_->viewport, placement, colouring);
        glScissor(area.x + left, area.y, area.size.width - left, area.size.height);
        draw_viewport(painter_, double_side_, placement, colouring);
        glDisable(GL_SCISSOR_TEST);
    } else {
        draw_viewport(painter_, main_->viewport, main_->refiner, placement, colouring);
    }
    if (const std::optional<Globe> globe = globe_of(controls.scene))
        painter_.draw_globe(*globe, area);
    if (lesson_share_ && (!split_ || controls.mark_differences)) {
        painter_.draw_overlay(overlay_, split_ ? colours::differences : colours::divergence, area);
    }
}

}  // namespace juliascope
