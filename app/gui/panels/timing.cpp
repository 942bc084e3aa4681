// The foot of the panel: what the picture cost, beside what it would cost on the CPU.
#include <fmt/format.h>

#include <algorithm>

#include "app/gui/panels/panels.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

void draw_compute_time(const PanelContext& context, float right) {
    Widgets& ui = context.ui;
    const Viewport& viewport = context.picture.viewport();
    const Timing& timing = viewport.timing();
    const bool on_gpu = context.devices.gpu() != nullptr && viewport.declined().empty();
    bool& folded = context.controls.timings_folded;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, 0});
    if (ImGui::ArrowButton("fold", folded ? ImGuiDir_Right : ImGuiDir_Down)) folded = !folded;
    ImGui::PopStyleVar();
    ui.describe("Timings", "Fold the timings away, or bring them back");
    ImGui::SameLine();
    const std::string activity = viewport.activity();  // It needs the whole line.
    ui.text(activity.empty()
                ? fmt::format("{} in {}", on_gpu ? "Kernel" : "CPU", name_of(viewport.precision()))
                : "",
            colours::text, ui.theme().bold);
    ui.describe("Compute time",
                on_gpu ? "The time between two CUDA events, summed over the picture's launches. A "
                         "slow picture is cut into short launches, so that the window stays alive."
                       : "The time that the CPU took to compute the picture.");
    std::string time = duration_text(timing.compute_ms);
    if (timing.launches > 1) time += fmt::format(", {} launches", timing.launches);
    const bool slow =
        viewport.working() && (viewport.progress() > 0 || viewport.result_number() == 0);
    if (slow) time = fmt::format("sharpening, {:.0f}%", 100 * viewport.progress());
    if (viewport.newest().job.precision == Precision::deep_float &&
        viewport.precision() != Precision::deep_float && !slow)
        time = "deep-float preview";
    if (viewport.compiling()) time = "compiling…";
    if (!activity.empty()) time = activity + "…";
    ImGui::PushFont(ui.theme().bold);
    ui.text_ending_at(right, time, viewport.exact() ? colours::accent : colours::dim);
    ImGui::PopFont();

    if (folded) return;

    const std::vector<float>& history = context.history.compute_ms;
    const float highest = history.empty() ? 1 : *std::max_element(history.begin(), history.end());
    ImGui::PlotLines("##history", history.data(), static_cast<int>(history.size()), 0, nullptr, 0,
                     1.15F * highest, {ImGui::GetContentRegionAvail().x, ui.px(28)});

    ui.text("Frame", colours::dim);
    ui.describe("Frame",
                "All of the window's work in the last frame that changed the picture: input, "
                "computing, upload and drawing. The wait for the screen is left out.");
    const std::optional<double> frame_ms = context.history.frame_ms;
    ui.text_ending_at(right, frame_ms ? duration_text(*frame_ms) : "…");
}

void draw_baseline(const PanelContext& context, float right) {
    Widgets& ui = context.ui;
    const Viewport& viewport = context.picture.viewport();
    bool& paused = context.controls.baseline_paused;
    ImGui::AlignTextToFramePadding();
    ui.text("CPU baseline", colours::text, ui.theme().bold);
    const bool unfair =
        viewport.request().settings.shortcuts && context.devices.gpu() != nullptr &&
        kernel_of(viewport.request().settings.launch).role != Role::exact_with_shortcuts;
    ui.describe("CPU baseline",
                fmt::format("The same view on the CPU, and how many times faster the picture above "
                            "was. \"est.\" is scaled up from a sample of the pixels. The plain "
                            "loop runs on one thread and has no shortcuts{}.",
                            unfair ? ", nor has this kernel; SIMD is using them" : ""));
    const float width = ui.px(70);
    ImGui::SameLine(right - width);
    if (ui.button(paused ? "Resume" : "Pause", "Pausing leaves the CPU to others.", width, paused))
        paused = !paused;

    for (const Baseline::Row& row : context.baseline.rows()) {
        ui.text(row.label, colours::dim);
        if (!row.ms) {
            ui.text_ending_at(right, paused ? "paused" : "…", colours::dim);
            continue;
        }
        ui.text_ending_at(right - ui.px(66),
                          (row.estimated ? "est. " : "") + duration_text(*row.ms),
                          row.stale ? colours::dim : colours::text);
        const bool comparable = !row.stale && viewport.exact();
        ui.text_ending_at(right,
                          comparable ? short_number(*row.ms / viewport.timing().compute_ms) + "×"
                                     : (row.stale ? "stale" : "…"),
                          comparable ? colours::accent : colours::dim);
    }
}

}  // namespace

void draw_timing(const PanelContext& context) {
    const float right = ImGui::GetWindowContentRegionMax().x;
    draw_compute_time(context, right);
    if (!context.controls.timings_folded) draw_baseline(context, right);
}

}  // namespace juliascope
