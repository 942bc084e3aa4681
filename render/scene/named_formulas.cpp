#include "render/scene/named_formulas.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/numbers/typed_values.h"
#include "render/scene/parameters.h"

namespace juliascope {
namespace embedded {
std::string_view formulas_txt();
}  // namespace embedded

namespace {

View view_from(std::string_view text) {
    const std::vector<std::string> words = words_of(text);
    return {parse_point(words.at(0)), Decimal(words.at(1))};
}

std::vector<NamedFormula> read_rows() {
    std::vector<NamedFormula> rows;
    for (const std::string& line : split(embedded::formulas_txt(), '\n')) {
        if (line.empty() || line.starts_with('#')) continue;
        const std::vector<std::string> cells = split(line, '|');
        rows.push_back({cells.at(0), cells.at(1), parse_point(cells.at(2)),
                        parse_point(cells.at(3)), view_from(cells.at(4)), view_from(cells.at(5))});
    }
    return rows;
}

bool same_tree(const Expression& a, const Expression& b) {
    return std::ranges::equal(a.nodes, b.nodes, [](const auto& x, const auto& y) {
        return x.term == y.term && x.operands == y.operands &&
               (x.term != Term::parameter || x.letter == y.letter) &&
               (x.term != Term::number || x.number == y.number);
    });
}

}  // namespace

const NamedFormula* named_formula_like(const Formula& formula) {
    const std::string& step = formula.step;
    if (const NamedFormula* named = find_named_formula(step)) return named;
    static const std::vector<Expression> steps = [] {
        std::vector<Expression> all;
        for (const NamedFormula& named : named_formulas())
            all.push_back(parse_expression(named.step, all_variables));
        return all;
    }();
    const Expression typed = parse_expression(step, all_variables, formula.variable);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (same_tree(typed, steps[i])) return &named_formulas()[i];
    }
    return nullptr;
}

const std::vector<NamedFormula>& named_formulas() {
    static const std::vector<NamedFormula> all = read_rows();
    return all;
}

std::vector<std::string_view> formula_names() {
    std::vector<std::string_view> names;
    for (const NamedFormula& named : named_formulas()) names.emplace_back(named.name);
    return names;
}

const NamedFormula* find_named_formula(std::string_view name) {
    const auto found = std::ranges::find(named_formulas(), name, &NamedFormula::name);
    return found == named_formulas().end() ? nullptr : &*found;
}

Formula spelt_out(const Formula& formula) {
    Formula full = formula;
    if (const NamedFormula* named = find_named_formula(formula.step)) full.step = named->step;
    return full;
}

bool mean_the_same(const Formula& a, const Formula& b) {
    const auto same = [&](const std::string& one, const std::string& other) {
        if (one == "auto" || other == "auto") return one == other;
        return same_tree(parse_expression(one, all_variables, a.variable),
                         parse_expression(other, all_variables, b.variable));
    };
    const Formula x = spelt_out(a);
    const Formula y = spelt_out(b);
    return x.plane == y.plane && x.ending == y.ending && x.parameters == y.parameters &&
           x.sphere == y.sphere && same(x.step, y.step) && same(x.start, y.start) &&
           same(x.projection, y.projection);
}

bool step_uses(const Formula& formula, Term variable) {
    return parse_expression(spelt_out(formula).step, all_variables, formula.variable)
        .uses(variable);
}

bool is_projected(const Formula& formula) {
    return formula.projection != Formula().projection || formula.sphere.shown;
}

Formula unprojected(Formula formula) {
    formula.projection = Formula().projection;
    formula.sphere = {};
    return formula;
}

View projected_view(const Formula& formula) {
    return formula.sphere.shown ? View{{}, Decimal("2.2")} : View();
}

bool c_matters(const Formula& formula) {
    return formula.plane == Plane::dynamic && step_uses(formula, Term::c);
}

std::string set_name(const Scene& scene, int digits) {
    const Formula& formula = scene.formula;
    std::string step = plain_text(formula.step, 40);
    if (formula.plane == Plane::parameter) return step + ", Mandelbrot";
    if (!c_matters(formula)) return step;
    return fmt::format("{}{:.{}g}{:+.{}g}i", formula.step == Formula().step ? "" : step + ", ",
                       scene.c.re.to_double(), digits, scene.c.im.to_double(), digits);
}

Formula in_plane(Formula formula, Plane plane) {
    formula.plane = plane;
    return unprojected(formula);
}

Formula map_formula(const Formula& formula) {
    return in_plane(formula, Plane::parameter);
}

void take_first_view(Scene& scene) {
    const NamedFormula* named = find_named_formula(scene.formula.step);
    if (named == nullptr) return;
    set_letters(scene, {{'c', named->c}, {'k', named->k}});
    scene.view = is_projected(scene.formula) ? projected_view(scene.formula)
                                             : named->view_of(scene.formula.plane);
}

void begin_formula(Scene& scene, const NamedFormula& named) {
    scene.formula = {
        .step = named.name, .plane = scene.formula.plane, .sphere = scene.formula.sphere};
    scene.other_view.reset();
    scene.escape_radius.reset();
    scene.tolerance.reset();
    scene.inherited = {};
    take_first_view(scene);
    // The first named formula is the default, which the oldest scene format can hold.
    if (&named == &named_formulas().front()) scene.formula.step = Formula().step;
}

}  // namespace juliascope
