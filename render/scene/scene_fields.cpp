#include "render/scene/scene_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "render/base/error.h"
#include "render/numbers/constant.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/paint_fields.h"
#include "render/scene/view.h"

namespace juliascope {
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

// On one line, and with nothing that a scene file would not keep.
std::string checked(Text text, Variables allowed) {
    constants_of(parse_expression(text, allowed), formula_places);
    std::string line(trimmed(text));
    std::ranges::replace_if(
        line, [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');
    return line;
}

std::string parse_step(Text text) {
    if (const NamedFormula* named = find_named_formula(plain_spelling(text))) return named->name;
    try {
        return checked(text, all_variables);
    } catch (const ExpressionError&) {
        const std::string word = plain_spelling(text);
        if (word.size() < 4 ||
            word.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_ ") != std::string::npos ||
            word.ends_with('-'))
            throw;
        throw InputError(fmt::format("{} is neither a formula such as z^3+c, nor one of: {}.",
                                     quote(text), join(formula_names(), ", ")));
    }
}

std::optional<View> parse_other_view(Text text) {
    if (plain_spelling(text) == "whole") return std::nullopt;
    const std::vector<std::string> words = words_of(text, 4);
    if (words.size() != 3) {
        throw InputError(fmt::format(
            "{} is neither whole, nor a centre, a span and a rotation, as '-0.75,0.1 0.05 0'.",
            quote(text)));
    }
    return View{parse_point(words[0], center_places), parse_span(words[1]),
                parse_number(words[2], -1e6, 1e6)};
}

std::string other_view_text(const Scene& scene) {
    const std::optional<View>& view = scene.other_view;
    return view ? fmt::format("{} {} {}", view->center.text(), view->span.text(),
                              number_text(view->rotation_deg))
                : "whole";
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

constexpr std::array set_fields{
    SceneField{"c", FieldKind::point, "RE,IM",
               "The formula's constant; also written like -0.8+0.156i or 0.7885*exp(i*pi/3)",
               [](Scene& s, Text text) { s.c = parse_point(text); },
               [](const Scene& s) { return s.c.text(); }},
    SceneField{"center", FieldKind::point, "RE,IM", "The point in the middle of the picture",
               [](Scene& s, Text text) { s.view.center = parse_point(text, center_places); },
               [](const Scene& s) { return s.view.center.text(); }},
    SceneField{"span", FieldKind::text, "H",
               "The length of the picture's shorter side in the plane",
               [](Scene& s, Text text) { s.view.span = parse_span(text); },
               [](const Scene& s) { return s.view.span.text(); }},
    SceneField{"rotate", FieldKind::number, "DEG",
               "Turns the view anticlockwise, and so the picture clockwise",
               [](Scene& s, Text text) { s.view.rotation_deg = parse_number(text, -1e6, 1e6); },
               [](const Scene& s) { return number_text(s.view.rotation_deg); }},
    SceneField{"max-iter", FieldKind::number, "N|auto",
               "A point that lasts this many steps counts as inside the set; auto chooses enough, "
               "and 5000+ at least 5000",
               set_limit, limit_text},
    SceneField{"auto-iter", FieldKind::boolean, "on|off",
               "Add to the iteration limit in step with the depth",
               [](Scene& s, Text text) { s.auto_iter = parse_switch(text); },
               [](const Scene& s) { return std::string(s.auto_iter ? "on" : "off"); }},
    SceneField{
        "escape-radius", FieldKind::number, "R",
        "An orbit has escaped when |z| reaches R, or |c| if larger",
        [](Scene& s, Text text) { s.escape_radius = parse_number(text, min_escape_radius, 1e9); },
        [](const Scene& s) { return number_text(s.escape_radius); }},
    SceneField{
        "precision", FieldKind::text, "NAME",
        "float, double, deep, deep-float, or auto for the cheapest that resolves the view",
        [](Scene& s, Text text) { s.precision = parse_enum<Precision>(text, precision_names); },
        [](const Scene& s) { return std::string(name_of(s.precision)); }},
    SceneField{"samples", FieldKind::number, "N",
               "Antialiasing: each pixel is the mean of NxN points",
               [](Scene& s, Text text) {
                   s.samples = static_cast<int>(parse_integer(text, 1, max_samples));
               },
               [](const Scene& s) { return std::to_string(s.samples); }},
    SceneField{"formula", FieldKind::text, "TEXT|NAME",
               "The step, such as 'z^3+c' or 'c*sin(z)', or a name from `juliascope info`",
               [](Scene& s, Text text) { s.formula.step = parse_step(text); },
               [](const Scene& s) { return s.formula.step; }},
    SceneField{"k", FieldKind::point, "RE,IM", "A second constant, for a formula that has k",
               [](Scene& s, Text text) { s.k = parse_point(text, 40); },
               [](const Scene& s) { return s.k.text(); }},
    SceneField{"plane", FieldKind::text, "NAME",
               "dynamic for the Julia set, or parameter for the formula's Mandelbrot set",
               [](Scene& s, Text text) { s.formula.plane = parse_enum<Plane>(text, plane_names); },
               [](const Scene& s) {
                   return std::string(plane_names.at(static_cast<std::size_t>(s.formula.plane)));
               }},
    SceneField{"other-view", FieldKind::text, "TEXT",
               "The window's view of the other plane: whole, or 'RE,IM SPAN DEG'",
               [](Scene& s, Text text) { s.other_view = parse_other_view(text); }, other_view_text},
    SceneField{"start", FieldKind::text, "TEXT",
               "The first z in the parameter plane; auto is 0, or a named formula's critical point",
               [](Scene& s, Text text) {
                   s.formula.start = plain_spelling(text) == "auto"
                                         ? "auto"
                                         : checked(text, variables(Term::c, Term::k));
               },
               [](const Scene& s) { return s.formula.start; }},
    SceneField{"projection", FieldKind::text, "TEXT",
               "Maps each point z of the view first; 1/z shows infinity in the middle",
               [](Scene& s, Text text) {
                   s.formula.projection = checked(text, variables(Term::z, Term::k));
               },
               [](const Scene& s) { return s.formula.projection; }},
    SceneField{
        "ending", FieldKind::text, "NAME",
        "What ends an orbit: escape, converge, both, or auto to suit the formula",
        [](Scene& s, Text text) { s.formula.ending = parse_enum<Ending>(text, ending_names); },
        [](const Scene& s) {
            return std::string(ending_names.at(static_cast<std::size_t>(s.formula.ending)));
        }},
};

}  // namespace

std::span<const SceneField> scene_fields() {
    static const std::vector<SceneField> fields = [] {
        std::vector all(set_fields.begin(), set_fields.end());
        all.insert(all.end(), paint_fields().begin(), paint_fields().end());
        return all;
    }();
    return fields;
}

Scene format_1_scene() {
    Scene scene;
    scene.colouring.style.blend = Blend::srgb;
    scene.colouring.steady = false;
    scene.colouring.dither = false;
    return scene;
}

std::string scene_flags(const Scene& scene) {
    Scene named;
    named.formula = scene.formula;
    take_first_view(named);
    std::string flags;
    for (const SceneField& field : scene_fields()) {
        if (field.flag == "other-view") continue;  // It is no part of the picture.
        const std::string value = field.get(scene);
        if (field.flag == "c" || value != field.get(Scene()) || value != field.get(named))
            flags += fmt::format(" --{} {}", field.flag, shell_word(value));
    }
    return flags.substr(1);
}

const SceneField& scene_field(std::string_view flag) {
    const std::span<const SceneField> fields = scene_fields();
    const auto found = std::ranges::find(fields, flag, &SceneField::flag);
    if (found == fields.end()) throw std::logic_error(fmt::format("no scene field '{}'", flag));
    return *found;
}

}  // namespace juliascope
