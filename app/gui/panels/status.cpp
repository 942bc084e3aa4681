// What computes the picture: which of the three paths, and in what launch shape.
#include <fmt/format.h>

#include "app/gui/panels/panels.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/text.h"
#include "render/cpu/machine.h"
#include "render/cpu/simd.h"

namespace juliascope {
namespace {

std::string cpu_shape(const ComputeSettings& settings) {
    if (settings.backend == BackendChoice::reference) return "reference loop";
    static const std::string instruction_set = instruction_sets().front();
    return fmt::format("{}, {}", threads_text(thread_count(settings.threads)), instruction_set);
}

std::string launch_summary(const PanelContext& context) {
    const ComputeSettings& settings = context.controls.settings;
    const Viewport& viewport = context.picture.viewport();
    if (context.devices.path() == Path::stopped) return "Stopped";
    if (context.devices.gpu() == nullptr || !viewport.declined().empty())
        return "CPU, " + cpu_shape(settings);
    if (!context.launch.problem.empty()) return "This shape cannot run";
    if (is_deep(viewport.precision())) return "The deep kernel's own shape";
    const Size block = block_of(settings.launch);
    const std::string blocks = with_commas(static_cast<std::uint64_t>(
        context.launch.occupancy ? context.launch.occupancy->blocks : 0));
    const auto with = [&](std::string_view between) {
        return fmt::format("{}, {} {} {}×{}", settings.launch.kernel, blocks, between, block.width,
                           block.height);
    };
    const std::string in_full = with("blocks of");
    const bool fits = ImGui::CalcTextSize(in_full.c_str()).x <
                      ImGui::GetContentRegionAvail().x - context.ui.px(26);
    return with(fits ? "blocks of" : "of");
}

}  // namespace

ImU32 status_colour(const WindowDevices& devices) {
    if (devices.path() == Path::stopped) return colours::error;
    return devices.fell_back() ? colours::warning : colours::good;
}

void draw_launch_row(const PanelContext& context) {
    context.ui.label("Launch");
    const char* help =
        context.devices.gpu() != nullptr
            ? "The kernel, the number of blocks, and a block's width × height in threads. "
              "Click to change them."
            : "With no GPU at work, the CPU's threads and vectors take the place of a "
              "kernel's blocks.";
    if (context.ui.link("Launch shape", help, launch_summary(context),
                        context.launch.problem.empty() ? colours::text : colours::error))
        context.controls.tab = Tab::launch;
}

void draw_status(const PanelContext& context) {
    Widgets& ui = context.ui;
    const WindowDevices& devices = context.devices;
    std::string title = devices.title();
    if (devices.path() == Path::cpu && devices.fell_back()) title = "The CPU stands in for a GPU";

    ImGui::BeginGroup();
    ImGui::PushFont(ui.theme().caption);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {corner.x + ui.px(4), corner.y + ImGui::GetTextLineHeight() / 2}, ui.px(3.5F),
        status_colour(devices));
    ImGui::Indent(ui.px(14));
    ui.text(title);
    const std::string& declined = context.picture.viewport().declined();
    ui.paragraph((devices.gpu() != nullptr ? devices.gpu()->info().name + ". " : "") +
                 (devices.gpu() != nullptr && !declined.empty()
                      ? "The CPU counts this view: " + declined
                      : devices.reason()));
    ImGui::Unindent(ui.px(14));
    ImGui::PopFont();
    ImGui::EndGroup();
    ui.describe("Path", devices.hint());
}

}  // namespace juliascope
