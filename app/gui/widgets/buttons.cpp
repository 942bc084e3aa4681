// The widgets that are pressed.
#include <algorithm>
#include <cmath>

#include "app/gui/widgets/widgets.h"

namespace juliascope {

bool Widgets::pad(const std::string& words, ImVec2 size, ImU32 fill, ImU32 hovered_fill,
                  ImU32 ink) {
    ImGui::PushStyleColor(ImGuiCol_Button, fill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered_fill);
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, hovered_fill);
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
    const bool pressed = ImGui::Button(words.c_str(), size);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(4);
    return pressed;
}

bool Widgets::button(const std::string& name, std::string_view help, float width, bool lit) {
    const bool pressed = lit ? pad(name, {width, 0}, colours::lit, colours::lit, colours::lit_text)
                             : pad(name, {width, 0}, colours::field, colours::hovered);
    describe(name, help);
    return pressed;
}

bool Widgets::button(Icon icon, const std::string& name, std::string_view help, float width,
                     bool lit) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float content = px(20) + ImGui::CalcTextSize(name.c_str(), nullptr, true).x;
    const bool pressed =
        pad("##" + name, {width != 0 ? width : content + 2 * padding.x, 0},
            lit ? colours::lit : colours::field, lit ? colours::lit : colours::hovered);
    const ImU32 ink = lit ? colours::lit_text : colours::text;
    const float left = std::round(item_centre().x - content / 2);
    draw_icon(icon, {left + px(7), item_centre().y}, ink);
    ImGui::GetWindowDrawList()->AddText({left + px(20), ImGui::GetItemRectMin().y + padding.y},
                                        ImGui::GetColorU32(ink),
                                        name.substr(0, name.find("##")).c_str());
    describe(name, help);
    return pressed;
}

bool Widgets::main_button(const std::string& name, std::string_view help, float width) {
    ImGui::PushFont(theme_.bold);
    const bool pressed = pad(name, {width, 0}, colours::accent, colours::lit_text, colours::well);
    ImGui::PopFont();
    describe(name, help);
    return pressed;
}

bool Widgets::icon_button(Icon icon, const std::string& name, std::string_view help, bool lit) {
    const float side = ImGui::GetFrameHeight();
    const bool pressed =
        pad("##" + name, {side, side}, lit ? colours::lit : 0, lit ? colours::lit : colours::field);
    const ImU32 ink = ImGui::IsItemHovered() ? colours::text : colours::dim;
    draw_icon(icon, item_centre(), lit ? colours::lit_text : ink);
    describe(name, help);
    return pressed;
}

bool Widgets::link(const std::string& name, std::string_view help, const std::string& words,
                   ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Button, colours::well);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
    const bool pressed = ImGui::Button(("##" + name).c_str(), {ImGui::CalcItemWidth(), 0});
    ImGui::PopStyleColor(2);
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float right = ImGui::GetItemRectMax().x;
    draw_text(words, {from.x + padding.x, from.y + padding.y}, right - px(18), colour);
    draw_icon(Icon::chevron_right, {right - px(11), item_centre().y}, colours::dim);
    describe(name, help);
    return pressed;
}

bool Widgets::wide_row(const std::string& words, const std::string& note, bool selected) {
    const bool pressed = pad("##row", {std::max(1.0F, ImGui::GetContentRegionAvail().x), 0},
                             selected ? colours::lit : 0, selected ? colours::lit : colours::field);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 from{ImGui::GetItemRectMin().x + padding.x, ImGui::GetItemRectMin().y + padding.y};
    const float right = ImGui::GetItemRectMax().x - padding.x;
    const float note_left = right - ImGui::CalcTextSize(note.c_str()).x;
    draw_text(words, from, note_left - px(4), selected ? colours::lit_text : colours::text);
    draw_text(note, {note_left, from.y}, right + 1, colours::dim);
    return pressed;
}

bool Widgets::checkbox(const char* name, std::string_view help, bool& value) {
    const float side = std::round(px(16));
    const float indent = side + px(6);
    const std::string_view whole = name;
    const std::string words(whole.substr(0, whole.find("##")));
    const float width =
        words.empty() ? side : indent + ImGui::CalcTextSize(words.c_str()).x + px(4);
    const bool pressed = pad(std::string("##") + name, {width, 0}, 0, 0);
    if (pressed) value = !value;

    const ImVec2 from{ImGui::GetItemRectMin().x, std::round(item_centre().y - side / 2)};
    const ImVec2 to{from.x + side, from.y + side};
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 edge = ImGui::IsItemHovered() ? colours::dim : colours::hovered;
    draw.AddRectFilled(from, to, ImGui::GetColorU32(value ? colours::accent : edge), px(4));
    if (value) {
        draw_icon(Icon::check, {from.x + side / 2, from.y + side / 2}, colours::well);
    } else {
        const float rim = ImGui::GetStyle().FrameBorderSize;
        draw.AddRectFilled({from.x + rim, from.y + rim}, {to.x - rim, to.y - rim}, colours::well,
                           px(3));
    }
    draw.AddText({from.x + indent, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y},
                 ImGui::GetColorU32(colours::text), words.c_str());
    describe(name, help);
    return pressed;
}

bool Widgets::fold(const char* title, std::string_view help, bool opens_now) {
    const std::string id = std::string("##fold ") + title;
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID(id.c_str());
    bool open = storage.GetBool(key);
    if (pad(id, {std::max(1.0F, ImGui::GetContentRegionAvail().x), 0}, 0, 0) || opens_now) {
        open = !open || opens_now;
        storage.SetBool(key, open);
        if (open) ImGui::SetScrollHereY(0);  // So that what it holds comes into view.
    }

    const ImVec2 from = ImGui::GetItemRectMin();
    const float right = ImGui::GetItemRectMax().x;
    const ImGuiStyle& style = ImGui::GetStyle();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(from, {right, from.y + style.FrameBorderSize}, colours::line);
    const float drop = std::round(px(3));  // To the middle between this line and the next fold's.
    const bool hovered = ImGui::IsItemHovered();
    ImGui::PushFont(theme_.bold);
    draw.AddText({from.x, from.y + style.FramePadding.y + drop},
                 ImGui::GetColorU32(open || hovered ? colours::text : colours::dim), title);
    ImGui::PopFont();
    draw_icon(open ? Icon::chevron_down : Icon::chevron_right,
              {right - px(11), item_centre().y + drop}, hovered ? colours::text : colours::dim);
    describe(title, help);
    return open;
}

}  // namespace juliascope
