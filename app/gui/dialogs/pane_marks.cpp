// What is drawn on each plane's picture: its warning, its depth, and the ring at c on the map. When
// the planes are side by side, the active half also gets an outline.
#include "app/gui/dialogs/card.h"
#include "app/gui/panels/map_panel.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

void mark_pane(const PanelContext& context, Rect area, bool is_picture) {
    const Controls& controls = context.controls;
    const Scene& scene = controls.scene;
    const Plane plane = is_picture ? scene.formula.plane : other(scene.formula.plane);
    const View view = is_picture ? scene.view : view_of(scene, plane);
    const PanelContext over = context.over(area);
    Widgets& ui = context.ui;

    // People take the blocks at the end of a precision for a bug, so the picture itself says why.
    const std::string warning =
        (is_picture ? context.picture.viewport() : context.picture.other_viewport())
            .warnings()
            .text();
    if (!warning.empty() && controls.lesson != Lesson::precision)
        draw_message(over, is_picture ? "warning" : "other warning", 0, warning, colours::warning);

    const bool diving = controls.diving && is_picture;
    const long depth = view.span.magnitude();
    if (diving || (depth < -1 && controls.panel_shown && controls.lesson == Lesson::none)) {
        // In an outer corner, clear of the notices.
        const bool on_the_left = shows_both(controls) && plane == Plane::parameter;
        const Card card(over, is_picture ? "depth" : "other depth", {on_the_left ? 0.0F : 1.0F, 1},
                        0, Type::regular);
        ui.text("1e" + std::to_string(depth), colours::text,
                diving ? ui.theme().title : ui.theme().bold);
        ui.record_window(is_picture ? "Depth" : "Other depth");
    }

    const bool projected = is_picture && is_projected(scene.formula);
    if (plane == Plane::parameter && !projected && (controls.panel_shown || shows_both(controls)))
        draw_c_marker(context, ImGui::GetBackgroundDrawList(), view, area);
}

}  // namespace

void draw_pane_marks(const PanelContext& context) {
    const Panes panes(context.controls, context.stage);
    mark_pane(context, panes.picture, true);
    if (!panes.beside) return;
    mark_pane(context, *panes.beside, false);
    const PanelContext over = context.over(panes.picture);
    const float half = context.ui.px(1.5F);
    draw_outline({over.picture_min.x + half, over.picture_min.y + half},
                 {over.picture_max.x - half, over.picture_max.y - half}, colours::accent, 2 * half,
                 ImGui::GetBackgroundDrawList());
}

}  // namespace juliascope
