#include "app/gui/widgets/theme.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <string_view>

#include "app/gui/charts/chart.h"
#include "app/gui/widgets/icons.h"

namespace juliascope {
namespace embedded {

std::string_view regular_font();
std::string_view bold_font();
std::string_view code_font();
std::string_view icon_font();

}  // namespace embedded
namespace {

// Each pair is the first and the last character of a range. These are Latin with its accents, for
// file names; dashes and the ellipsis; the minus sign; and for labels Greek, subscripts and ∞.
constexpr auto letter_ranges = std::to_array<ImWchar>(
    {0x20, 0x17f, 0x391, 0x3c9, 0x2013, 0x2026, 0x2070, 0x208e, 0x2212, 0x2212, 0x221e, 0x221e, 0});

#define JULIASCOPE_ICON_RANGE(name, code) code, code,
constexpr auto icon_ranges = std::to_array<ImWchar>({JULIASCOPE_ICONS(JULIASCOPE_ICON_RANGE) 0});
#undef JULIASCOPE_ICON_RANGE

ImFont* add_font(ImFontAtlas& atlas, std::string_view data, float pixels, bool oversampled = true,
                 const ImWchar* ranges = letter_ranges.data()) {
    ImFontConfig config;
    config.OversampleH = oversampled && pixels < 30 ? 2 : 1;
    void* copy = IM_ALLOC(data.size());  // The atlas frees it.
    std::memcpy(copy, data.data(), data.size());
    return atlas.AddFontFromMemoryTTF(copy, static_cast<int>(data.size()), std::round(pixels),
                                      &config, ranges);
}

void set_colours(ImGuiStyle& style) {
    const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(colours::text, {ImGuiCol_Text});
    set(colours::dim, {ImGuiCol_TextDisabled});
    set(colours::panel, {ImGuiCol_WindowBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    set(IM_COL32(35, 36, 41, 255), {ImGuiCol_PopupBg});
    set(colours::well, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive});
    set(IM_COL32(33, 34, 38, 255), {ImGuiCol_FrameBgHovered});
    set(colours::line, {ImGuiCol_Border, ImGuiCol_Separator});
    set(colours::field, {ImGuiCol_Button, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    set(colours::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered});
    set(colours::lit, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
    set(IM_COL32(42, 86, 132, 255), {ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
    set(colours::accent,
        {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
}

}  // namespace

ImFont* add_text_font(ImFontAtlas& atlas, float type, float scale, bool oversampled) {
    return add_font(atlas, type == title_type ? embedded::bold_font() : embedded::regular_font(),
                    type * scale, oversampled);
}

Theme load_theme(float scale) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    set_colours(style);
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.WindowBorderSize = 0;
    style.WindowRounding = style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
    style.ScrollbarSize = 9;
    style.GrabMinSize = 12;
    style.ScaleAllSizes(scale);
    style.FrameBorderSize = style.PopupBorderSize = std::max(1.0F, std::floor(scale));
    ImGui::GetStyle() = style;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    return {scale,
            add_text_font(atlas, small_type, scale, true),
            add_font(atlas, embedded::bold_font(), small_type * scale),
            add_text_font(atlas, large_type, scale, true),
            add_text_font(atlas, title_type, scale, true),
            add_font(atlas, embedded::code_font(), 13 * scale),
            add_font(atlas, embedded::regular_font(), 14 * scale),
            add_font(atlas, embedded::icon_font(), 14 * scale, false, icon_ranges.data())};
}

}  // namespace juliascope
