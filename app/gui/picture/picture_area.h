// The area beside the panel: the picture, or float and double side by side, and perhaps an overlay
// that is worked out from the counts. It also keeps the other plane's view, wherever that is shown.
#pragma once

#include <set>

#include "app/gui/controls/controls.h"
#include "app/gui/picture/kernel_layer.h"
#include "app/gui/picture/pane.h"
#include "render/base/stopwatch.h"

namespace juliascope {

class PictureArea {
public:
    explicit PictureArea(const ViewportHost& host) : julia_(host), map_(host), double_side_(host) {}

    // Returns whether the picture changed. `settings` must have a launch shape that can run.
    // `other_size` is that of the other plane's view, if it is on screen.
    bool update(const Controls& controls, const ComputeSettings& settings, Size size,
                std::optional<Size> other_size, double ms);
    void stop();
    void start_afresh() { main_->viewport.stop(); }
    // A student's picture takes the place of the viewport's, for as long as it is of the same view.
    void offer(const std::shared_ptr<const KernelPicture>& picture) { kernel_layer_.set(picture); }
    [[nodiscard]] bool shows_kernel() const { return kernel_layer_.is_of(viewport().request()); }
    void draw(const Controls& controls, Rect area);
    void draw_other(Rect area);

    [[nodiscard]] bool working() const {
        return main_->working() || double_side_.working() || other_working();
    }
    // How soon its work needs another frame, unless it will wake the window itself.
    [[nodiscard]] std::optional<double> due_in_ms() const;
    [[nodiscard]] bool exact() const {
        return main_->viewport.exact() && (!split_ || double_side_.exact()) && !main_->working() &&
               !other_working();
    }
    // Whether the picture has been exact for a moment. Work that can wait, waits for this.
    [[nodiscard]] bool resting() const { return resting_; }

    // When the picture is split, this is the float side.
    [[nodiscard]] const Viewport& viewport() const { return main_->viewport; }
    [[nodiscard]] const Viewport& other_viewport() const { return other_->viewport; }
    [[nodiscard]] const Viewport& double_side() const { return double_side_; }

    // The share of counts that differ, or of lanes at work, once the picture rests.
    [[nodiscard]] std::optional<double> lesson_share() const { return lesson_share_; }

private:
    void time_again_when_warm(Precision in_float);
    void analyse(const Controls& controls, const LaunchSettings& launch);
    void update_other(const Controls& controls, const ComputeSettings& settings,
                      std::optional<Size> size, double ms);
    [[nodiscard]] bool other_working() const { return other_waits_ || other_->working(); }

    // Each plane keeps its pane, so that a swap has something to show at once.
    Pane julia_;
    Pane map_;
    Pane* main_ = &julia_;
    Pane* other_ = &map_;
    Scene other_scene_;
    bool other_waits_ = false;
    Stopwatch since_exact_;
    Viewport double_side_;
    KernelLayer kernel_layer_;
    GlPainter painter_;
    bool split_ = false;
    std::set<Precision> warm_;  // The precisions that the split's float side has already run in.
    Lesson lesson_ = Lesson::none;
    Stopwatch unchanged_;
    bool resting_ = false;

    Texture overlay_{byte_texels};
    std::optional<double> lesson_share_;
};

}  // namespace juliascope
