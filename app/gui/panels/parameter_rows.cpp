#include "app/gui/panels/parameter_rows.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "render/camera/whole_view.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameter_text.h"
#include "render/scene/parameters.h"

namespace juliascope {
namespace {

constexpr float letter_width = 18;

void warn_of_decimal_comma(const PanelContext& context, const std::string& text) {
    if (const std::string doubt = doubt_about_point(text); !doubt.empty())
        context.session.notices.warn(doubt);
}

void draw_parameter_row(const PanelContext& context, char letter, const DecimalPoint& value) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    ui.label(std::string(1, letter).c_str(), letter_width);

    constexpr float speed = 0.002F;
    const float width = Widgets::share_of_row(4);
    DecimalPoint dragged = value;
    drag_part(ui, fmt::format("Real part of {}", letter), letter, "%+.3f", width, speed,
              dragged.re);
    ImGui::SameLine();
    drag_part(ui, fmt::format("Imaginary part of {}", letter), letter, "%+.3f i", width, speed,
              dragged.im);
    if (dragged != value) context.session.attempt([&] { set_letters(scene, {{letter, dragged}}); });

    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ui.text_box(fmt::format("Parameter {}", letter),
                fmt::format("The formula's {}, written like 0.3,0.1 or 1/3 or exp(i*pi/5)", letter),
                value.text(), [&](const std::string& text) {
                    set_letters(scene, {{letter, parse_point(text, parameter_places)}});
                    warn_of_decimal_comma(context, text);
                });
}

}  // namespace

void draw_variable_box(const PanelContext& context) {
    const Scene& scene = context.controls.scene;
    context.ui.label(std::string(1, scene.formula.variable).c_str());
    context.ui.text_box(
        "c", "The formula's constant; also written like -0.8+0.156i or 0.7885*exp(i*pi/3)",
        scene.c.text(), [&](const std::string& text) {
            context.session.set_c(parse_point(text, c_places_for(scene.view.span)));
            warn_of_decimal_comma(context, text);
        });
}

void draw_parameter_rows(const PanelContext& context) {
    // A copy, since a row may replace the scene's formula.
    const LetterValues parameters = context.controls.scene.formula.parameters;
    for (const auto& [letter, value] : parameters) draw_parameter_row(context, letter, value);
}

void draw_variable_choice(const PanelContext& context) {
    Scene& scene = context.controls.scene;
    const std::string letters = possible_variables(scene.formula);
    std::size_t chosen = letters.find(scene.formula.variable);
    if (letters.size() < (chosen == std::string::npos ? 1U : 2U)) return;

    std::vector<std::string_view> names;
    for (const char& letter : letters) names.emplace_back(&letter, 1);
    if (!context.ui.menu("Variable", names,
                         "The letter that the map, or the Mandelbrot set, is the plane of", chosen))
        return;
    context.session.attempt([&] {
        context.session.motion.stop(context.controls);
        choose_variable(scene, letters[chosen]);
        // A view of the earlier letter's plane means nothing in this one's.
        if (scene.formula.plane == Plane::parameter) {
            scene.view = whole_view(scene);
        } else {
            scene.other_view.reset();
        }
    });
}

void drag_part(Widgets& ui, const std::string& name, char letter, const char* format, float width,
               float speed, Decimal& part) {
    constexpr double limit = 1e9;
    constexpr double lowest = -limit;
    double value = part.to_double();
    ImGui::SetNextItemWidth(width);
    ImGui::PushID(name.c_str());
    if (ImGui::DragScalar("", ImGuiDataType_Double, &value, speed, &lowest, &limit, format,
                          ImGuiSliderFlags_NoInput)) {
        part = Decimal(fmt::format("{:.6f}", value));
    }
    ImGui::PopID();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    ui.describe(name, fmt::format("Drag sideways to change {}. Hold Shift to go faster, or Alt to "
                                  "go slower.",
                                  letter));
}

}  // namespace juliascope
