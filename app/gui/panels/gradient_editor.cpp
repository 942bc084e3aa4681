#include "app/gui/panels/gradient_editor.h"

#include <algorithm>

namespace juliascope {
namespace {

constexpr std::size_t most_editable_stops = 32;

}  // namespace

// The bar shows the palette as the picture has it. So an edit makes its reversal and its turned
// hues part of the stops.
void GradientEditor::draw(Widgets& ui, ColourLayer& layer) {
    const Palette shown = restyled(layer.palette, layer.style);
    Palette edited = shown;
    draw_gradient(ui, edited, {layer.style.blend});
    if (edited == shown) return;
    layer.palette = {"custom", edited.stops};
    layer.style = {layer.style.blend};
}

void GradientEditor::draw_gradient(Widgets& ui, Palette& palette, const PaletteStyle& style) {
    const float margin = ui.px(10);  // For the handle of a stop at either end.
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x - 2 * margin);
    const ImVec2 corner{ImGui::GetCursorScreenPos().x + margin, ImGui::GetCursorScreenPos().y};
    const bool editable = palette.stops.size() <= most_editable_stops;
    selected_ = std::min(selected_, palette.stops.size() - 1);
    ImGui::InvisibleButton("gradient", {width + 2 * margin, ui.px(30)});
    paint_palette(palette, style, 128, margin);
    if (editable && ImGui::IsItemActive())
        drag_stop(palette, style,
                  std::clamp((ImGui::GetIO().MousePos.x - corner.x) / width, 0.0F, 0.999F),
                  ui.px(8) / width);
    ui.describe("Gradient", "Drag a stop to move it. Click between stops to add one.");
    if (!editable) {
        if (ui.button("Reduce to 24 stops, to edit it", "This palette has too many to drag.", -1))
            palette = even_palette("custom", sample_palette(palette, style, 24));
        return;
    }

    ImDrawList* draw = ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < palette.stops.size(); ++i) {
        const ImVec2 place{corner.x + width * static_cast<float>(palette.stops[i].position),
                           corner.y + ui.px(15)};
        const float radius = ui.px(i == selected_ ? 7 : 4);
        draw->AddCircleFilled(place, radius + ui.px(2.5F), colours::panel);
        draw->AddCircleFilled(place, radius + ui.px(1.5F), colours::text);
        draw->AddCircleFilled(place, radius, imgui_colour(palette.stops[i].colour));
    }
    draw_stop(ui, palette);
}

void GradientEditor::drag_stop(Palette& palette, const PaletteStyle& style, double position,
                               double reach) {
    std::vector<PaletteStop>& stops = palette.stops;
    position = std::round(position * 1000) / 1000;
    if (ImGui::IsItemActivated()) {
        const auto distance = [&](const PaletteStop& stop) {
            return std::abs(stop.position - position);
        };
        auto stop = std::min_element(stops.begin(), stops.end(), [&](const auto& a, const auto& b) {
            return distance(a) < distance(b);
        });
        if (distance(*stop) > reach && stops.size() < most_editable_stops) {
            const PaletteStop added{
                position,
                sample_palette(palette, style, 1000)[static_cast<std::size_t>(position * 1000)]};
            stop = stops.insert(stop->position < position ? stop + 1 : stop, added);
        }
        selected_ = static_cast<std::size_t>(stop - stops.begin());
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const double lowest = selected_ > 0 ? stops[selected_ - 1].position : 0;
        stops[selected_].position = std::clamp(
            position, lowest, selected_ + 1 < stops.size() ? stops[selected_ + 1].position : 1);
    }
}

void GradientEditor::draw_stop(Widgets& ui, Palette& palette) const {
    ui.label("Stop");
    const float half = Widgets::share_of_row(2);
    ImGui::SetNextItemWidth(half);
    ui.colour_box("Stop", "The colour of the chosen stop. Click the square for a picker.",
                  palette.stops[selected_].colour);
    ImGui::SameLine();
    ImGui::BeginDisabled(palette.stops.size() < 2);
    if (ui.button("Remove stop", "Take the chosen stop out", half))
        palette.stops.erase(palette.stops.begin() + static_cast<std::ptrdiff_t>(selected_));
    ImGui::EndDisabled();
}

}  // namespace juliascope
