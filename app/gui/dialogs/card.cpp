#include "app/gui/dialogs/card.h"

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

void draw_message(const PanelContext& context, const char* name, float height,
                  const std::string& text, ImU32 colour) {
    const Card card(context, name, {0.5F, height}, 0, Type::regular);
    ImGui::PushTextWrapPos(std::min(
        context.ui.px(760), context.picture_max.x - context.picture_min.x - context.ui.px(50)));
    context.ui.text(text, colour);
    ImGui::PopTextWrapPos();
}

bool draw_dialog_title(Widgets& ui, const std::string& title) {
    ui.text(title, colours::text, ui.theme().title);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::GetFrameHeight());
    const bool closed = ui.icon_button(Icon::close, "Close", "Close (Esc)");
    ImGui::Dummy({0, 0});
    return closed;
}

}  // namespace juliascope
