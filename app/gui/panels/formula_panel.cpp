#include "app/gui/panels/formula_panel.h"

#include <algorithm>

#include "app/gui/panels/parameter_rows.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/formats/stored_formula.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// The scene with another step. `last_c` is c's value from before a formula that had none.
Scene with_step(const Scene& untyped, const std::string& step, const DecimalPoint& last_c) {
    Scene scene = untyped;
    if (!letter_values(scene).contains('c')) offer_values(scene, {{'c', last_c}});
    Scene respelt = scene;
    scene_field("formula").set(respelt, step);
    if (draw_the_same(respelt.formula, untyped.formula)) return respelt;

    drop_inherited_settings(scene);
    scene_field("formula").set(scene, step);
    follow_new_step(scene, untyped);
    return scene;
}

// Whatever was done up to now becomes a step of the history, for the typing to start from.
void begin_typing(const PanelContext& context) {
    context.session.motion.stop(context.controls);
    context.session.end_step();
}

// Each text is applied to the scene as it was before the typing, so that the texts on the way leave
// no trace. The box spells a named formula out, and that text still means it.
void type_formula(const PanelContext& context, const std::string& text, bool finished) {
    Scene& scene = context.controls.scene;
    if (text == spelt_out(scene.formula).step) return;
    Scene untyped = context.session.last_step();
    untyped.colouring = scene.colouring;  // The colours may be cycling.
    DecimalPoint& last_c = context.session.last_c;
    last_c = letter_values(untyped).try_emplace('c', last_c).first->second;
    // The wheel can zoom while the box is active.
    if (scene.view != with_step(untyped, scene.formula.step, last_c).view)
        untyped.view = scene.view;

    const auto row = std::ranges::find(named_formulas(), text, &NamedFormula::step);
    const bool spelt = row != named_formulas().end();
    const bool is_back = text == spelt_out(untyped.formula).step;
    scene = is_back ? untyped : with_step(untyped, spelt ? row->name : text, last_c);

    // A formula's name brings its own view, but only once the typing has finished, since "newton"
    // may be the start of newton(z^4 - 1).
    const NamedFormula* named = find_named_formula(scene.formula.step);
    if (named != nullptr && !spelt && finished) begin_formula(scene, *named);
}

void draw_formula_menu(const PanelContext& context) {
    Widgets& ui = context.ui;
    ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
    if (!ui.begin_list("formulas", "")) {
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
    ui.label("Formula");
    draw_formula_menu(context);
    ImGui::SameLine(0, ui.px(2));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ui.live_box(
        "Formula",
        "The step that takes z to the next z. Try z^3 + c or c sin(z). It may use z, c, k, "
        "prev, i, pi, e, phi, exp, log, sqrt, sin, asin, sinh and their kin, conj, |z|, "
        "arg, re, im, sign, floor, newton, and a < b ? u : v. Any other letter, as in "
        "z^3 + a z + c, gets a row of its own below.",
        spelt_out(scene.formula).step, [&] { begin_typing(context); },
        [&](const std::string& text, bool finished) { type_formula(context, text, finished); });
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

    if (formula.plane != before.plane || formula.projection != before.projection ||
        formula.sphere.shown != before.sphere.shown) {
        context.session.motion.stop(context.controls);
        scene.view = whole_view(scene);
        if (formula.plane != before.plane) {
            scene.other_view.reset();
            scene.marks.orbits.clear();
            scene.marks.labels.clear();
        }
    }
}

}  // namespace juliascope
