#include "app/gui/widgets/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/state/user_folders.h"

namespace juliascope {
namespace {

constexpr double tooltip_delay_s = 0.5;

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
    ImGui::PushFont(theme_.regular);
    ImGui::PushTextWrapPos(px(300));
    text(std::string(help));
    ImGui::PopTextWrapPos();
    ImGui::PopFont();
    ImGui::EndTooltip();
}

void Widgets::heading(const char* title) {
    if (ImGui::GetCursorPosY() > px(8)) ImGui::Dummy({0, px(2)});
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
    text(words, colour);
    ImGui::PopTextWrapPos();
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
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(px(width));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool Widgets::button(const std::string& name, std::string_view help, float width, bool lit) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec4 normal = style.Colors[lit ? ImGuiCol_ButtonActive : ImGuiCol_Button];
    const ImVec4 hovered = style.Colors[lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered];
    ImGui::PushStyleColor(ImGuiCol_Button, normal);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered);
    const bool pressed = ImGui::Button(name.c_str(), {width, 0});
    ImGui::PopStyleColor(2);
    describe(name, help);
    return pressed;
}

bool Widgets::checkbox(const char* name, std::string_view help, bool& value) {
    const bool changed = ImGui::Checkbox(name, &value);
    describe(name, help);
    return changed;
}

bool Widgets::list_row(const std::string& words, int number, bool selected, float width,
                       ImU32 colour) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(number);
    const bool pressed = ImGui::Selectable("", selected, 0, {width, 0});
    ImGui::PopID();
    if (ImGui::IsItemVisible()) {
        record_text(words);
        const ImVec4 clip{corner.x, corner.y, ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y};
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, colour, words.c_str(), nullptr, 0,
                                            &clip);
    }
    return pressed;
}

bool Widgets::fold(const char* title, std::string_view help) {
    ImGui::PushFont(theme_.bold);
    ImGui::PushStyleColor(ImGuiCol_Header, colours::fold);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(4), px(3)});
    const bool open = ImGui::CollapsingHeader(title);
    if (open && ImGui::IsItemToggledOpen())
        ImGui::SetScrollHereY(0);  // So that what it holds comes into view.
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PopFont();
    describe(title, help);
    return open;
}

void Widgets::slider(const char* name, std::string_view help, double& value, double min, double max,
                     bool logarithmic) {
    label(name);
    const float right = ImGui::GetWindowContentRegionMax().x;
    ImGui::SetNextItemWidth(std::max(1.0F, ImGui::GetContentRegionAvail().x - px(44)));
    // The digits go beside the slider, where the grip cannot lie under them. ImGui rounds to its
    // format, but shows nothing of it after "##".
    const int decimals = max > 50 ? 0 : 2;
    double dragged = value;
    if (ImGui::SliderScalar(
            fmt::format("##{}", name).c_str(), ImGuiDataType_Double, &dragged, &min, &max,
            fmt::format("##%.{}f", decimals).c_str(),
            ImGuiSliderFlags_AlwaysClamp | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0)) &&
        std::isfinite(dragged)) {
        value = dragged + 0.0;
    }
    describe(name, help);
    text_ending_at(right, fmt::format("{:.{}f}", value, decimals));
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

bool Widgets::segments(std::span<const std::string_view> names, std::string_view help,
                       std::size_t& chosen, float row_width) {
    const std::size_t before = chosen;
    const float gap = px(2);
    const auto width_of = [](std::string_view name) {
        return ImGui::CalcTextSize(name.data(), name.data() + name.size()).x;
    };
    float spare = (row_width > 0 ? row_width : ImGui::GetContentRegionAvail().x) + gap;
    for (const std::string_view name : names) spare -= width_of(name) + gap;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        const float width = width_of(names[i]) + spare / static_cast<float>(names.size());
        if (button(std::string(names[i]), help, std::max(width, 1.0F), i == before)) chosen = i;
    }
    ImGui::PopStyleVar();
    return chosen != before;
}

bool Widgets::menu(const char* name, std::span<const std::string_view> names, std::string_view help,
                   std::size_t& chosen) {
    const std::size_t before = chosen;
    const std::string shown(chosen < names.size() ? names[chosen] : "");
    label(name);
    // ImGui would cut the chosen name at any "##", so the box is given none and we draw it.
    ImDrawList* panel = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float height = ImGui::GetFrameHeight();  // Also the width of the arrow.
    const ImVec4 clip{corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - height,
                      corner.y + height};
    const bool open =
        ImGui::BeginCombo(fmt::format("##{}", name).c_str(), nullptr, ImGuiComboFlags_HeightLarge);
    panel->AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y},
                   ImGui::GetColorU32(ImGuiCol_Text), shown.c_str(), nullptr, 0, &clip);
    if (!open) {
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
