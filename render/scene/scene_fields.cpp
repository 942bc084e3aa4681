#include "render/scene/scene_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "render/base/error.h"
#include "render/numbers/constant.h"
#include "render/numbers/typed_values.h"
#include "render/scene/field_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/parameter_text.h"
#include "render/scene/parameters.h"
#include "render/scene/view.h"

namespace juliascope {
namespace fields {
namespace {

using Text = std::string_view;

Decimal parse_span(Text text) {
    Decimal span = parse_decimal(text);
    if (clamped_span(span) != span) {
        throw InputError(
            fmt::format("{} is outside the range {} to {}.", quote(text), min_span, max_span));
    }
    return span;
}

// Checks an expression, and puts it on one line, as a scene file would keep it. One with parameters
// has its constants checked by change_formula().
std::string checked(Text text, Variables allowed) {
    const Expression expression = parse_expression(text, allowed);
    if (!expression.root().has_parameter) constants_of(expression, formula_places);
    std::string line(trimmed(text));
    std::ranges::replace_if(
        line, [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');
    return line;
}

std::string parse_step(Text text) {
    if (const NamedFormula* named = find_named_formula(plain_spelling(text))) return named->name;
    try {
        const Expression step = parse_expression(text, all_variables);
        if (step.root().has_parameter && !step.uses(Term::z) && !step.uses(Term::prev))
            throw InputError(
                fmt::format("{} has no z, which is the number that is iterated.", quote(text)));
        return checked(text, all_variables);
    } catch (const ExpressionError&) {
        const std::string word = plain_spelling(text);
        const bool has_z = std::ranges::count(words_of(word), "z") > 0 || word.ends_with('z');
        if (word.size() < 4 || has_z ||
            word.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_ ") != std::string::npos ||
            word.ends_with('-'))
            throw;
        throw InputError(fmt::format("{} is neither a formula such as z^3+c, nor one of: {}.",
                                     quote(text), join(formula_names(), ", ")));
    }
}

std::optional<View> parse_other_view(Text text) {
    return plain_spelling(text) == "whole" ? std::optional<View>() : parse_view(text);
}

std::string other_view_text(const std::optional<View>& view) {
    return view ? view_text(*view) : "whole";
}

void set_limit(Scene& scene, Text text) {
    const bool automatic = plain_spelling(text) == "auto";
    const bool or_more = trimmed(text).ends_with('+');
    if (or_more) text = text.substr(0, text.rfind('+'));
    scene.max_iter = automatic
                         ? first_iteration_limit
                         : static_cast<std::uint32_t>(parse_integer(text, 1, max_iteration_limit));
    scene.chooses_limit = automatic || or_more;
}

std::string limit_text(const Scene& scene) {
    if (scene.chooses_limit && scene.max_iter == first_iteration_limit) return "auto";
    return fmt::format("{}{}", scene.max_iter, scene.chooses_limit ? "+" : "");
}

// This one setting is two members of a Scene.
FieldValue limit_value() {
    return {FieldKind::number,
            "N|auto",
            set_limit,
            limit_text,
            [](Scene& scene, const Scene& source) {
                scene.max_iter = source.max_iter;
                scene.chooses_limit = source.chooses_limit;
            },
            [](Scene& scene, const Transition& transition) {
                scene.max_iter = std::max(transition.from.max_iter, transition.to.max_iter);
                scene.chooses_limit = transition.from.chooses_limit || transition.to.chooses_limit;
            }};
}

FieldValue formula_text(std::string Formula::*text, std::string_view value_name,
                        std::string (*parse)(Text)) {
    const auto copy = [=](Scene& scene, const Scene& source) {
        scene.formula.*text = source.formula.*text;
    };
    return {FieldKind::text,
            value_name,
            [=](Scene& scene, Text typed) {
                Formula wanted = scene.formula;
                wanted.*text = parse(typed);
                change_formula(scene, wanted);
            },
            [=](const Scene& scene) { return scene.formula.*text; },
            copy,
            [=](Scene& scene, const Transition& transition) { copy(scene, transition.from); }};
}

// A member that is copied as it is, but is read and written by the names of letters.
template <typename T>
FieldValue by_letter(Member<T> member, FieldKind kind, std::string_view value_name,
                     decltype(FieldValue::set) set, decltype(FieldValue::get) get) {
    const auto copy = [member](Scene& scene, const Scene& source) {
        const_cast<T&>(member(scene)) = member(source);
    };
    return {kind,
            value_name,
            std::move(set),
            std::move(get),
            copy,
            [=](Scene& scene, const Transition& transition) { copy(scene, transition.from); }};
}

FieldValue center_value() {
    FieldValue value = point(JULIASCOPE_AT(view.center), center_places, held);
    value.set = [](Scene& scene, Text text) {
        scene.view.center = parse_point(text, center_places_for(scene.view.span));
    };
    return value;
}

// c or k. A formula whose variable is another letter may have no place for c.
FieldValue letter_value(Member<DecimalPoint> member, char letter) {
    return by_letter(
        member, FieldKind::point, "RE,IM",
        [=](Scene& scene, Text text) {
            const bool may_go_deep = letter == 'c' || letter == scene.formula.variable;
            const long places = may_go_deep ? c_places_for(scene.view.span) : parameter_places;
            set_letters(scene, {{letter, parse_point(text, places)}});
        },
        [=](const Scene& scene) {
            return letter_values(scene).try_emplace(letter, Scene().c).first->second.text();
        });
}

std::string variable_text(const Scene& scene) {
    return {scene.formula.variable};
}

std::string parse_start(Text text) {
    return plain_spelling(text) == "auto" ? "auto" : checked(text, variables(Term::c, Term::k));
}

std::string parse_projection(Text text) {
    return checked(text, variables(Term::z, Term::k));
}

constexpr double max_escape_radius = 1e9;

using Length = std::optional<double>;

// It grows by a steady factor.
Length length_between(const Length& from, const Length& to, const Transition& transition) {
    if (!from || !to) return nearer(from, to, transition);
    const auto [low, high] = std::minmax(*from, *to);
    return std::clamp(*from * std::pow(*to / *from, transition.t), low, high);
}

Length radius_between(const Length& from, const Length& to, const Transition& transition) {
    if (!from && !to) return from;
    return length_between(transition.from.radius_of_powers(), transition.to.radius_of_powers(),
                          transition);
}

FieldValue length_or_auto(Member<Length> member, std::string_view value_name, double min,
                          double max, Interpolation<Length> between) {
    return custom(
        member, FieldKind::number, value_name,
        [=](Text text) {
            return plain_spelling(text) == "auto" ? Length() : parse_number(text, min, max);
        },
        [](const Length& length) { return length ? number_text(*length) : "auto"; }, between);
}

Precision common_precision(const Precision& from, const Precision& to,
                           const Transition& /*transition*/) {
    return from == to ? from : Precision::automatic;
}

// The parameter plane holds every c.
constexpr Relevance if_julia_set{[](const Scene& s) { return s.formula.plane == Plane::dynamic; }};
constexpr Relevance if_sphere{[](const Scene& s) { return s.formula.sphere.shown; }};

// A row is {flag, help, value, what to redo, {widget, {fold, rank}, label}, relevance}. The view
// and the letters are `held` here, since a film has tracks of its own for them.
std::vector<SceneField> counting_rows() {
    // clang-format off
    return {
        {"c", "The formula's constant; also written like -0.8+0.156i or 0.7885*exp(i*pi/3)",
         letter_value(JULIASCOPE_AT(c), 'c'), Redo::counts, {}, if_julia_set},
        {"center", "The point in the middle of the picture",
         center_value(),
         Redo::counts, {Widget::text_box, {"c and view", 1}, "Centre"}},
        {"span", "The length of the picture's shorter side in the plane",
         custom(JULIASCOPE_AT(view.span), FieldKind::text, "H", parse_span,
                std::mem_fn(&Decimal::text), held),
         Redo::counts, {Widget::text_box, {"c and view", 2}, "Span"}},
        {"rotate", "Turns the view anticlockwise, and so the picture clockwise",
         number(JULIASCOPE_AT(view.rotation_deg), -1e6, 1e6, held, "DEG"),
         Redo::counts, {Widget::slider, {"c and view", 3}, "Rotation", -180, 180}},
        {"shear", "Makes the view RATIO times as long at the angle DEG in the plane as across it",
         custom(JULIASCOPE_AT(view.shear), FieldKind::text, "RATIO,DEG", parse_shear, shear_text,
                held),
         Redo::counts, {Widget::text_box, {"c and view", 4}, "Shear"}},
        {"max-iter", "A point that lasts this many steps counts as inside the set; auto chooses "
         "enough, and 5000+ at least 5000", limit_value(), Redo::counts},
        {"auto-iter", "Add to the iteration limit in step with the depth",
         on_off(JULIASCOPE_AT(auto_iter), larger), Redo::counts},
        {"escape-radius",
         "An orbit has escaped when |z| reaches R, or |c| if larger; auto is 1000 or suits the formula",
         length_or_auto(JULIASCOPE_AT(escape_radius), "R|auto", min_escape_radius, max_escape_radius,
                        radius_between),
         Redo::counts, {Widget::text_box, {"Formula and plane", 5}, "Radius"}},
        {"precision",
         "float, double, deep, deep-float, deep-2float, or auto for the cheapest that resolves the view",
         choice(JULIASCOPE_AT(precision), precision_names, common_precision), Redo::counts},
        {"samples", "Antialiasing: each pixel is the mean of NxN points",
         whole_number(JULIASCOPE_AT(samples), 1, max_samples, larger), Redo::counts},
        {"formula", "The step, such as 'z^3+c' or 'c*sin(z)', or a name from `juliascope info`",
         formula_text(&Formula::step, "TEXT|NAME", parse_step), Redo::counts},
        {"k", "A second constant, for a formula that has k", letter_value(JULIASCOPE_AT(k), 'k'),
         Redo::counts, {Widget::text_box, {"Formula and plane", 1}, "k"}},
        {"plane", "dynamic for the Julia set, or parameter for the formula's Mandelbrot set",
         choice(JULIASCOPE_AT(formula.plane), plane_names, held), Redo::counts},
        {"other-view", "The window's view of the other plane: whole, or 'RE,IM SPAN DEG [SHEAR]'",
         custom(JULIASCOPE_AT(other_view), FieldKind::text, "TEXT", parse_other_view,
                other_view_text, held), Redo::marks},
        {"start",
         "The first z in the parameter plane; auto follows every free critical point",
         formula_text(&Formula::start, "TEXT", parse_start),
         Redo::counts, {Widget::text_box, {"Formula and plane", 2}, "Start"}},
        {"projection", "Maps each point z of the view first; 1/z shows infinity in the middle",
         formula_text(&Formula::projection, "TEXT", parse_projection),
         Redo::counts, {Widget::text_box, {"Formula and plane", 3}, "Projection"}},
        {"sphere", "Show the Riemann sphere, as a lit globe that fills the view's unit disc",
         on_off(JULIASCOPE_AT(formula.sphere.shown), held),
         Redo::counts, {Widget::checkbox, {"Formula and plane", 7}, "Riemann sphere"}},
        {"sphere-tilt", "Which way the globe faces: 0 towards z = 0, and 180 towards infinity",
         number(JULIASCOPE_AT(formula.sphere.tilt_deg), 0, 180, linear, "DEG"),
         Redo::counts, {Widget::slider, {"Formula and plane", 8}, "Tilt"}, if_sphere},
        {"sphere-spin", "Turns the globe about the axis through 0 and infinity",
         number(JULIASCOPE_AT(formula.sphere.spin_deg), -1e6, 1e6, linear, "DEG"),
         Redo::counts, {Widget::slider, {"Formula and plane", 9}, "Spin", -180, 180}, if_sphere},
        {"variable", "The letter that the parameter plane varies; auto is c, or else the first",
         by_letter(JULIASCOPE_AT(formula.variable), FieldKind::text, "LETTER", set_variable,
                   variable_text), Redo::counts},
        {"param", "The value of another letter of the formula, as in a=0.3,0.1; may be repeated",
         by_letter(JULIASCOPE_AT(formula.parameters), FieldKind::text, "A=RE,IM", set_parameters,
                   parameters_text), Redo::counts},
        {"ending", "What ends an orbit: escape, converge, both, or auto to suit the formula",
         choice(JULIASCOPE_AT(formula.ending), ending_names, held),
         Redo::counts, {Widget::menu, {"Formula and plane", 4}, "Ending"}},
        {"tolerance",
         "An orbit has converged after a step that is shorter; auto suits each formula's attractors",
         length_or_auto(JULIASCOPE_AT(tolerance), "X|auto", 1e-12, 1e6, length_between),
         Redo::counts, {Widget::text_box, {"Formula and plane", 6}, "Tolerance"}},
    };
    // clang-format on
}

}  // namespace
}  // namespace fields

std::span<const SceneField> scene_fields() {
    static const std::vector<SceneField> table = [] {
        std::vector<SceneField> rows = fields::counting_rows();
        for (SceneField& row : fields::colouring_rows()) rows.push_back(std::move(row));
        for (SceneField& row : fields::mark_rows()) rows.push_back(std::move(row));
        for (SceneField& row : fields::ray_rows()) rows.push_back(std::move(row));
        return rows;
    }();
    return table;
}

Scene Scene::unpainted() const {
    Scene scene;
    for (const SceneField& field : scene_fields()) {
        if (field.redo > Redo::paint && field.relevance.test(*this)) field.copy(scene, *this);
    }
    scene.colouring = colouring.for_orbits();
    return scene;
}

View parse_view(std::string_view text) {
    const std::vector<std::string> words = words_of(text, 5);
    if (words.size() != 3 && words.size() != 4) {
        throw InputError(fmt::format(
            "{} is not a centre, a span and a rotation, as '-0.75,0.1 0.05 0'.", quote(text)));
    }
    const Decimal span = fields::parse_span(words[1]);
    return {parse_point(words[0], center_places_for(span)), span, parse_number(words[2], -1e6, 1e6),
            words.size() == 4 ? parse_shear(words[3]) : Shear()};
}

std::string view_text(const View& view) {
    return fmt::format("{} {} {}{}", view.center.text(), view.span.text(),
                       fields::number_text(view.rotation_deg),
                       view.shear.exists() ? " " + shear_text(view.shear) : "");
}

Scene format_1_scene() {
    Scene scene;
    scene.colouring.base().style.blend = Blend::srgb;
    scene.colouring.steady = false;
    scene.colouring.dither = false;
    return scene;
}

std::string scene_flags(const Scene& scene) {
    Scene named;
    named.formula = scene.formula;
    take_first_view(named);
    std::string flags;
    const bool in_shorthand = fits_shorthand(scene.colouring);
    for (const SceneField& field : scene_fields()) {
        if (field.flag == "other-view") continue;  // The other view is no part of the picture.
        if (!is_written(field, in_shorthand)) continue;
        const std::string value = field.get(scene);
        // With neither a centre nor a span, a typed formula or the sphere would get a view of its
        // own.
        const bool needed = (field.flag == "c" && letter_values(scene).contains('c')) ||
                            (field.flag == "variable" &&
                             scene.formula.variable != default_variable(scene.formula)) ||
                            (field.flag == "span" && scene.formula.sphere.shown) ||
                            (field.flag == "span" && scene.formula.step != Formula().step &&
                             find_named_formula(scene.formula.step) == nullptr);
        if (!needed && value == field.get(Scene()) && value == field.get(named)) continue;
        for (const std::string& item :
             field.kind == FieldKind::list ? items_of(value) : std::vector{value})
            flags += fmt::format(" --{} {}", field.flag, shell_word(item));
    }
    return flags.substr(1);
}

bool is_formula_text(std::string_view flag) {
    return flag == "formula" || flag == "start" || flag == "projection";
}

const SceneField& scene_field(std::string_view flag) {
    const std::span<const SceneField> table = scene_fields();
    const auto found = std::ranges::find(table, flag, &SceneField::flag);
    if (found == table.end()) throw std::logic_error(fmt::format("no scene field '{}'", flag));
    return *found;
}

}  // namespace juliascope
