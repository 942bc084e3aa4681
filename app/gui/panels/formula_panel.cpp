#include "app/gui/panels/formula_panel.h"

#include <algorithm>

#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// The box spells a named formula out, so that it can be read and changed. That text still means it.
void type_formula(Scene& scene, const Scene& untyped, const std::string& text, bool finished) {
    if (text == spelt_out(scene.formula).step) return;
    const Scene before = scene;
    const auto row = std::ranges::find(named_formulas(), text, &NamedFormula::step);
    const bool spelt = row != named_formulas().end();
    scene_field("formula").set(scene, spelt ? row->name : text);

    // On the way to newton(z^4 - 1), a name must not take the view away.
    const NamedFormula* named = find_named_formula(scene.formula.step);
    if (named != nullptr && !spelt && finished) return begin_formula(scene, *named);
    if (scene.formula.step == before.formula.step) return;
    change_formula(scene, before);
    // Escape or another spelling brings the formula back, and all that went with it.
    Formula respelt = untyped.formula;
    respelt.step = scene.formula.step;
    const int power = perturbed_power(respelt);
    if (mean_the_same(respelt, untyped.formula) ||
        (power > 0 && power == perturbed_power(untyped.formula))) {
        scene.formula = respelt;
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
                "prev, i, pi, e, phi, sin, cos, tan, sinh, cosh, tanh, exp, log, sqrt, conj, abs, "
                "re, im, sign, newton, and a < b ? x : y.",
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
