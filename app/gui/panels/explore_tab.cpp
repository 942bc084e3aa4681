#include "app/gui/panels/explore_tab.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "app/gui/panels/formula_panel.h"
#include "app/gui/panels/parameter_rows.h"
#include "render/dynamics/growth.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

void draw_view(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    if (!ui.fold(
            "c and view",
            "Fine control of c, the centre, the span, the rotation, the shear and antialiasing"))
        return;
    DecimalPoint c = scene.c;
    const char letter = scene.formula.variable;
    ui.label(fmt::format("Drag {}", letter).c_str());
    constexpr float speed = 0.0005F;
    const float half = Widgets::share_of_row(2);
    drag_part(ui, "Real part", letter, "%+.6f", half, speed, c.re);
    ImGui::SameLine();
    drag_part(ui, "Imaginary part", letter, "%+.6f i", half, speed, c.im);
    if (c != scene.c) context.session.set_c(c);
    ui.label("Angle");
    ui.text_box("Angle",
                "Puts c on the edge of the Mandelbrot set's main part, so many turns around it: "
                "1/3, 0.4 or golden",
                "", [&](const std::string& text) { context.session.put_c_on_cardioid(text); });
    ui.label("Ray");
    ui.text_box("Ray", "Draws the external ray of an angle such as 1/6, and puts c where it lands",
                "", [&](const std::string& text) { context.session.put_c_at_end_of_ray(text); });
    ui.label("Play along");
    ui.enum_segments(
        CPath::shape_names,
        "To -c and back, a small circle beside c, or the edge of the Mandelbrot set's main part",
        context.controls.play_shape);
    draw_fields(context, "c and view");
    draw_antialiasing(ui, scene.samples,
                      "Points averaged in each pixel of the window, while the view rests.");
}

// The box shows "12,000", so it takes that too. Any other comma is left for the parser to refuse.
std::string without_thousands_commas(const std::string& text) {
    std::string digits = replaced(text, ",", "");
    return with_commas(std::strtoull(digits.c_str(), nullptr, 10)) == text ? digits
                                                                           : std::string(text);
}

void draw_limit(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    const bool automatic = scene.chooses_limit || scene.auto_iter;
    const std::uint32_t in_use =
        automatic ? std::max(scene.max_iter, context.picture.viewport().newest_job().max_iter)
                  : scene.max_iter;

    const SceneField& field = scene_field("max-iter");

    ui.label("Iterations");
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float switch_width = ui.px(46);
    // A slider takes only half the range of its type, so this one has 64 bits.
    std::int64_t limit = in_use;
    ImGui::SetNextItemWidth(
        std::max(1.0F, ImGui::GetContentRegionAvail().x - ui.px(88) - switch_width - 2 * gap));
    if (ui.track<std::int64_t>("limit", limit, 1, max_iteration_limit, "",
                               ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput))
        scene.fix_limit_at_any_depth(round_limit(static_cast<double>(limit)));
    ui.describe("Iteration slider", field.help);

    ImGui::SameLine();
    if (ui.button("Auto##limit", "", switch_width, automatic))
        automatic ? scene.fix_limit_at_any_depth(in_use) : scene.leave_limit_open();
    ui.describe("Automatic",
                "Raises the limit in each view until escaping points no longer show as inside.");

    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ui.record_text(with_commas(in_use));
    ui.text_box("Iterations", field.help, with_commas(in_use),
                [&](const std::string& text) { field.set(scene, without_thousands_commas(text)); });
}

void draw_precision(const PanelContext& context) {
    Widgets& ui = context.ui;
    Precision& precision = context.controls.scene.precision;
    const bool split = context.controls.lesson == Lesson::precision;
    const std::string chosen_by_auto =
        fmt::format("auto: {}", name_of(context.picture.viewport().precision()));
    ui.label("Precision");
    ImGui::BeginDisabled(split);
    const std::string shown =
        precision == Precision::automatic ? chosen_by_auto : std::string(name_of(precision));
    ui.record_text(shown);
    if (ui.begin_list("Precision", shown)) {
        for (int number = 0; const std::string_view name : precision_names) {
            const auto choice = static_cast<Precision>(number);
            if (ui.list_row(std::string(name), number++, choice == precision)) precision = choice;
            ui.describe(fmt::format("Precision: {}", name), "");
        }
        ImGui::EndCombo();
    } else {
        ui.describe(
            "Precision",
            split
                ? "The classroom view is showing float and double."
                : "Auto takes the cheapest of float, double and deep that resolves the view. "
                  "Deep-float goes as deep, and is rougher, but much faster on a card that is slow "
                  "in double. There auto takes deep-2float, which is nearly as exact as deep.");
    }
    ImGui::EndDisabled();
}

}  // namespace

void ExploreTab::draw(const PanelContext& context) {
    map_.draw(context);
    draw_formula_row(context);
    draw_variable_box(context);
    draw_parameter_rows(context);
    draw_limit(context);
    draw_precision(context);
    draw_launch_row(context);
    draw_view(context);
    draw_formula_fold(context);
}

}  // namespace juliascope
