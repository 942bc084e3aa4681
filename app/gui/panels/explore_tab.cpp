// The tab that sets what the picture is.
#include <fmt/core.h>

#include <algorithm>

#include "app/gui/navigation.h"
#include "app/gui/panels/panels.h"
#include "render/core/scene_fields.h"

namespace juliascope {
namespace {

void scene_box(const PanelContext& context, const char* name, std::string_view flag) {
    const SceneField& field = scene_field(flag);
    Scene& scene = context.controls.scene;
    context.ui.text_box(name, field.help, field.get(scene),
                        [&](const std::string& text) { field.set(scene, text); });
}

// A part of c keeps all its digits until it is dragged.
void drag_part(Widgets& ui, const char* name, const char* format, float width, Decimal& part) {
    constexpr double limit = 1e9;
    constexpr double lowest = -limit;
    double value = part.to_double();
    ImGui::SetNextItemWidth(width);
    ImGui::PushID(name);
    if (ImGui::DragScalar("", ImGuiDataType_Double, &value, 0.0005F, &lowest, &limit, format,
                          ImGuiSliderFlags_NoInput)) {
        part = Decimal(fmt::format("{:.6f}", value));
    }
    ImGui::PopID();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ui.describe(name, "Drag sideways to change c. Hold Shift to go faster, or Alt to go slower.");
}

void draw_set(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    ui.label("c");
    scene_box(context, "c", "c");
    ui.label("Drag c");
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    drag_part(ui, "Real part", "%+.6f", half, scene.c.re);
    ImGui::SameLine();
    drag_part(ui, "Imaginary part", "%+.6f i", half, scene.c.im);

    ui.label("Iterations");
    auto limit = static_cast<int>(scene.max_iter);
    ImGui::SetNextItemWidth(half);
    if (ImGui::SliderInt("##limit", &limit, 1, max_iteration_limit, "",
                         ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput)) {
        scene.max_iter = static_cast<std::uint32_t>(
            Decimal(fmt::format("{:.1e}", static_cast<double>(limit))).to_double());
    }
    ui.describe("Iteration slider", scene_field("max-iter").help);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(half);
    scene_box(context, "Iterations", "max-iter");

    const bool split = context.controls.lesson == Lesson::precision;
    ui.label("Precision");
    ImGui::BeginDisabled(split);
    ui.enum_segments(precision_names,
                     split ? "The classroom view is showing both."
                           : "Double resolves far deeper zooms, and is slower. Auto takes the "
                             "cheapest that resolves the view.",
                     scene.precision);
    ImGui::EndDisabled();
}

void draw_view(const PanelContext& context) {
    Widgets& ui = context.ui;
    ui.heading("View");
    ui.label("Centre");
    scene_box(context, "Centre", "center");
    ui.label("Span");
    const float reset_width = ui.px(64);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - reset_width -
                            ImGui::GetStyle().ItemSpacing.x);
    scene_box(context, "Span", "span");
    if (!ui.has_error("Span")) ImGui::SameLine();
    if (ui.button("Reset", "Back to the whole set (R)", reset_width))
        context.controls.scene.view = {};
}

void draw_palettes(Widgets& ui, Palette& chosen) {
    const auto count = static_cast<float>(palettes().size());
    const float gap = ui.px(5);
    const ImVec2 size{std::max(1.0F, (ImGui::GetContentRegionAvail().x + gap) / count - gap),
                      ImGui::GetFrameHeight()};
    ImDrawList* draw = ImGui::GetWindowDrawList();
    for (const Palette& palette : palettes()) {
        if (&palette != &palettes().front()) ImGui::SameLine(0, gap);
        if (ImGui::InvisibleButton(palette.name.c_str(), size)) chosen = palette;
        const ImVec2 from = ImGui::GetItemRectMin();
        const ImVec2 to = ImGui::GetItemRectMax();
        ui.describe(palette.name, palette.name);
        constexpr std::size_t slices = 16;
        const std::vector<Rgb> shades = sample_palette(palette, slices);
        const auto shade = [&](std::size_t i) {
            return IM_COL32(shades[i % slices].r, shades[i % slices].g, shades[i % slices].b, 255);
        };
        const auto edge = [&](std::size_t i) {
            return from.x + size.x * static_cast<float>(i) / slices;
        };
        for (std::size_t i = 0; i < slices; ++i) {
            draw->AddRectFilledMultiColor({edge(i), from.y}, {edge(i + 1), to.y}, shade(i),
                                          shade(i + 1), shade(i + 1), shade(i));
        }
        if (palette == chosen) draw->AddRect(from, to, colours::text, ui.px(2), 0, ui.px(2));
    }
}

}  // namespace

void draw_explore_tab(const PanelContext& context) {
    Widgets& ui = context.ui;
    draw_set(context);
    draw_view(context);

    Colouring& colouring = context.controls.scene.colouring;
    ui.heading("Colour");
    ui.label("Palette");
    draw_palettes(ui, colouring.palette);
    ui.label("Style");
    ui.enum_segments(colour_mode_names, "Bands show the whole counts. Smooth blends between them.",
                     colouring.mode);

    ui.heading("Mouse and keys");
    for (const Gesture& gesture : gestures) {
        ui.text(gesture.effect, colours::dim);
        ui.text_ending_at(ImGui::GetWindowContentRegionMax().x, gesture.input, colours::dim);
    }
}

}  // namespace juliascope
