#include "app/gui/picture/picture_area.h"

#include "app/bench/trial.h"
#include "cuda/launch/kernel_registry.h"
#include "cuda/launch/lane_use.h"

namespace juliascope {
namespace {

constexpr Ramp difference_ramp{{{0, 0, 0, 0.55F}, {0, 0, 0, 0}, {1, 0.15F, 0.75F, 1}}};

}  // namespace

bool PictureArea::update(const Controls& controls, const ComputeSettings& settings, Size size,
                         double ms) {
    split_ = controls.lesson == Lesson::precision;
    const Scene& scene = controls.shown();
    FrameRequest request(scene, settings, size);
    if (split_) request.scene.precision = Precision::float32;
    bool changed = main_.show(request, ms);
    if (split_) {
        // The two exact passes take turns, or each would be in the other's time.
        request.scene.precision = Precision::float64;
        changed = double_side_.show(request, ms, !main_.exact()) || changed;
    } else {
        double_side_.stop();
    }

    if (scene.colouring.mode == ColourMode::histogram) {
        main_.tally();
        if (split_) double_side_.tally();
    }

    // The lessons are about single counts.
    refiner_.update(scene.colouring, controls.lesson == Lesson::none ? scene.samples : 1, ms);

    if (changed || !exact()) unchanged_ = {};
    resting_ = exact() && unchanged_.elapsed_ms() > rest_ms;
    if (!resting_ || lesson_ != controls.lesson) lesson_share_.reset();
    lesson_ = controls.lesson;
    if (resting_ && !lesson_share_) analyse(controls, settings.launch);
    return changed;
}

void PictureArea::stop() {
    if (main_.working() || refiner_.working()) main_.stop();
    if (double_side_.working()) double_side_.stop();
}

void PictureArea::analyse(const Controls& controls, const LaunchSettings& launch) {
    if (!split_ && controls.lesson != Lesson::divergence) return;
    const std::vector<std::uint32_t> counts = main_.result().surface.read_counts();
    const Size size = main_.request().size;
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
    const Placement placement{area, controls.shown().view};
    const Colouring& colouring = controls.shown().colouring;
    if (split_) {
        const auto left = static_cast<int>(controls.split * area.size.width);
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.x, area.y, left, area.size.height);
        draw_viewport(painter_, main_, placement, colouring);
        glScissor(area.x + left, area.y, area.size.width - left, area.size.height);
        draw_viewport(painter_, double_side_, placement, colouring);
        glDisable(GL_SCISSOR_TEST);
    } else {
        draw_viewport(painter_, main_, refiner_, placement, colouring);
    }
    if (lesson_share_ && (!split_ || controls.mark_differences)) {
        painter_.draw_overlay(overlay_, split_ ? difference_ramp : divergence_ramp, area);
    }
}

}  // namespace juliascope
