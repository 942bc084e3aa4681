#include "app/gui/dialogs/marks_overlay.h"

#include <cstring>

#include "app/gui/platform/window.h"
#include "render/marks/ink.h"
#include "render/marks/marks.h"

namespace juliascope {
namespace {

ImVec2 place_on_screen(const PanelContext& context, Offset offset) {
    const ImVec2 low = context.picture_min;
    const ImVec2 high = context.picture_max;
    const auto pixels = [&](double spans) {
        return static_cast<float>(std::clamp(spans, -1e3, 1e3)) *
               std::min(high.x - low.x, high.y - low.y);
    };
    return {(low.x + high.x) / 2 + pixels(offset.x), (low.y + high.y) / 2 - pixels(offset.y)};
}

void draw_orbit_trap(const PanelContext& context, ImDrawList& draw) {
    const ImVec2 middle = place_on_screen(
        context, map_between({context.controls.chosen_layer().orbit_trap, Decimal("1")},
                             context.controls.orbit_trap_view())
                     .shift);
    const float span = place_on_screen(context, {1, 0}).x - place_on_screen(context, {}).x;
    draw.AddCircleFilled(middle, 0.012F * span, IM_COL32_BLACK);
    draw.AddCircleFilled(middle, 0.009F * span, IM_COL32_WHITE);
    draw.AddCircleFilled(middle, 0.004F * span, IM_COL32_BLACK);
}

}  // namespace

MarksOverlay::MarksOverlay(bool of_picture) : of_picture_(of_picture), worker_(Window::wake) {}

void MarksOverlay::draw(const PanelContext& context, const Scene& scene, Size size) {
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    draw.PushClipRect(context.picture_min, context.picture_max, true);
    update(context, scene, size);
    if (shown_view_) {
        // Until the marks of this view are ready, those of an earlier one are moved and scaled.
        const ViewMap map = map_between(*shown_view_, scene.view);
        const Offset corner = offset_of(texture_.size().width, 0, texture_.size());
        const auto at = [&](double right, double up) {
            return place_on_screen(context, map({right * corner.x, up * corner.y}));
        };
        if (map.zoom() < 8)
            draw.AddImageQuad(imgui_texture(texture_.name()), at(-1, 1), at(1, 1), at(1, -1),
                              at(-1, -1));
    }
    if (of_picture_ && context.controls.placing_orbit_trap) draw_orbit_trap(context, draw);
    draw.PopClipRect();
}

void MarksOverlay::update(const PanelContext& context, const Scene& scene, Size size) {
    if (!has_shapes(scene)) {
        if (std::exchange(asked_, std::nullopt)) worker_.cancel();
        drawn_.set({});
        shown_view_.reset();
        warnings_ = {};
        return;
    }
    ask(scene, size);
    if (const auto cause = worker_.take_failure()) {
        context.session.notices.fail("the marks could not be drawn: " + *cause);
        shown_view_.reset();
    }

    const Drawn drawn = drawn_.get();
    if (drawn.number == 0 || std::exchange(shown_number_, drawn.number) == drawn.number) return;
    if (std::exchange(warnings_, drawn.warnings) != drawn.warnings && !warnings_.empty() &&
        of_picture_)
        context.session.notices.warn(warnings_.text());
    shown_view_.reset();
    if (!drawn.pixels) return;
    texture_.resize(drawn.pixels->size());
    texture_.upload(drawn.pixels->address(Channel::rgba));
    shown_view_ = drawn.view;
}

void MarksOverlay::ask(const Scene& scene, Size size) {
    // Cycling the colours changes no mark.
    std::pair wanted{scene, size};
    for (ColourLayer& layer : wanted.first.colouring.layers) layer.offset = 0;
    if (wanted == asked_ || size.area() == 0) return;
    // Rays can take a while, and those of another plane or formula would mislead meanwhile.
    if (asked_ && asked_->first.formula != scene.formula) shown_view_.reset();
    asked_ = wanted;
    worker_.replace([this, wanted, number = ++asked_number_](const std::atomic<bool>& cancel) {
        const Drawing drawing = drawing_of(wanted.first, wanted.second, cancel);
        Drawn drawn{number, wanted.first.view, drawing.warnings};
        if (!drawing.shapes.empty()) {
            const Surface& pixels = drawn.pixels.emplace(wanted.second, Channels{Channel::rgba});
            std::memset(pixels.address(Channel::rgba), 0, pixels.bytes());
            ink_shapes(drawing, wanted.second, pixels);
        }
        drawn_.set(drawn);
    });
}

}  // namespace juliascope
