// The frame on the picture that shows what an export will hold.
#include <fmt/format.h>

#include <cmath>

#include "app/gui/panels/panels.h"

namespace juliascope {
namespace {

void draw_thirds(const Widgets& ui, ImDrawList& draw, ImVec2 from, ImVec2 to) {
    // A dark line under a light one shows on any colours.
    for (const auto& [colour, thickness] :
         {std::pair{IM_COL32(0, 0, 0, 45), 3.0F}, std::pair{IM_COL32(255, 255, 255, 130), 1.0F}}) {
        for (const float share : {1 / 3.0F, 2 / 3.0F}) {
            const float x = std::floor(std::lerp(from.x, to.x, share));
            const float y = std::floor(std::lerp(from.y, to.y, share));
            draw.AddLine({x, from.y}, {x, to.y}, colour, ui.px(thickness));
            draw.AddLine({from.x, y}, {to.x, y}, colour, ui.px(thickness));
        }
    }
}

void draw_size_label(Widgets& ui, ImDrawList& draw, ImVec2 corner, Size size) {
    const std::string words = fmt::format("{} × {}", size.width, size.height);
    const ImVec2 extent = ImGui::CalcTextSize(words.c_str());
    const ImVec2 from{corner.x + ui.px(8), corner.y + ui.px(8)};
    draw.AddRectFilled(from, {from.x + extent.x + ui.px(16), from.y + extent.y + ui.px(8)},
                       colours::card, ui.px(5));
    draw.AddText({from.x + ui.px(8), from.y + ui.px(4)}, colours::text, words.c_str());
    ui.record_text(words);
}

}  // namespace

void draw_crop_guide(const PanelContext& context, Size size) {
    const Offset share = crop_share(context.picture.viewport().request().size, size);
    const ImVec2 from = context.picture_min;
    const ImVec2 to = context.picture_max;
    const ImVec2 margin{(to.x - from.x) * static_cast<float>(1 - share.x) / 2,
                        (to.y - from.y) * static_cast<float>(1 - share.y) / 2};
    const ImVec2 inner_from{from.x + margin.x, from.y + margin.y};
    const ImVec2 inner_to{to.x - margin.x, to.y - margin.y};
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();
    if (margin.x >= 0.5F || margin.y >= 0.5F) {
        const bool sides = margin.x > margin.y;
        constexpr ImU32 shade = IM_COL32(0, 0, 0, 165);
        draw.AddRectFilled(from, sides ? ImVec2{inner_from.x, to.y} : ImVec2{to.x, inner_from.y},
                           shade);
        draw.AddRectFilled(sides ? ImVec2{inner_to.x, from.y} : ImVec2{from.x, inner_to.y}, to,
                           shade);
        draw_outline(inner_from, inner_to, colours::text, context.ui.px(1), &draw);
    }
    if (!context.controls.crop_guide) return;
    draw_thirds(context.ui, draw, inner_from, inner_to);
    draw_size_label(context.ui, draw, inner_from, size);
}

}  // namespace juliascope
