// The widgets that choose one of several things, or a number.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "app/gui/widgets/widgets.h"

namespace juliascope {
namespace {

// Widths that fill `room`, with the same margin around each name.
std::vector<float> fitted_widths(std::span<const std::string_view> names, float room) {
    std::vector<float> widths;
    for (const std::string_view name : names) {
        widths.push_back(ImGui::CalcTextSize(name.data(), name.data() + name.size()).x);
        room -= widths.back();
    }
    // The edges are rounded, and not the widths, so that the row ends in its place.
    float exact = 0;
    for (float& width : widths) {
        const float left = std::round(exact);
        exact += width + room / static_cast<float>(names.size());
        width = std::max(1.0F, std::round(exact) - left);
    }
    return widths;
}

}  // namespace

bool Widgets::tabs(std::span<const TabHead> heads, std::size_t& chosen, float row_width) {
    const std::size_t before = chosen;
    ImGui::PushFont(theme_.caption);
    std::vector<std::string_view> names;
    for (const TabHead& head : heads) names.push_back(head.name);
    const std::vector<float> widths = fitted_widths(names, row_width);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < heads.size(); ++i) {
        const std::string name(names[i]);
        if (i > 0) ImGui::SameLine(0, 0);
        if (pad("##tab " + name, {widths[i], std::round(px(44))}, 0, 0)) chosen = i;
        const ImVec2 from = ImGui::GetItemRectMin();
        const ImVec2 to = ImGui::GetItemRectMax();
        const float middle = item_centre().x;
        const ImU32 ink = i == before || ImGui::IsItemHovered() ? colours::text : colours::dim;
        draw_icon(heads[i].icon, {middle, from.y + px(12)}, i == before ? colours::accent : ink);
        draw.AddText(
            {std::round(middle - ImGui::CalcTextSize(name.c_str()).x / 2), from.y + px(22)}, ink,
            name.c_str());
        if (i == before)
            draw.AddRectFilled({from.x + px(4), to.y - px(2)}, {to.x - px(4), to.y},
                               colours::accent);
        if (heads[i].badge > 0) draw_badge(heads[i], {middle + px(17), from.y + px(10)});
        describe(name, "");
    }
    ImGui::PopFont();
    return chosen != before;
}

void Widgets::draw_badge(const TabHead& head, ImVec2 centre) const {
    const std::string number = head.badge > 9 ? "9+" : std::to_string(head.badge);
    const ImVec2 size = ImGui::CalcTextSize(number.c_str());
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddCircleFilled(centre, px(8), head.badge_colour);
    draw.AddText({std::round(centre.x - size.x / 2), centre.y - size.y / 2}, colours::well,
                 number.c_str());
}

bool Widgets::segments(std::span<const std::string_view> names, std::string_view help,
                       std::size_t& chosen, float row_width) {
    const std::size_t before = chosen;
    const float width = row_width > 0 ? row_width : ImGui::GetContentRegionAvail().x;
    const std::vector<float> widths = fitted_widths(names, width);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    const float rim = ImGui::GetStyle().FrameBorderSize;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto fill = [&](float left, float length, float inset, ImU32 colour) {
        draw.AddRectFilled({left + inset, corner.y + inset},
                           {left + length - inset, corner.y + height - inset},
                           ImGui::GetColorU32(colour), px(5) - inset / 2);
    };
    fill(corner.x, width, 0, colours::line);
    fill(corner.x, width, rim, colours::well);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string name(names[i]);
        if (i > 0) ImGui::SameLine(0, 0);
        if (i == before) fill(ImGui::GetCursorScreenPos().x, widths[i], 2 * rim, colours::lit);
        if (pad(name, {widths[i], 0}, 0, i == before ? 0 : IM_COL32(255, 255, 255, 14),
                i == before ? colours::lit_text : colours::dim))
            chosen = i;
        describe(name, help);
    }
    ImGui::PopStyleVar();
    return chosen != before;
}

bool Widgets::option(const std::string& name, std::string_view help, float width, bool chosen) {
    std::size_t index = chosen ? 0 : 1;
    segments(std::array<std::string_view, 1>{name}, help, index, width);
    return ImGui::IsItemDeactivated() && ImGui::IsItemHovered();
}

