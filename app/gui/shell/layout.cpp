#include "app/gui/shell/layout.h"

#include <algorithm>

#include "app/gui/controls/panes.h"
#include "render/camera/two_planes.h"

namespace juliascope {
namespace {

void draw_lesson(const PanelContext& context) {
    switch (context.controls.lesson) {
        case Lesson::none:
            if (context.controls.tab == Tab::kernel) draw_kernel_card(context);
            break;
        case Lesson::precision: draw_precision_lesson(context); break;
        case Lesson::divergence: draw_divergence_lesson(context); break;
        default: draw_chart_lesson(context); break;
    }
}

void draw_zoom_box(const PanelContext& context, const std::array<Offset, 2>& corners) {
    const ImVec2 size{context.picture_max.x - context.picture_min.x,
                      context.picture_max.y - context.picture_min.y};
    const auto place = [&](Offset offset) {
        const double shorter = std::min(size.x, size.y);
        return ImVec2{context.picture_min.x + static_cast<float>(size.x / 2 + offset.x * shorter),
                      context.picture_min.y + static_cast<float>(size.y / 2 - offset.y * shorter)};
    };
    for (const auto& [colour, thickness] :
         {std::pair{colours::panel, 4.0F}, std::pair{colours::text, 1.5F}}) {
        draw_outline(place(corners[0]), place(corners[1]), colour, context.ui.px(thickness),
                     ImGui::GetBackgroundDrawList());
    }
}

}  // namespace

void ScreenLayout::draw(const PanelContext& context,
                        const std::optional<std::array<Offset, 2>>& zoom_box) {
    ImGui::PushFont(context.ui.theme().regular);  // Or ImGui 1.92 would keep its first size.
    panel_.draw(context);
    timeline_.draw(context);
    const bool shows_export = context.stage.x > 0 && context.controls.tab == Tab::save;
    if (context.controls.timeline_shown && !shows_export) {
        draw_crop_guide(context, context.session.film.film().size);
    } else if (shows_export || context.controls.crop_guide) {
        draw_crop_guide(context, panel_.size_to_export(context));
    }
    if (context.controls.tab != Tab::colour ||
        !is_orbit_trap(context.controls.chosen_layer().texturing().kind))
        context.controls.placing_orbit_trap = false;
    if (zoom_box) draw_zoom_box(context, *zoom_box);
    const Scene& scene = context.controls.scene;
    marks_.draw(context, scene, context.picture.viewport().request().size);
    if (const std::optional<Rect> beside = Panes(context.controls, context.stage).beside)
        other_marks_.draw(context.over(*beside), swapped(scene), beside->size);
    orbit_.draw(context);
    if (context.controls.dialog == Dialog::none && context.session.chooser.unanswered() == nullptr)
        draw_pane_marks(context);
    draw_dialog(context.over(context.stage));
    draw_notices(context.over(context.stage));
    ImGui::PopFont();
}

void ScreenLayout::draw_dialog(const PanelContext& context) {
    const bool browsing = context.session.chooser.unanswered() != nullptr;
    browser_.draw(context);
    if (context.controls.dialog != Dialog::gallery) gallery_.forget_search();
    if (browsing) return;
    switch (context.controls.dialog) {
        case Dialog::none: draw_lesson(context); break;
        case Dialog::gallery: gallery_.draw(context); break;
        case Dialog::entries: draw_entries_dialog(context); break;
        case Dialog::help: draw_help_dialog(context); break;
        case Dialog::actions: action_search_.draw(context); break;
        case Dialog::quitting: draw_quitting_dialog(context); break;
    }
}

}  // namespace juliascope
