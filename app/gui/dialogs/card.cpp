#include "app/gui/dialogs/card.h"

#include <fmt/format.h>

#include <algorithm>

namespace juliascope {

Card::Card(const PanelContext& context, const char* name, ImVec2 anchor, float width, Type type) {
    const Widgets& ui = context.ui;
    const float margin = ui.px(14);
    const ImVec2 room{std::max(1.0F, context.picture_max.x - context.picture_min.x - 2 * margin),
                      std::max(1.0F, context.picture_max.y - context.picture_min.y - 2 * margin)};
    ImGui::SetNextWindowPos({context.picture_min.x + margin + anchor.x * room.x,
                             context.picture_min.y + margin + anchor.y * room.y},
                            ImGuiCond_Always, anchor);
    const float fixed = std::min(ui.px(width), room.x);
    ImGui::SetNextWindowSizeConstraints({fixed, 0}, {width > 0 ? fixed : room.x, room.y});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colours::card);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(10));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(18), ui.px(12)});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     (width > 0 ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    // Large type is for when there is room for it.
    ImGui::PushFont(type == Type::large && room.x >= ui.px(0.85F * width) ? ui.theme().large
                                                                          : ui.theme().regular);
}

Card::~Card() {
    ImGui::PopFont();
    ImGui::End();
}

bool draw_dialog_title(Widgets& ui, const std::string& title) {
    ui.text(title, colours::text, ui.theme().title);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ui.px(70));
    return ui.button("Close", "Esc", ui.px(70));
}

void draw_experiment_heading(const PanelContext& context, const char* title,
                             const ExperimentRunner::Findings& findings,
                             const std::string& conditions) {
    Widgets& ui = context.ui;
    ui.text(title, colours::text, ui.theme().title);
    const FrameRequest& now = context.picture.viewport().request();
    const bool waiting = findings.rows.empty() && findings.problem.empty();
    if (context.experiments.busy() || waiting) {
        ui.text_ending_at(ImGui::GetWindowContentRegionMax().x, "Measuring…", colours::accent);
    } else if (findings.subject.scene != now.scene) {
        ui.text_ending_at(ImGui::GetWindowContentRegionMax().x, "Measured on an earlier view",
                          colours::warning);
    }
    ImGui::PushFont(ui.theme().regular);
    if (!findings.rows.empty()) {
        const Measurement& row = findings.rows.front();
        ui.paragraph(fmt::format("{}×{} pixels, at most {} iterations. {}", row.size.width,
                                 row.size.height, row.max_iter, conditions));
    }
    if (std::any_of(findings.rows.begin(), findings.rows.end(),
                    [](const Measurement& row) { return row.time.scattered(); })) {
        ui.paragraph("Some timings scatter. Another program may be sharing the GPU or CPU.",
                     colours::warning);
    }
    ImGui::PopFont();
    if (!findings.problem.empty()) ui.paragraph(findings.problem, colours::warning);
}

void draw_bar(Widgets& ui, float left, float length, ImU32 colour, const std::string& words) {
    ImGui::SetCursorPosX(left);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetTextLineHeight();
    length = std::max(length, ui.px(2));
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + 0.1F * height},
                                              {corner.x + length, corner.y + 0.9F * height}, colour,
                                              ui.px(3));
    ImGui::SetCursorPosX(left + length + ui.px(8));
    ui.text(words);
}

}  // namespace juliascope
