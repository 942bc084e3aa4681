// The key to the divergence overlay.
#include <fmt/format.h>

#include "app/gui/charts/picture_slide.h"
#include "app/gui/dialogs/card.h"

namespace juliascope {

void draw_divergence_lesson(const PanelContext& context) {
    Widgets& ui = context.ui;
    const Card card(context, "divergence", {0.5F, 1});
    const std::optional<double> share = context.picture.lesson_share();
    ui.text(fmt::format("{} of lanes at work", share ? percent_text(*share) : "…"), colours::text,
            ui.theme().title);

    ui.text(divergence_subject(context.picture.viewport().request().settings.launch), colours::dim);

    ui.text("idle");
    ImGui::SameLine();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 half{ui.px(110), ImGui::GetTextLineHeight()};
    const auto colour = [](std::size_t i) {
        return colours::along(colours::divergence, static_cast<float>(i) / 2) | rgba(0, 0, 0);
    };
    for (std::size_t i = 0; i < 2; ++i) {
        const float left = corner.x + static_cast<float>(i) * half.x;
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
            {left, corner.y}, {left + half.x, corner.y + half.y}, colour(i), colour(i + 1),
            colour(i + 1), colour(i));
    }
    ImGui::Dummy({2 * half.x, half.y});
    ImGui::SameLine();
    ui.text("all busy");
}

}  // namespace juliascope