bool Widgets::begin_list(const std::string& name, const std::string& shown) const {
    // ImGui would cut the shown name at any "##", so the box is given none and we draw it.
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float height = ImGui::GetFrameHeight();
    const float right = corner.x + ImGui::CalcItemWidth();
    ImDrawList& panel = *ImGui::GetWindowDrawList();
    const ImVec4 visible{panel.GetClipRectMin().x, panel.GetClipRectMin().y,
                         std::max(corner.x, right - height), panel.GetClipRectMax().y};
    const bool open =
        ImGui::BeginCombo(("##" + name).c_str(), nullptr,
                          ImGuiComboFlags_HeightLargest | ImGuiComboFlags_NoArrowButton);
    panel.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y},
                  ImGui::GetColorU32(ImGuiCol_Text), shown.c_str(), nullptr, 0, &visible);
    draw_icon(Icon::chevron_down, {right - height / 2, corner.y + height / 2}, colours::dim,
              &panel);
    return open;
}

bool Widgets::menu(const char* name, std::span<const std::string_view> names, std::string_view help,
                   std::size_t& chosen) {
    const std::size_t before = chosen;
    label(name);
    if (!begin_list(name, std::string(chosen < names.size() ? names[chosen] : ""))) {
        describe(name, help);
        return false;
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string entry(names[i]);
        if (list_row(entry, static_cast<int>(i), i == before)) chosen = i;
        describe(fmt::format("{}: {}", name, entry), "");
    }
    ImGui::EndCombo();
    return chosen != before;
}

// ImGui handles the mouse with a slider that cannot be seen, and we draw a thin one in its place.
template <typename Number>
bool Widgets::track(const char* name, Number& value, Number min, Number max, const char* format,
                    ImGuiSliderFlags flags) {
    constexpr std::array hidden{ImGuiCol_FrameBg,          ImGuiCol_FrameBgHovered,
                                ImGuiCol_FrameBgActive,    ImGuiCol_SliderGrab,
                                ImGuiCol_SliderGrabActive, ImGuiCol_Border};
    for (const ImGuiCol part : hidden) ImGui::PushStyleColor(part, IM_COL32_BLACK_TRANS);
    const bool moved = ImGui::SliderScalar(
        fmt::format("##{}", name).c_str(),
        std::is_same_v<Number, double> ? ImGuiDataType_Double : ImGuiDataType_S64, &value, &min,
        &max, format, flags);
    ImGui::PopStyleColor(hidden.size());
    if (ImGui::IsItemActive() && ImGui::GetIO().WantTextInput) return moved;  // After a Ctrl+click.

    const bool logarithmic = (flags & ImGuiSliderFlags_Logarithmic) != 0;
    const auto scaled = [&](Number number) {
        const auto within = static_cast<double>(std::clamp(number, min, max));
        // A logarithmic slider that begins at 0 takes that for the last of its two decimals.
        return logarithmic ? std::log(std::max(within, 0.01)) : within;
    };
    const auto share =
        static_cast<float>((scaled(value) - scaled(min)) / (scaled(max) - scaled(min)));
    const float left = ImGui::GetItemRectMin().x;
    const float right = ImGui::GetItemRectMax().x;
    const float radius = ImGui::GetStyle().GrabMinSize / 2;
    const ImVec2 knob{std::lerp(left + radius + 2, right - radius - 2, share), item_centre().y};
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const auto& [end, colour] : {std::pair{right, colours::field}, {knob.x, colours::accent}})
        draw.AddRectFilled({left, knob.y - px(2)}, {end, knob.y + px(2)},
                           ImGui::GetColorU32(colour), px(2));
    draw.AddCircleFilled(knob, ImGui::IsItemHovered() ? radius + px(1) : radius,
                         ImGui::GetColorU32(colours::text));
    return moved;
}

template bool Widgets::track(const char*, double&, double, double, const char*, ImGuiSliderFlags);
template bool Widgets::track(const char*, std::int64_t&, std::int64_t, std::int64_t, const char*,
                             ImGuiSliderFlags);

void Widgets::slider(const char* name, std::string_view help, double& value, double min, double max,
                     bool logarithmic) {
    label(name);
    const float right = ImGui::GetWindowContentRegionMax().x;
    ImGui::SetNextItemWidth(std::max(1.0F, ImGui::GetContentRegionAvail().x - px(44)));
    // The digits go beside the slider. ImGui rounds to its format, but shows nothing of it after
    // "##".
    const int decimals = max > 50 ? 0 : 2;
    double dragged = value;
    if (track(name, dragged, min, max, fmt::format("##%.{}f", decimals).c_str(),
              ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0)) &&
        std::isfinite(dragged)) {
        value = dragged + 0.0;
    }
    describe(name, help);
    text_ending_at(right, fmt::format("{:.{}f}", value, decimals));
}

}  // namespace juliascope
