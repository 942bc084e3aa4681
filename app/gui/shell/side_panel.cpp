#include "app/gui/shell/side_panel.h"

#include <algorithm>
#include <cmath>

namespace juliascope {
namespace {

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

int widest_panel(int window_width) {
    return window_width * 3 / 5;
}

// A line from edge to edge, at the place where the next control would begin.
void draw_divider(float above = 0) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float y = ImGui::GetCursorScreenPos().y - above;
    const float right = ImGui::GetWindowWidth();
    draw.PushClipRect({0, 0}, {right, ImGui::GetWindowHeight()});
    draw.AddRectFilled({0, y}, {right, y + ImGui::GetStyle().FrameBorderSize}, colours::line);
    draw.PopClipRect();
}

// The tabs need the margins too, and stay where they are when the Kernel tab widens the panel.
void draw_tabs(const PanelContext& context) {
    Widgets& ui = context.ui;
    constexpr std::array icons{Icon::compass, Icon::brush,     Icon::bolt,
                               Icon::code,    Icon::classroom, Icon::download};
    std::vector<Widgets::TabHead> heads;
    heads.reserve(icons.size());
    for (std::size_t i = 0; i < icons.size(); ++i) heads.push_back({icons[i], tab_names[i]});
    Widgets::TabHead& exports = heads[static_cast<std::size_t>(Tab::save)];
    for (const ExportQueue::Status& status : context.session.exports.list()) {
        const bool failed = status.state == ExportQueue::State::failed;
        if (failed || !status.ended()) ++exports.badge;
        if (failed) exports.badge_colour = colours::error;
    }

    auto tab = static_cast<std::size_t>(context.controls.tab);
    const float margin = ui.px(8);
    const float right =
        std::min(ui.px(static_cast<float>(context.controls.panel_widths.usual)),
                 ImGui::GetWindowContentRegionMax().x + ImGui::GetStyle().WindowPadding.x);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    ImGui::PushClipRect({0, draw.GetClipRectMin().y}, {right, draw.GetClipRectMax().y}, false);
    ImGui::SetCursorPosX(margin);
    if (ui.tabs(heads, tab, right - 2 * margin)) context.controls.tab = static_cast<Tab>(tab);
    ImGui::PopClipRect();
    draw_divider(ImGui::GetStyle().ItemSpacing.y);
    ImGui::Dummy({0, 0});
}

// It reaches a little into the margins, which keeps its scrollbar clear of the controls.
void begin_scrolling_part(const Widgets& ui, float height) {
    const float padding = std::floor(ui.px(4));
    const float width = ImGui::GetContentRegionAvail().x + 2 * padding;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() - padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding, 0});
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild("tab", {width, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild("tab", {width, height}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
    ImGui::PopStyleVar();
}

// It shows only while the mouse is near, so that the picture is otherwise all there is.
void draw_way_back(const PanelContext& context) {
    Widgets& ui = context.ui;
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    if (!ImGui::IsMousePosValid() || mouse.x > ui.px(90) || mouse.y > ui.px(90)) return;
    ImGui::SetNextWindowPos({ui.px(8), ui.px(8)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(4), ui.px(4)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(8));
    ImGui::Begin(
        "way back", nullptr,
        fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    if (ui.icon_button(Icon::show_panel, "Show the panel", "Show the panel (H)"))
        context.session.perform(Action::panel);
    ImGui::End();
}

}  // namespace

int SidePanel::width(const Controls& controls, const Theme& theme, Size window) {
    if (!controls.panel_shown) return 0;
    const PanelWidths& widths = controls.panel_widths;
    const auto wanted =
        static_cast<float>(controls.tab == Tab::kernel ? widths.for_code : widths.usual);
    return std::min(static_cast<int>(wanted * theme.scale), widest_panel(window.width));
}

void SidePanel::draw(const PanelContext& context) {
    if (context.stage.x == 0 || context.controls.tab != Tab::colour) colour_tab_.hide();
    if (context.stage.x == 0) return draw_way_back(context);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({static_cast<float>(context.stage.x), context.window_height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        {ImGui::GetStyle().WindowPadding.x, std::floor(context.ui.px(6))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("panel", nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(2);
    ImGui::SetScrollX(
        0);  // The tab reaches into the margins, so ImGui could scroll sideways to it.
    draw_toolbar(context);
    draw_tabs(context);
    draw_body(context);
    ImGui::End();
    draw_edge(context);
}

void SidePanel::draw_body(const PanelContext& context) {
    Widgets& ui = context.ui;
    if (context.controls.tab == Tab::kernel) {
        end_lesson(context.controls);  // A student's kernel needs the picture.
        return kernel_tab_.draw(context);
    }

    // The timings stay in sight while the tab scrolls. In a low window the whole panel scrolls.
    const float room = context.window_height - ImGui::GetCursorPosY() - std::floor(ui.px(6));
    ImGui::PushID(static_cast<int>(context.controls.tab));
    begin_scrolling_part(ui, std::max(room - timing_height_, ui.px(250)));
    draw_tab(context);
    ImGui::EndChild();
    ImGui::PopID();

    const float top = ImGui::GetCursorPosY();
    draw_divider();
    ImGui::Dummy({0, 0});
    // A chart has times of its own, and its choices need the room.
    const bool has_chart = context.controls.tab == Tab::classroom &&
                           ExperimentRunner::has_experiment(context.controls.lesson);
    has_chart ? draw_status(context) : draw_timing(context);
    timing_height_ =
        ImGui::GetCursorPosY() - top + ui.px(context.controls.shows_baseline() ? 9 : 5);
}

void SidePanel::draw_tab(const PanelContext& context) {
    switch (context.controls.tab) {
        case Tab::explore: explore_tab_.draw(context); break;
        case Tab::colour: colour_tab_.draw(context); break;
        case Tab::launch: draw_launch_tab(context); break;
        case Tab::kernel: break;  // It has the whole panel.
        case Tab::classroom: draw_classroom_tab(context); break;
        case Tab::save: export_tab_.draw(context); break;
    }
}

// The strip that resizes the panel. It is a window of its own, so that it does not scroll.
void SidePanel::draw_edge(const PanelContext& context) {
    Widgets& ui = context.ui;
    const auto edge = static_cast<float>(context.stage.x);
    const ImVec2 size{std::ceil(ui.px(5)), std::max(1.0F, context.window_height)};
    ImGui::SetNextWindowPos({edge - size.x, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin("edge", nullptr,
                 fixed_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::InvisibleButton("edge", size);
    ui.describe("Panel edge", "Drag to resize the panel. A double click resets it.");
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        ImGui::GetWindowDrawList()->AddRectFilled({edge - ui.px(2), 0}, {edge, size.y},
                                                  colours::accent);
    }

    const auto member =
        context.controls.tab == Tab::kernel ? &PanelWidths::for_code : &PanelWidths::usual;
    int& width = context.controls.panel_widths.*member;
    const float mouse = ImGui::GetIO().MousePos.x;
    if (ImGui::IsItemActivated()) grip_ = edge - mouse;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        width = PanelWidths{}.*member;
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const auto widest =
            static_cast<float>(widest_panel(context.stage.x + context.stage.size.width));
        const auto wanted =
            static_cast<int>(std::lround(std::min(mouse + grip_, widest) / ui.px(1)));
        width = std::clamp(wanted, PanelWidths::least, PanelWidths::most);
    }
    ImGui::End();
}

}  // namespace juliascope
