#include "app/gui/classroom/chart_lesson.h"

#include <fmt/format.h>

#include "app/gui/dialogs/card.h"
#include "app/gui/widgets/chart_view.h"
#include "cuda/launch/kernel_table.h"

namespace juliascope {
namespace {

Part part_of(Lesson lesson) {
    switch (lesson) {
        case Lesson::race: return Part::race;
        case Lesson::sweep: return Part::sweep;
        case Lesson::costs: return Part::costs;
        default: return Part::streams;
    }
}

std::vector<Measurement> recorded_rows(const PanelContext& context, const Recording& recording) {
    const Part part = part_of(context.controls.lesson);
    if (part != Part::race) return recorded_part(recording, part);
    return recorded_race(recording, context.session.sources.race_scene(),
                         context.controls.race_with_shortcuts);
}

// Whether recorded_rows() would give any. This copies none.
bool has_recorded_rows(const PanelContext& context, const Recording& recording) {
    const Part part = part_of(context.controls.lesson);
    const std::string scene = context.session.sources.race_scene();
    return std::ranges::any_of(recording.rows, [&](const Measurement& row) {
        return row.part == part && (part != Part::race || row.scene == scene);
    });
}

std::vector<Series> series_of(const PanelContext& context) {
    std::vector<Series> all;
    if (context.session.sources.live) {
        const ExperimentRunner::Findings findings =
            context.experiments.findings(context.controls.lesson);
        Series& live = all.emplace_back(Series{"This machine: " + findings.machine, findings.rows});
        live.rows.insert(live.rows.end(), findings.entrant_rows.begin(),
                         findings.entrant_rows.end());
    }
    for (const Recording* recording : context.session.sources.shown())
        all.push_back({recording->label(), recorded_rows(context, *recording)});
    std::erase_if(all, [](const Series& series) { return series.rows.empty(); });
    return all;
}

// What is missing from the chart, and why. None of this goes on a slide.
void draw_gaps(const PanelContext& context) {
    Widgets& ui = context.ui;
    Sources& sources = context.session.sources;
    ImGui::PushFont(ui.theme().regular);
    const ExperimentRunner::Findings findings =
        context.experiments.findings(context.controls.lesson);
    if (!sources.live) {
        if (sources.shown().empty()) ui.paragraph("Choose a machine in the Classroom tab.");
    } else if (context.experiments.busy() || (findings.rows.empty() && findings.problem.empty())) {
        ui.paragraph("Measuring…", colours::accent);
    } else if (!findings.problem.empty()) {
        ui.paragraph(findings.problem, has_chart(context) ? colours::dim : colours::warning);
    } else if (findings.view && *findings.view != context.picture.viewport().request().scene) {
        ui.paragraph("Measured on an earlier view", colours::warning);
    }
    for (const Recording* recording : sources.shown()) {
        if (!has_recorded_rows(context, *recording))
            ui.paragraph(recording->label() + " has no times for this.", colours::warning);
    }
    ImGui::PopFont();
}

// A click on a cell of the sweep applies its shape.
void offer_shapes(const PanelContext& context, const Chart& chart, ImVec2 corner) {
    Widgets& ui = context.ui;
    LaunchSettings& launch = context.controls.settings.launch;
    const ImVec2 below = ImGui::GetCursorScreenPos();
    for (int number = 0; const ShapeCell& cell : chart.cells) {
        const ImVec2 from{corner.x + ui.px(cell.box.x), corner.y + ui.px(cell.box.y)};
        const ImVec2 size{ui.px(cell.box.width), ui.px(cell.box.height)};
        ++number;
        if (!ImGui::IsRectVisible(from, {from.x + size.x, from.y + size.y})) continue;
        const std::string name = fmt::format("{}x{}", cell.block.width, cell.block.height);
        ImGui::SetCursorScreenPos(from);
        ImGui::PushID(number);
        if (ImGui::InvisibleButton("", size)) {
            // A recording may be of a kernel that this build does not have.
            if (std::ranges::count(kernel_names(), cell.kernel) > 0) launch.kernel = cell.kernel;
            launch = {launch.kernel, cell.block, 0};
        }
        ImGui::PopID();
        const bool hovered = ImGui::IsItemHovered();
        ui.describe(name, fmt::format("Use blocks of {} ({} threads)", name, cell.block.area()));
        if (hovered || (cell.block == block_of(launch) && cell.kernel == launch.kernel)) {
            draw_outline(from, {from.x + size.x, from.y + size.y},
                         hovered ? colours::dim : colours::text, ui.px(2.5F));
        }
    }
    ImGui::SetCursorScreenPos(below);
    ImGui::Dummy({0, 0});
}

}  // namespace

bool has_chart(const PanelContext& context) {
    return std::ranges::any_of(context.session.sources.shown(),
                               [&](const Recording* recording) {
                                   return has_recorded_rows(context, *recording);
                               }) ||
           !series_of(context).empty();
}

std::function<Chart(const ChartStyle&)> lesson_chart(const PanelContext& context) {
    return [all = series_of(context), lesson = context.controls.lesson,
            compared = context.session.sources.compared](const ChartStyle& style) {
        if (lesson == Lesson::race) return race_chart(all, compared, style);
        if (lesson == Lesson::sweep) return sweep_chart(all, style);
        return costs_chart(lesson == Lesson::costs ? "Three costs" : "Streams and graphs", all,
                           style);
    };
}

void draw_chart_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "chart", {0.5F, 0.5F}, 900);
    const auto make = lesson_chart(context);
    // It leaves room for a scroll bar, which would otherwise come and go as the chart changed.
    const float width = (ImGui::GetWindowWidth() - ui.px(40)) / ui.px(1);
    const float room = (context.picture_max.y - context.picture_min.y) / ui.px(1) - 60;
    // Small type comes first, so that a chart that is too long for either is laid out only once.
    Chart chart = make({width, small_type, text_measure(ui.theme())});
    if (chart.height <= room && width >= 720) {
        Chart large = make({width, large_type, text_measure(ui.theme())});
        if (large.height <= room) chart = std::move(large);
    }
    offer_shapes(context, chart, draw_chart(ui, chart));
    draw_gaps(context);
}

}  // namespace juliascope
