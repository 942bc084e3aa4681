#include "app/gui/widgets/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/state/user_folders.h"

namespace juliascope {
namespace {

constexpr double tooltip_delay_s = 0.5;

// Dear ImGui's own wrapping also breaks a line after a decimal point.
std::string broken_at_spaces(std::string words, float width) {
    std::size_t line = 0;
    std::size_t last_space = 0;
    for (std::size_t end = 0; end <= words.size(); ++end) {
        if (end < words.size() && words[end] != ' ' && words[end] != '\n') continue;
        if (last_space > line && ImGui::CalcTextSize(&words[line], &words[end]).x > width) {
            words[last_space] = '\n';
            line = last_space + 1;
        }
        last_space = end;
        if (words[end] == '\n') line = end + 1;
    }
    return words;
}

}  // namespace

void Widgets::begin_frame(const Theme& theme) {
    theme_ = theme;
    record_ = {};
    tooltip_pending_ = typing_live_ = false;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyItemActive())
        still_since_ = ImGui::GetTime();
}

void Widgets::describe(const std::string& name, std::string_view help) {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const float top = std::max(from.y, ImGui::GetWindowDrawList()->GetClipRectMin().y);
    const float bottom = std::min(to.y, ImGui::GetWindowDrawList()->GetClipRectMax().y);
    if (recording_ && bottom - top > 4) record_.places[name] = {from.x, top, to.x, bottom};
    if (help.empty() || ImGui::IsAnyItemActive() ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    if (ImGui::GetTime() - still_since_ < tooltip_delay_s) {
        tooltip_pending_ = true;
        return;
    }
    ImGui::BeginTooltip();
    tooltip_pending_ = ImGui::IsWindowAppearing();  // Its first frame only measures it.
    if (!tooltip_pending_) record_window("Tooltip");
    ImGui::PushFont(theme_.regular);
    ImGui::PushTextWrapPos(px(300));
    text(std::string(help));
    ImGui::PopTextWrapPos();
    ImGui::PopFont();
    ImGui::EndTooltip();
}

void Widgets::heading(const char* title) {
    if (ImGui::GetCursorPosY() > px(8)) ImGui::Dummy({0, px(4)});
    text(title, colours::text, theme_.bold);
}

void Widgets::text(const std::string& words, ImU32 colour, ImFont* font) {
    record_text(words);
    if (font != nullptr) ImGui::PushFont(font);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopStyleColor();
    if (font != nullptr) ImGui::PopFont();
}

void Widgets::paragraph(const std::string& words, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    record_text(words);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(broken_at_spaces(words, ImGui::GetContentRegionAvail().x).c_str());
    ImGui::PopStyleColor();
    ImGui::PopTextWrapPos();
}

void Widgets::caption(const std::string& words, ImU32 colour) {
    ImGui::PushFont(theme_.caption);
    paragraph(words, colour);
    ImGui::PopFont();
}

void Widgets::draw_icon(Icon icon, ImVec2 centre, ImU32 colour, ImDrawList* draw) const {
    const std::array<char, 4> glyph = icon_utf8(icon);
    ImGui::PushFont(theme_.icons);
    const ImVec2 size = ImGui::CalcTextSize(glyph.data());
    draw->AddText({std::round(centre.x - size.x / 2), std::round(centre.y - size.y / 2)},
                  ImGui::GetColorU32(colour), glyph.data());
    ImGui::PopFont();
}

void Widgets::draw_text(const std::string& words, ImVec2 corner, float right, ImU32 colour) {
    record_text(words);
    const ImVec4 clip{corner.x, corner.y, std::max(corner.x, right),
                      corner.y + ImGui::GetFrameHeight()};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, ImGui::GetColorU32(colour),
                                        words.c_str(), nullptr, 0, &clip);
}

void Widgets::text_ending_at(float right, const std::string& words, ImU32 colour) {
    ImGui::SameLine(right - ImGui::CalcTextSize(words.c_str()).x);
    text(words, colour);
}

void Widgets::record_window(const std::string& name) {
    const ImVec2 from = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    if (recording_) record_.places[name] = {from.x, from.y, from.x + size.x, from.y + size.y};
}

void Widgets::label(const char* name, float width) const {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + px(width));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool Widgets::list_row(const std::string& words, int number, bool selected, float width,
                       ImU32 colour) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(number);
    const bool pressed = ImGui::Selectable("", selected, 0, {width, 0});
    ImGui::PopID();
    if (ImGui::IsItemVisible()) draw_text(words, corner, ImGui::GetItemRectMax().x, colour);
    return pressed;
}

void Widgets::colour_box(const char* name, std::string_view help, Rgb& colour) {
    const ImVec4 shown = ImGui::ColorConvertU32ToFloat4(imgui_colour(colour));
    std::array parts{shown.x, shown.y, shown.z};
    if (ImGui::ColorEdit3(fmt::format("##{}", name).c_str(), parts.data(),
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                              ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop)) {
        const auto channel = [](float part) {
            return static_cast<std::uint8_t>(std::lround(255 * std::clamp(part, 0.0F, 1.0F)));
        };
        colour = {channel(parts[0]), channel(parts[1]), channel(parts[2])};
    }
    describe(name, help);
}

float Widgets::share_of_row(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::max(1.0F,
                    (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap);
}

float Widgets::room_beside_icons(int count) {
    return std::max(1.0F, ImGui::GetContentRegionAvail().x -
                              static_cast<float>(count) *
                                  (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x));
}

ImVec2 item_centre() {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    return {(from.x + to.x) / 2, (from.y + to.y) / 2};
}

void draw_outline(ImVec2 from, ImVec2 to, ImU32 colour, float thickness, ImDrawList* draw) {
    draw->AddQuad(from, {to.x, from.y}, to, {from.x, to.y}, colour, thickness);
}

std::string typed_path(const std::string& text) {
    const std::string home = home_folder().string();
    return text.starts_with("~/") && !home.empty() ? home + text.substr(2) : text;
}

void paint_palette(const Palette& palette, const PaletteStyle& style, std::size_t slices,
                   float margin) {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const std::vector<Rgb> shades = sample_palette(palette, style, slices);
    const auto shade = [&](std::size_t i) { return imgui_colour(shades[i % slices]); };
    const auto edge = [&](std::size_t i) {
        return std::lerp(from.x + margin, to.x - margin,
                         static_cast<float>(i) / static_cast<float>(slices));
    };
    for (std::size_t i = 0; i < slices; ++i) {
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
            {edge(i), from.y}, {edge(i + 1), to.y}, shade(i), shade(i + 1), shade(i + 1), shade(i));
    }
}

}  // namespace juliascope
