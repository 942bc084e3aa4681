// Every key and gesture.
#include "app/gui/dialogs/card.h"
#include "app/gui/input/actions.h"
#include "app/gui/input/navigation.h"
#include "app/gui/platform/keys.h"

namespace juliascope {

void draw_help_dialog(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "help", {0.5F, 0.5F}, 680, Type::regular);
    if (draw_dialog_title(ui, "Keys and gestures")) context.controls.dialog = Dialog::none;
    if (!ImGui::BeginTable("columns", ImGui::GetContentRegionAvail().x > ui.px(560) ? 2 : 1,
                           ImGuiTableFlags_SizingStretchSame))
        return;

    const auto line = [&](const std::string& effect, const char* keys) {
        const std::string input = key_text(keys);
        const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ui.px(20);
        ui.text(effect, colours::dim);
        ImGui::SameLine();
        ImGui::SetCursorPosX(right - ImGui::CalcTextSize(input.c_str()).x);
        ui.text(input);
    };
    const auto menu = [&](const char* title) {
        ui.heading(title);
        for (const ActionEntry& entry : action_table()) {
            if (std::string_view(entry.menu) == title && *entry.keys != '\0')
                line(entry.name, entry.keys);
        }
    };
    ImGui::TableNextColumn();
    ui.heading("Moving");
    for (const Gesture& gesture : gestures) line(gesture.effect, gesture.input);
    menu("Go");
    menu("Map");
    ImGui::TableNextColumn();
    for (const char* title : {"Film", "View", "Edit", "File", "Help"}) menu(title);
    ImGui::EndTable();
}

}  // namespace juliascope
