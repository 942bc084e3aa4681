// What the panel says on every tab: which of the three paths is at work.
#include <fmt/format.h>

#include "app/gui/panels/panels.h"
#include "render/base/text.h"
#include "render/cpu/machine.h"
#include "render/cpu/simd.h"

namespace juliascope {

void draw_status(const PanelContext& context) {
    Widgets& ui = context.ui;
    const WindowDevices& devices = context.devices;
    ImU32 colour = devices.fell_back() ? colours::warning : colours::good;
    if (devices.path() == Path::stopped) colour = colours::error;

    std::string title = devices.title();
    const ComputeSettings& settings = context.controls.settings;
    if (devices.path() == Path::cpu && settings.backend != BackendChoice::reference) {
        static const std::string instruction_set = instruction_sets().front();
        const int threads = thread_count(settings.threads);
        title += fmt::format(", {}, {}", threads_text(threads), instruction_set);
    }

    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float middle = ImGui::GetTextLineHeight() / 2;
    ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + ui.px(4), corner.y + middle}, ui.px(4),
                                                colour);
    ImGui::SetCursorScreenPos({corner.x + ui.px(14), corner.y});
    ui.text(title, colour, ui.theme().bold);
    const std::string& declined = context.picture.viewport().declined();
    ui.paragraph((devices.gpu() != nullptr ? devices.gpu()->info().name + ". " : "") +
                 (devices.gpu() != nullptr && !declined.empty()
                      ? "The CPU counts this view: " + declined
                      : devices.reason()));
    ImGui::EndGroup();
    ui.describe("Path", devices.hint());
}

}  // namespace juliascope
