#include "app/gui/dialogs/marks_overlay.h"

#include "app/gui/platform/window.h"

namespace juliascope {
namespace {

// The strokes are for the view `from`, and the picture now shows `to`.
void draw_strokes(const PanelContext& context, const Strokes& strokes, const View& from,
                  const View& to) {
    const ImVec2 low = context.picture_min;
    const ImVec2 high = context.picture_max;
    const float shorter = std::min(high.x - low.x, high.y - low.y);
    const ViewMap map = map_between(from, to);
    const auto place = [&](Offset offset) {
        const Offset moved = map(offset);
        const auto pixels = [&](double spans) {
            return static_cast<float>(std::clamp(spans, -1e3, 1e3)) * shorter;
        };
        return ImVec2{(low.x + high.x) / 2 + pixels(moved.x),
                      (low.y + high.y) / 2 - pixels(moved.y)};
    };

    ImDrawList* draw = ImGui::GetBackgroundDrawList();
    draw->PushClipRect(low, high, true);
    for (const Stroke& stroke : strokes) {
        const ImU32 colour = imgui_colour(stroke.colour);
        const float radius = static_cast<float>(stroke.radius) * shorter;
        const std::array ends{place(stroke.from), place(stroke.to)};
        if (ends[0].x == ends[1].x && ends[0].y == ends[1].y) {
            draw->AddCircleFilled(ends[0], radius, colour);
        } else {
            draw->AddPolyline(ends.data(), 2, colour, 0, 2 * radius);
        }
    }
    draw->PopClipRect();
}

void draw_orbit_trap(const PanelContext& context) {
    const DecimalPoint& trap = context.controls.chosen_layer().orbit_trap;
    const Offset at{trap.re.to_double(), trap.im.to_double()};
    draw_strokes(context,
                 {{at, at, 0.012, {}}, {at, at, 0.009, {255, 255, 255}}, {at, at, 0.004, {}}},
                 {{}, Decimal("1")}, context.controls.orbit_trap_view());
}

}  // namespace

MarksOverlay::MarksOverlay() : worker_(Window::wake) {}

void MarksOverlay::draw(const PanelContext& context) {
    if (context.controls.placing_orbit_trap) draw_orbit_trap(context);
    const Scene& scene = context.controls.scene;
    if (scene.marks == Marks()) {
        if (std::exchange(asked_, std::nullopt)) worker_.cancel();
        drawn_.set({});
        return;
    }
    ask(scene, context.picture.viewport().request().size);
    if (const auto cause = worker_.take_failure())
        context.session.notices.fail("the marks could not be drawn: " + *cause);

    const Drawn drawn = drawn_.get();
    if (std::exchange(warning_, drawn.drawing.warning) != drawn.drawing.warning &&
        !warning_.empty())
        context.session.notices.warn(warning_);
    draw_strokes(context, drawn.drawing.strokes, drawn.view, scene.view);
}

void MarksOverlay::ask(const Scene& scene, Size size) {
    std::pair wanted{scene, size};
    wanted.first.colouring = {};
    if (wanted == asked_) return;
    asked_ = wanted;
    worker_.replace([this, wanted](const std::atomic<bool>& cancel) {
        drawn_.set({wanted.first.view, drawing_of(wanted.first, wanted.second, cancel)});
    });
}

}  // namespace juliascope
