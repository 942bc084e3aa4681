#include "app/gui/shell/layout.h"

#include <algorithm>

namespace juliascope {
namespace {

constexpr float narrow_panel = 340;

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

// The tabs need the margins too, and stay where they are when the panel widens.
void draw_tabs(const PanelContext& context) {
    Widgets& ui = context.ui;
    constexpr std::array<std::string_view, 6> tabs{"Explore", "Colour",    "Launch",
                                                   "Kernel",  "Classroom", "Export"};
    auto tab = static_cast<std::size_t>(context.controls.tab);
    const float margin = ui.px(4);
    const float right =
        std::min(ui.px(narrow_panel), ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x +
                                          ImGui::GetStyle().WindowPadding.x);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    ImGui::PushClipRect({0, draw.GetClipRectMin().y}, {right, draw.GetClipRectMax().y}, false);
    ImGui::SetCursorPosX(margin);
    if (ui.segments(tabs, "", tab, right - 2 * margin))
        context.controls.tab = static_cast<Tab>(tab);
    ImGui::PopClipRect();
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

int ScreenLayout::panel_width(const Controls& controls, const Theme& theme, Size window) {
    if (!controls.panel_shown) return 0;
    const float wanted = controls.tab == Tab::kernel ? 770 : narrow_panel;  // For 100 columns.
    return std::min(static_cast<int>(wanted * theme.scale), window.width * 3 / 5);
}

void ScreenLayout::draw(const PanelContext& context,
                        const std::optional<std::array<Offset, 2>>& zoom_box) {
    ImGui::PushFont(context.ui.theme().regular);  // Or ImGui 1.92 would keep its first size.
    if (context.stage.x > 0) {
        draw_panel(context);
        if (context.controls.tab == Tab::save) export_tab_.draw_crop_frame(context);
    }
    if (context.controls.tab != Tab::save && context.session.motion.previewing())
        context.session.motion.stop(context.controls);
    if (context.controls.tab != Tab::colour ||
        !is_orbit_trap(context.controls.chosen_layer().texturing().kind))
        context.controls.placing_orbit_trap = false;
    if (zoom_box) draw_zoom_box(context, *zoom_box);
    marks_.draw(context);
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
    if (browsing) return;
    switch (context.controls.dialog) {
        case Dialog::none: draw_lesson(context); break;
        case Dialog::gallery: gallery_.draw(context); break;
        case Dialog::entries: draw_entries_dialog(context); break;
        case Dialog::help: draw_help_dialog(context); break;
    }
}

void ScreenLayout::draw_panel(const PanelContext& context) {
    Widgets& ui = context.ui;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({static_cast<float>(context.stage.x), context.picture_max.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_MenuBar);
    draw_menu_bar(context);
    draw_status(context);
    draw_tabs(context);
    if (context.controls.tab == Tab::kernel) {
        end_lesson(context.controls);  // A student's kernel needs the picture.
        kernel_tab_.draw(context);
        return ImGui::End();
    }

    // The timings stay in sight while the tab scrolls. In a low window the whole panel scrolls.
    const float room =
        context.picture_max.y - ImGui::GetCursorPosY() - ImGui::GetStyle().WindowPadding.y;
    ImGui::PushID(static_cast<int>(context.controls.tab));
    ImGui::BeginChild("tab", {0, std::max(room - timing_height_, ui.px(250))});
    draw_tab(context);
    ImGui::EndChild();
    ImGui::PopID();

    const float top = ImGui::GetCursorPosY();
    // A chart has times of its own, and its choices need the room.
    if (context.controls.tab != Tab::classroom ||
        !ExperimentRunner::has_experiment(context.controls.lesson)) {
        ImGui::Separator();
        ImGui::Dummy({0, 0});
        draw_timing(context);
    }
    timing_height_ = ImGui::GetCursorPosY() - top + 1;
    ImGui::End();
}

void ScreenLayout::draw_tab(const PanelContext& context) {
    switch (context.controls.tab) {
        case Tab::explore: explore_tab_.draw(context); break;
        case Tab::colour: colour_tab_.draw(context); break;
        case Tab::launch: draw_launch_tab(context); break;
        case Tab::kernel: break;  // It has the whole panel.
        case Tab::classroom: draw_classroom_tab(context); break;
        case Tab::save: export_tab_.draw(context); break;
    }
}

}  // namespace juliascope
