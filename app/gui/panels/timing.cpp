// The foot of the panel: what the picture cost, beside what it would cost on the CPU.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/gui/panels/panels.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

std::string compute_time_text(const Viewport& viewport) {
    if (const std::string activity = viewport.activity(); !activity.empty()) return activity + "…";
    if (viewport.compiling()) return "compiling…";
    if (viewport.working() && (viewport.progress() > 0 || viewport.result_number() == 0))
        return fmt::format("sharpening, {:.0f}%", 100 * viewport.progress());
    if (viewport.newest().job.precision == Precision::deep_float &&
        viewport.precision() != Precision::deep_float)
        return "deep-float preview";
    const Timing& timing = viewport.timing();
    return duration_text(timing.compute_ms) +
           (timing.launches > 1 ? fmt::format(", {} launches", timing.launches) : "");
}

// The one line that is always there.
void draw_compute_time(const PanelContext& context, float right) {
    Widgets& ui = context.ui;
    const Viewport& viewport = context.picture.viewport();
    const WindowDevices& devices = context.devices;
    const bool on_gpu = devices.gpu() != nullptr && viewport.declined().empty();
    ImGui::AlignTextToFramePadding();
    if (!context.controls.shows_baseline()) {
        ImGui::Dummy({ui.px(8), ImGui::GetFrameHeight()});
        ImGui::GetWindowDrawList()->AddCircleFilled(item_centre(), ui.px(3.5F),
                                                    status_colour(devices));
        ui.describe("Path", devices.title() + ". " + devices.reason());
        ImGui::SameLine();
    }
    ui.text(viewport.activity().empty()  // An activity needs the whole line.
                ? fmt::format("{} in {}", on_gpu ? "Kernel" : "CPU", name_of(viewport.precision()))
                : "",
            colours::text, ui.theme().bold);
    ui.describe("Compute time",
                on_gpu ? "The time between two CUDA events, summed over the picture's launches. A "
                         "slow picture is cut into short launches, so that the window stays alive."
                       : "The time that the CPU took to compute the picture.");
    const bool foldable = context.controls.has_room_for_timings();
    ImGui::PushFont(ui.theme().bold);
    ui.text_ending_at(foldable ? right - ui.px(2) : right + ImGui::GetFrameHeight(),
                      compute_time_text(viewport),
                      viewport.exact() ? colours::accent : colours::dim);
    ImGui::PopFont();
    if (!foldable) return;

    bool& folded = context.controls.timings_folded;
    ImGui::SameLine(right);
    if (ui.icon_button(folded ? Icon::chevron_up : Icon::chevron_down, "Timings",
                       "Shrink the timings to a line, or bring them back"))
        folded = !folded;
}

void draw_history(const PanelContext& context) {
    const std::vector<float>& history = context.history.compute_ms;
    const float highest = history.empty() ? 1 : *std::max_element(history.begin(), history.end());
    ImGui::PlotLines("##history", history.data(), static_cast<int>(history.size()), 0, nullptr, 0,
                     1.15F * highest, {ImGui::GetContentRegionAvail().x, context.ui.px(32)});
    ImGui::Dummy({0, 0});
}

void draw_frame_time(const PanelContext& context, float right) {
    Widgets& ui = context.ui;
    ImGui::PushFont(ui.theme().caption);
    ui.text("Frame", colours::dim);
    ui.describe("Frame",
                "All of the window's work in the last frame that changed the picture: input, "
                "computing, upload and drawing. The wait for the screen is left out.");
    const std::optional<double> frame_ms = context.history.frame_ms;
    ui.text_ending_at(right - ui.px(2), frame_ms ? duration_text(*frame_ms) : "…");
    ImGui::PopFont();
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
    ImGui::SameLine(right);
    if (ui.icon_button(
            paused ? Icon::play : Icon::pause, paused ? "Resume" : "Pause",
            paused ? "Time the CPU again" : "Pause the baseline, to leave the CPU to others",
            paused))
        paused = !paused;

    right -= ui.px(2);
    ImGui::PushFont(ui.theme().caption);
    for (const Baseline::Row& row : context.baseline.rows()) {
        ui.text(row.label, colours::dim);
        if (!row.ms) {
            ui.text_ending_at(right, paused ? "paused" : "…", colours::dim);
            continue;
        }
        ui.text_ending_at(right - ui.px(60),
                          (row.estimated ? "est. " : "") + duration_text(*row.ms),
                          row.stale ? colours::dim : colours::text);
        const bool comparable = !row.stale && viewport.exact();
        ui.text_ending_at(right,
                          comparable ? short_number(*row.ms / viewport.timing().compute_ms) + "×"
                                     : (row.stale ? "stale" : "…"),
                          comparable ? colours::accent : colours::dim);
    }
    ImGui::PopFont();
}

}  // namespace

void draw_timing(const PanelContext& context) {
    // The numbers end here, and icon buttons have the column beyond.
    const float right = ImGui::GetWindowContentRegionMax().x - ImGui::GetFrameHeight();
    const bool whole = context.controls.shows_baseline();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing,
                        {ImGui::GetStyle().ItemSpacing.x, std::round(context.ui.px(2))});
    draw_compute_time(context, right);
    if (whole) {
        if (context.controls.tab == Tab::launch) draw_history(context);
        draw_frame_time(context, right);
        draw_baseline(context, right);
        ImGui::Dummy({0, context.ui.px(4)});
    }
    if (whole || context.devices.path() == Path::stopped) draw_status(context);
    ImGui::PopStyleVar();
}

}  // namespace juliascope
