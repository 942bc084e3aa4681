#include "app/gui/panels/formula_panel.h"

#include <algorithm>

#include "app/gui/panels/parameter_rows.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// While a formula is being typed, letters come and go. One that returns has the value and the role
// that it had before the typing.
void type_step(Scene& scene, const Scene& untyped, const std::string& text) {
    LetterValues returning = letter_values(untyped);
    for (const auto& [letter, value] : letter_values(scene)) returning.erase(letter);
    Scene typed = scene;
    offer_values(typed, returning);
    scene_field("formula").set(typed, text);

    const char variable = untyped.formula.variable;
    const bool is_back = typed.formula.step == untyped.formula.step ||
                         possible_variables(typed.formula).find(variable) != std::string::npos;
    if (is_back && variable != default_variable(untyped.formula)) choose_variable(typed, variable);
    scene = typed;
}

// The box spells a named formula out, so that it can be read and changed. That text still means it.
void type_formula(Scene& scene, const Scene& untyped, const std::string& text, bool finished) {
    if (text == spelt_out(scene.formula).step) return;
    const Scene before = scene;
    const auto row = std::ranges::find(named_formulas(), text, &NamedFormula::step);
    const bool spelt = row != named_formulas().end();
    type_step(scene, untyped, spelt ? row->name : text);

    // On the way to newton(z^4 - 1), a name must not take the view away.
    const NamedFormula* named = find_named_formula(scene.formula.step);
    if (named != nullptr && !spelt && finished) return begin_formula(scene, *named);
    if (scene.formula.step == before.formula.step) return;
    follow_new_step(scene, before);
    // Escape or another spelling brings the formula back, and all that went with it.
    Formula respelt = scene.formula;
    respelt.start = untyped.formula.start;
    respelt.ending = untyped.formula.ending;
    if (mean_the_same(respelt, untyped.formula) || draw_the_same(scene.formula, untyped.formula)) {
        change_formula(scene, respelt);
        scene.escape_radius = untyped.escape_radius;
        scene.tolerance = untyped.tolerance;
        scene.view = untyped.view;
        scene.other_view = untyped.other_view;
    }
}

void draw_formula_menu(const PanelContext& context) {
    Widgets& ui = context.ui;
    if (!ImGui::BeginCombo("##formulas", "",
                           ImGuiComboFlags_NoPreview | ImGuiComboFlags_HeightLargest)) {
        return ui.describe("Formulas", "Well-known formulas, each with a good c and view");
    }
    int number = 0;
    for (const NamedFormula& named : named_formulas()) {
        if (ui.list_row(named.name, number++, named.name == context.controls.scene.formula.step,
                        ui.px(120))) {
            context.session.motion.stop(context.controls);
            begin_formula(context.controls.scene, named);
        }
        ui.describe("Formula: " + named.name, named.step);
    }
    ImGui::EndCombo();
}

}  // namespace

void draw_formula_row(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    ui.label("Formula", 62);
    draw_formula_menu(context);
    ImGui::SameLine(0, ui.px(2));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ui.live_box("Formula",
                "The step that takes z to the next z. Try z^3 + c or c sin(z). It may use z, c, k, "
                "prev, i, pi, e, phi, exp, log, sqrt, sin, asin, sinh and their kin, conj, |z|, "
                "arg, re, im, sign, floor, newton, and a < b ? u : v. Any other letter, as in "
                "z^3 + a z + c, gets a row of its own below.",
                spelt_out(scene.formula).step, [&](const std::string& text, bool finished) {
                    type_formula(scene, context.session.last_step(), text, finished);
                });
}

void draw_formula_fold(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    Formula& formula = scene.formula;
    if (!ui.fold("Formula and plane", "The formula's Mandelbrot set, its k, and how orbits end"))
        return;

    Formula before = formula;
    constexpr std::array<std::string_view, 2> planes{"Julia", "Mandelbrot"};
    ui.label("Plane");
    ui.enum_segments(planes, "Each point of the picture is a first z, or a value of c.",
                     formula.plane);
    // A projection stays with the picture here, and so no view of the plain plane suits it.
    if (formula.plane != before.plane && !is_projected(formula)) {
        formula.plane = before.plane;
        context.session.swap_planes();
        before = formula;
    }
    draw_variable_choice(context);
    draw_fields(context, "Formula and plane");

    if (formula.plane != before.plane || formula.projection != before.projection) {
        context.session.motion.stop(context.controls);
        scene.view = whole_view(scene);
        if (formula.plane != before.plane) {
            scene.other_view.reset();
            scene.marks.orbit.reset();
        }
    }
}

}  // namespace juliascope
