// Three costs, each as a pair of bars.
#include <fmt/format.h>

#include <algorithm>

#include "app/bench/report.h"
#include "app/gui/dialogs/card.h"

namespace juliascope {
namespace {

const char* explanation(const std::string& cost) {
    if (cost == "literal")
        return "Kernel time. Writing 2.0 for 2.0f turns a whole line of a float kernel into "
               "double.";
    if (cost == "memory")
        return "From the launch until the CPU has read every count. Managed pages cross over one "
               "fault at a time.";
    return "A whole frame, without the swap. With interop the counts never leave the GPU. The host "
           "copy goes through pinned memory.";
}

}  // namespace

void draw_costs_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "costs", {0.5F, 0.5F}, 800);
    const ExperimentRunner::Findings findings = context.experiments.findings(Lesson::costs);
    draw_experiment_heading(
        context, "Three costs", findings,
        findings.rows.empty() || findings.rows.front().formula.empty()
            ? "In float, with no shortcuts."
            : "In float, with no shortcuts. The stray double is shown only for z^2 + c.");

    const float em = ImGui::GetFontSize();
    const float left = 10 * em;
    const float width = std::max(em, ImGui::GetWindowContentRegionMax().x - left - 8 * em);
    for (std::size_t i = 0; i + 1 < findings.rows.size(); i += 2) {
        const double good_ms = findings.rows[i].time.median_ms;
        const double bad_ms = findings.rows[i + 1].time.median_ms;
        ImGui::Dummy({0, 0.4F * em});
        const auto bar = [&](const Measurement& row, ImU32 colour, const std::string& more) {
            ui.text(row.label);
            ImGui::SameLine();
            draw_bar(ui, left,
                     width * static_cast<float>(row.time.median_ms / std::max(good_ms, bad_ms)),
                     colour, duration_text(row.time.median_ms) + more);
        };
        bar(findings.rows[i], colours::accent, "");
        bar(findings.rows[i + 1], colours::error,
            fmt::format("   {}×", short_number(bad_ms / good_ms)));
        ImGui::PushFont(ui.theme().regular);
        ui.paragraph(explanation(findings.rows[i].cost));
        ImGui::PopFont();
    }
}

}  // namespace juliascope
