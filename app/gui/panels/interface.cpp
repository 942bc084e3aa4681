#include "app/gui/panels/interface.h"

#include <algorithm>

#include "app/gui/panels/card.h"

namespace juliascope {
namespace {

void draw_lesson(const PanelContext& context) {
    switch (context.controls.lesson) {
        case Lesson::none: break;
        case Lesson::precision: draw_precision_lesson(context); break;
        case Lesson::race: draw_race_lesson(context); break;
        case Lesson::sweep: draw_sweep_lesson(context); break;
        case Lesson::divergence: draw_divergence_lesson(context); break;
        case Lesson::costs: draw_costs_lesson(context); break;
    }
}

// People take the blocks at the end of a precision for a bug, so the picture itself says why.
void draw_precision_warning(const PanelContext& context) {
    const PrecisionChoice& choice = context.stage.canvas().precision();
    if (choice.resolves || context.controls.lesson == Lesson::precision) return;
    const Card card(context, "warning", {0.5F, 0});
    context.ui.text(choice.warning(), colours::warning, context.ui.theme().regular);
}

}  // namespace

int Interface::panel_width(const Controls& controls, const Theme& theme, Size window) {
    return controls.panel_shown
               ? std::min(static_cast<int>(340 * theme.scale), window.width * 3 / 5)
               : 0;
}

void Interface::draw(const PanelContext& context) {
    if (context.stage_min.x > 0) {
        draw_panel(context);
        if (context.controls.tab == Tab::save) export_tab_.draw_crop_frame(context);
    }
    draw_lesson(context);
    draw_precision_warning(context);
}

void Interface::draw_panel(const PanelContext& context) {
    Widgets& ui = context.ui;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({context.stage_min.x, context.stage_max.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ui.text("Juliascope", colours::text, ui.theme().title);
    draw_status(context);
    ImGui::Dummy({0, ui.px(2)});
    constexpr std::array<std::string_view, 4> tabs{"Explore", "Launch", "Classroom", "Export"};
    ui.enum_segments(tabs, "", context.controls.tab);
    ImGui::Dummy({0, ui.px(2)});

    // The timings stay in sight while the tab scrolls. In a low window the whole panel scrolls.
    const float room =
        context.stage_max.y - ImGui::GetCursorPosY() - ImGui::GetStyle().WindowPadding.y;
    ImGui::PushID(static_cast<int>(context.controls.tab));
    ImGui::BeginChild("tab", {0, std::max(room - timing_height_, ui.px(250))});
    draw_tab(context);
    ImGui::EndChild();
    ImGui::PopID();

    const float top = ImGui::GetCursorPosY();
    ImGui::Separator();
    ImGui::Dummy({0, 0});
    draw_timing(context);
    timing_height_ = ImGui::GetCursorPosY() - top + 1;
    ImGui::End();
}

void Interface::draw_tab(const PanelContext& context) {
    switch (context.controls.tab) {
        case Tab::explore: draw_explore_tab(context); break;
        case Tab::launch: draw_launch_tab(context); break;
        case Tab::classroom: draw_classroom_tab(context); break;
        case Tab::save: export_tab_.draw(context); break;
    }
}

}  // namespace juliascope
