// The launch sweep: a heat map of time by block shape. A click applies a shape.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/report.h"
#include "app/gui/dialogs/card.h"
#include "cuda/launch/kernel_table.h"

namespace juliascope {
namespace {

// From deep blue for the fastest to orange for the slowest, all dark enough to carry white text.
ImU32 heat(double share) {
    const auto t = static_cast<float>(share);
    return ImGui::GetColorU32(
        {std::lerp(0.08F, 0.78F, t), std::lerp(0.33F, 0.3F, t), std::lerp(0.6F, 0.1F, t), 1});
}

void draw_cell(const PanelContext& context, const Measurement& row, ImVec2 corner, ImVec2 size,
               ImU32 colour) {
    Widgets& ui = context.ui;
    LaunchSettings& launch = context.controls.settings.launch;
    const Size block = block_of(row.settings.launch);
    const std::string name = fmt::format("{}x{}", block.width, block.height);
    ImGui::SetCursorScreenPos(corner);
    if (ImGui::InvisibleButton(name.c_str(), size)) launch = {row.kernel(), block, 0};
    const bool hovered = ImGui::IsItemHovered();
    ui.describe(name, fmt::format("Use blocks of {} ({} threads)", name, block.area()));

    ImDrawList* draw = ImGui::GetWindowDrawList();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    draw->AddRectFilled(corner, end, colour, ui.px(4));
    if (hovered || (block == block_of(launch) && row.kernel() == launch.kernel)) {
        draw_outline(corner, end, hovered ? colours::dim : colours::text, ui.px(2.5F));
    }
    const auto centred = [&](const std::string& words, float y) {
        draw->AddText({corner.x + (size.x - ImGui::CalcTextSize(words.c_str()).x) / 2, y},
                      colours::text, words.c_str());
    };
    centred(short_number(row.time.median_ms), corner.y + size.y / 2 - ImGui::GetFontSize());
    ImGui::PushFont(ui.theme().regular);
    centred(fmt::format("{:.0f}%", 100 * row.occupancy.value_or(0)),
            corner.y + size.y / 2 + ui.px(2));
    ImGui::PopFont();
}

}  // namespace

void draw_sweep_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "sweep", {0.5F, 0.5F}, 860);
    const ExperimentRunner::Findings findings = context.experiments.findings(Lesson::sweep);
    const std::vector<Measurement>& rows = findings.rows;
    draw_experiment_heading(
        context, "Launch sweep", findings,
        rows.empty() ? ""
                     : fmt::format("Kernel {} in {}, no shortcuts. Block width runs across and "
                                   "height down; each cell has milliseconds and occupancy.",
                                   rows.front().kernel(), name_of(rows.front().precision)));
    if (rows.empty()) return;

    const auto [fastest, slowest] = fastest_and_slowest(rows);
    // A small spread must not look like a large one.
    const double range = std::max(std::log(slowest->time.median_ms / fastest->time.median_ms), 0.4);

    const float em = ImGui::GetFontSize();
    const ImVec2 origin{ImGui::GetCursorScreenPos().x + 1.8F * em,
                        ImGui::GetCursorScreenPos().y + 1.2F * em};
    const ImVec2 pitch{std::max(em, (ImGui::GetContentRegionAvail().x - 1.8F * em) / 9), 2.7F * em};
    ImDrawList* draw = ImGui::GetWindowDrawList();
    Size labelled;
    for (const Measurement& row : rows) {
        const Size block = block_of(row.settings.launch);
        const ImVec2 corner{origin.x + pitch.x * std::log2(static_cast<float>(block.width)),
                            origin.y + pitch.y * std::log2(static_cast<float>(block.height))};
        // Sides are powers of two, so each has a bit of its own.
        if ((labelled.width & block.width) == 0) {
            const std::string mark = std::to_string(block.width);
            draw->AddText({corner.x + (pitch.x - ImGui::CalcTextSize(mark.c_str()).x) / 2,
                           origin.y - 1.2F * em},
                          colours::dim, mark.c_str());
        }
        if ((labelled.height & block.height) == 0) {
            draw->AddText({origin.x - 1.8F * em, corner.y + 0.8F * em}, colours::dim,
                          std::to_string(block.height).c_str());
        }
        labelled = {labelled.width | block.width, labelled.height | block.height};
        draw_cell(context, row, corner, {pitch.x - ui.px(3), pitch.y - ui.px(3)},
                  heat(std::log(row.time.median_ms / fastest->time.median_ms) / range));
    }
    const Size best = block_of(fastest->settings.launch);
    ui.text(fmt::format("Fastest: {}×{}. The slowest takes {:.2f}× as long.", best.width,
                        best.height, slowest->time.median_ms / fastest->time.median_ms));
}

}  // namespace juliascope
