// The race: a bar for each contender and precision, on a logarithmic scale.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/bench/report.h"
#include "app/gui/dialogs/card.h"

namespace juliascope {
namespace {

struct Scale {
    float left;
    float width;
    int first_decade;
    int decades;

    [[nodiscard]] float length(double ms) const {
        return width * static_cast<float>((std::log10(ms) - first_decade) / decades);
    }
};

Scale scale_for(const std::vector<Measurement>& rows, float left, float width) {
    const auto [fastest, slowest] = fastest_and_slowest(rows);
    const auto first = static_cast<int>(std::floor(std::log10(fastest->time.median_ms) - 0.1));
    return {left, width, first,
            static_cast<int>(std::ceil(std::log10(slowest->time.median_ms))) - first};
}

void draw_axis(Widgets& ui, const Scale& scale, float top) {
    ImGui::PushFont(ui.theme().regular);
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    ImDrawList* draw = ImGui::GetWindowDrawList();
    for (int i = 0; i <= scale.decades; ++i) {
        const double ms = std::pow(10, scale.first_decade + i);
        const float x = ImGui::GetWindowPos().x + scale.left + scale.length(ms);
        const std::string mark =
            ms < 1000 ? fmt::format("{:g} ms", ms) : fmt::format("{:g} s", ms / 1000);
        draw->AddLine({x, top}, {x, cursor.y}, IM_COL32(255, 255, 255, 28));
        draw->AddText({x - ImGui::CalcTextSize(mark.c_str()).x / 2, cursor.y}, colours::dim,
                      mark.c_str());
    }
    ImGui::NewLine();
    ImGui::PopFont();
}

void draw_row(Widgets& ui, const Measurement& row, const Scale& scale, float right, float em) {
    const bool in_float = arithmetic_of(row.precision) == Precision::float32;
    std::string words = (row.sample_share < 1 ? "est. " : "") + duration_text(row.time.median_ms);
    if (row.differs_from_exact)
        words += fmt::format(", {} differ", percent_text(*row.differs_from_exact));
    if (in_float) {
        ui.text(row.label);
    } else {
        ui.text(row.settings.shortcuts ? "with shortcuts" : "", colours::dim);
    }
    ImGui::SameLine();
    draw_bar(ui, scale.left, scale.length(row.time.median_ms),
             in_float ? colours::in_float : colours::in_double, words);
    if (row.speedup) ui.text_ending_at(right - 3.6F * em, short_number(*row.speedup) + "×");
    if (row.peak_fraction)
        ui.text_ending_at(right, fmt::format("{:.0f}%", 100 * *row.peak_fraction));
}

std::string conditions_of(const std::vector<Measurement>& rows, bool shortcuts) {
    if (rows.empty()) return "";
    std::string differing = fmt::format("{} of the pixels differ between the two precisions.",
                                        percent_text(*rows.front().differs_from_double));
    if (is_deep(rows.front().precision)) return differing;
    return (shortcuts ? "Shortcuts on: those marked skip work, for the same counts. "
                      : "Shortcuts off: everyone takes the same steps. ") +
           differing;
}

}  // namespace

void draw_race_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "race", {0.5F, 0.5F}, 900);
    const ExperimentRunner::Findings findings = context.experiments.findings(Lesson::race);
    const std::vector<Measurement>& rows = findings.rows;
    draw_experiment_heading(context, "The race", findings,
                            conditions_of(rows, context.controls.race_with_shortcuts));
    if (rows.empty()) return;
    const auto [in_float, in_double] = float_and_double(is_deep(rows.front().precision));

    const float em = ImGui::GetFontSize();
    const float right = ImGui::GetWindowContentRegionMax().x;
    const Scale scale = scale_for(rows, 9.5F * em, std::max(em, right - 22 * em));
    ImGui::SetCursorPosX(scale.left);
    ui.text(std::string(name_of(in_float)), colours::in_float);
    ImGui::SameLine(0, em);
    ui.text(std::string(name_of(in_double)), colours::in_double);
    ui.text_ending_at(right - 3.6F * em, "speed-up", colours::dim);
    if (rows.back().on_gpu() && rows.back().formula.empty() && !is_deep(in_float))
        ui.text_ending_at(right, "of peak", colours::dim);

    const float top = ImGui::GetCursorScreenPos().y;
    const auto entries =
        static_cast<std::size_t>(std::ranges::count(rows, in_float, &Measurement::precision));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (std::size_t entry = 0; entry < entries; ++entry) {
        for (std::size_t i = entry; i < rows.size(); i += entries)
            draw_row(ui, rows[i], scale, right, em);
        ImGui::Dummy({0, 0.45F * em});
    }
    ImGui::PopStyleVar();
    draw_axis(ui, scale, top);
    if (std::ranges::any_of(rows, passes_the_peak)) ui.paragraph(std::string(why_past_the_peak));
}

}  // namespace juliascope
