// The area beside the panel: one viewport, or float and double side by side, and perhaps an overlay
// that is worked out from the counts.
#pragma once

#include "app/gui/picture/draw_viewport.h"
#include "app/gui/session/controls.h"
#include "render/base/stopwatch.h"

namespace juliascope {

constexpr Ramp divergence_ramp{
    {{0.92F, 0.2F, 0.25F, 0.92F}, {0.98F, 0.78F, 0.25F, 0.88F}, {0.06F, 0.17F, 0.3F, 0.85F}}};

class PictureArea {
public:
    explicit PictureArea(const ViewportHost& host)
        : main_(host), double_side_(host), refiner_(main_) {}

    // Returns whether the picture changed. `settings` must have a launch shape that can run.
    bool update(const Controls& controls, const ComputeSettings& settings, Size size, double ms);
    void stop();
    void start_afresh() { main_.stop(); }
    void draw(const Controls& controls, Rect area);

    [[nodiscard]] bool working() const {
        return main_.working() || double_side_.working() || refiner_.working();
    }
    // How soon its work needs another frame, unless it will wake the window itself.
    [[nodiscard]] std::optional<double> due_in_ms() const {
        return main_.wants_frames() || double_side_.wants_frames() ? 0 : refiner_.due_in_ms();
    }
    [[nodiscard]] bool exact() const {
        return main_.exact() && (!split_ || double_side_.exact()) && !refiner_.working();
    }
    // Whether the picture has been exact for a moment. Work that can wait, waits for this.
    [[nodiscard]] bool resting() const { return resting_; }

    // When the picture is split, this is the float side.
    [[nodiscard]] const Viewport& viewport() const { return main_; }
    [[nodiscard]] const Viewport& double_side() const { return double_side_; }

    // The share of counts that differ, or of lanes at work, once the picture rests.
    [[nodiscard]] std::optional<double> lesson_share() const { return lesson_share_; }

private:
    void analyse(const Controls& controls, const LaunchSettings& launch);

    Viewport main_;
    Viewport double_side_;
    Refiner refiner_;
    GlPainter painter_;
    bool split_ = false;
    Lesson lesson_ = Lesson::none;
    Stopwatch unchanged_;
    bool resting_ = false;

    Texture overlay_{byte_texels};
    std::optional<double> lesson_share_;
};

}  // namespace juliascope
