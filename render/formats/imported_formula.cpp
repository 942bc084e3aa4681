#include "render/formats/imported_formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/dynamics/traits.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameters.h"

namespace juliascope {
namespace {

// Whether conjugating the variables is sure to conjugate the value. A branch cut can spoil that.
bool has_mirror_symmetry(const std::string& text) {
    const Expression expression = parse_expression(text, all_variables);
    return std::ranges::none_of(expression.nodes, [&](const Expression::Node& node) {
        if (node.term == Term::power) {
            const Expression::Node& exponent = expression.operand(node, 1);
            const double power = exponent.number.to_double();
            return exponent.term != Term::number || power != std::floor(power);
        }
        return node.term == Term::i || node.term == Term::im || node.term == Term::log ||
               node.term == Term::sqrt || node.term == Term::floor;
    });
}

bool has_mirror_symmetry(const Formula& full) {
    return has_mirror_symmetry(full.step) && has_mirror_symmetry(full.projection) &&
           (full.plane == Plane::dynamic || full.start == "auto" ||
            has_mirror_symmetry(full.start));
}

Decimal with_other_sign(const Decimal& number) {
    return Decimal(number.is_negative() ? number.text().substr(1) : "-" + number.text());
}

}  // namespace

std::string constant_text(const DecimalPoint& value) {
    const std::string re = value.re.text();
    if (value.im.is_zero()) return value.re.is_negative() ? fmt::format("({})", re) : re;
    return fmt::format("({}{}{}i)", re, value.im.is_negative() ? "" : "+", value.im.text());
}

double modulus_of(const DecimalPoint& value) {
    return std::hypot(value.re.to_double(), value.im.to_double());
}

std::string ending_near_one(std::string_view step, double distance, std::string_view otherwise) {
    return fmt::format("abs({} - 1) < {:.6g} ? {} : {}", step, distance, far_away, otherwise);
}

bool needs_deep_precision(const Scene& scene, const Formula& formula) {
    constexpr long least_magnitude_in_double = -11;
    return scene.view.span.magnitude() < least_magnitude_in_double && perturbed_power(formula) != 0;
}

void replace_test_by_circle(Document& document, double radius) {
    radius = std::max(radius, 2.0);
    document.scene.escape_radius = radius;
    document.warnings.add(fmt::format(
        "its bailout test cannot be kept at this depth, so orbits end at |z| = {:g}.", radius));
}

void set_formula(Scene& scene, const Formula& formula) {
    Formula plain = formula;
    if (formula.plane == Plane::dynamic) plain.start = Formula().start;
    for (const NamedFormula& named : named_formulas()) {
        if (named.step != formula.step) continue;
        // The first named formula is the default, which the oldest scene format can hold.
        plain.step = &named == &named_formulas().front() ? Formula().step : named.name;
    }
    const DecimalPoint c = scene.c;
    scene.formula = {.plane = plain.plane, .ending = plain.ending};
    set_field(scene, "formula", "its formula", plain.step);
    set_field(scene, "start", "its first z", plain.start);
    set_field(scene, "projection", "its projection", plain.projection);
    choose_variable(scene, 'c');  // Even if the formula has only a k.
    scene.c = c;
    if (plain.ending == Ending::converge) scene.tolerance = plain_tolerance;

    // For zⁿ + c, `auto` is sure to give the same ending and start, and it also suits any formula
    // that is typed later.
    if (perturbed_power(scene.formula) == 0) return;
    scene.formula.ending = Ending::automatic;
    if (plain.start == "0") scene.formula.start = Formula().start;
}

bool is_own_mirror_image(const Scene& scene) {
    return has_mirror_symmetry(spelt_out(scene.formula)) && scene.k.im.is_zero() &&
           (scene.formula.plane == Plane::parameter || scene.c.im.is_zero());
}

void turn_over(Scene& scene) {
    const Formula full = spelt_out(scene.formula);
    View& view = scene.view;
    view.center.im = with_other_sign(view.center.im);
    view.rotation_deg = 0 - view.rotation_deg;
    view.shear = Shear::of(view.shear.ratio, -view.shear.angle_deg);
    if (has_mirror_symmetry(full)) {
        scene.c.im = with_other_sign(scene.c.im);
        scene.k.im = with_other_sign(scene.k.im);
        return;
    }
    // The formula and its constants stay as the file has them. No function has a z in its name.
    set_field(scene, "projection", "its projection", replaced(full.projection, "z", "conj(z)"));
}

}  // namespace juliascope
