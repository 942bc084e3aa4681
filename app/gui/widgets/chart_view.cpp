#include "app/gui/widgets/chart_view.h"

#include <cmath>

namespace juliascope {
namespace {

ImFont* font_of(const Theme& theme, float type) {
    return type == title_type ? theme.title : (type == large_type ? theme.large : theme.regular);
}

Typeface typeface_of(ImFontAtlas& atlas, ImFont& font) {
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsAlpha8(&texels, &width, &height);
    const auto whole = [](float value) { return static_cast<int>(std::lround(value)); };
#if IMGUI_VERSION_NUM >= 19200
    const auto& glyphs = font.GetFontBaked(font.LegacySize)->Glyphs;
#else
    const auto& glyphs = font.Glyphs;
#endif
    Typeface face;
    for (const ImFontGlyph& from : glyphs) {
        Typeface::Glyph& glyph = face.glyphs[from.Codepoint];
        const Size size{whole(from.X1 - from.X0), whole(from.Y1 - from.Y0)};
        glyph.place = {whole(from.X0), whole(from.Y0), size};
        glyph.advance = from.AdvanceX;
        const unsigned char* row = texels + whole(from.V0 * static_cast<float>(height)) * width +
                                   whole(from.U0 * static_cast<float>(width));
        for (int y = 0; y < size.height; ++y, row += width)
            glyph.cover.insert(glyph.cover.end(), row, row + size.width);
    }
    return face;
}

}  // namespace

MeasureText text_measure(const Theme& theme) {
    return [theme](const std::string& text, float type) {
        return font_of(theme, type)
                   ->CalcTextSizeA(std::round(type * theme.scale), FLT_MAX, 0, text.c_str())
                   .x /
               theme.scale;
    };
}

ImVec2 draw_chart(Widgets& ui, const Chart& chart) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto place = [&](float x, float y) {
        return ImVec2{std::round(corner.x + ui.px(x)), std::round(corner.y + ui.px(y))};
    };
    ImDrawList* draw = ImGui::GetWindowDrawList();
    for (const Box& box : chart.boxes) {
        const ImVec2 from = place(box.x, box.y);
        const ImVec2 to = place(box.x + box.width, box.y + box.height);
        if (ImGui::IsRectVisible(from, to))
            draw->AddRectFilled(from, to, box.colour, ui.px(box.rounding));
    }
    const MeasureText measure = text_measure(ui.theme());
    for (const Lettering& one : chart.texts) {
        ui.record_text(one.text);
        if (!ImGui::IsRectVisible(place(0, one.y), place(chart.width, one.y + one.type))) continue;
        draw->AddText(font_of(ui.theme(), one.type), std::round(ui.px(one.type)),
                      place(one.left(measure(one.text, one.type)), one.y), one.colour,
                      one.text.c_str());
    }
    ImGui::Dummy({ui.px(chart.width), ui.px(chart.height)});
    return corner;
}

Typefaces make_typefaces(float scale) {
    Typefaces faces;
    for (const float type : {small_type, large_type, title_type}) {
        ImFontAtlas atlas;
        faces[type] = typeface_of(atlas, *add_text_font(atlas, type, scale, false));
    }
    return faces;
}

}  // namespace juliascope
