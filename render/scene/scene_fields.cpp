#include "render/scene/scene_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "render/base/error.h"
#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"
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

std::string number_text(double value) {
    return Decimal::shortest(value).text();
}

constexpr std::array fields{
    SceneField{"c", FieldKind::point, "RE,IM",
               "The constant in z -> z^2 + c; also written like -0.8+0.156i",
               [](Scene& s, Text text) { s.c = parse_point(text); },
               [](const Scene& s) { return s.c.text(); }},
    SceneField{"center", FieldKind::point, "RE,IM", "The point in the middle of the picture",
               [](Scene& s, Text text) { s.view.center = parse_point(text); },
               [](const Scene& s) { return s.view.center.text(); }},
    SceneField{"span", FieldKind::text, "H",
               "The length of the picture's shorter side in the plane",
               [](Scene& s, Text text) { s.view.span = parse_span(text); },
               [](const Scene& s) { return s.view.span.text(); }},
    SceneField{"rotate", FieldKind::number, "DEG",
               "Turns the view anticlockwise, and so the picture clockwise",
               [](Scene& s, Text text) { s.view.rotation_deg = parse_number(text, -1e6, 1e6); },
               [](const Scene& s) { return number_text(s.view.rotation_deg); }},
    SceneField{"max-iter", FieldKind::number, "N",
               "A point that lasts this many steps counts as inside the set",
               [](Scene& s, Text text) {
                   s.max_iter =
                       static_cast<std::uint32_t>(parse_integer(text, 1, max_iteration_limit));
               },
               [](const Scene& s) { return std::to_string(s.max_iter); }},
    SceneField{"auto-iter", FieldKind::boolean, "on|off",
               "Raise the iteration limit as the zoom deepens",
               [](Scene& s, Text text) { s.auto_iter = parse_switch(text); },
               [](const Scene& s) { return std::string(s.auto_iter ? "on" : "off"); }},
    SceneField{"escape-radius", FieldKind::number, "R",
               "An orbit has escaped when |z| reaches R, or |c| if larger",
               [](Scene& s, Text text) { s.escape_radius = parse_number(text, 2, 1e9); },
               [](const Scene& s) { return number_text(s.escape_radius); }},
    SceneField{
        "precision", FieldKind::text, "NAME",
        "float, double, deep, or auto for the cheapest that resolves the view",
        [](Scene& s, Text text) { s.precision = parse_enum<Precision>(text, precision_names); },
        [](const Scene& s) { return std::string(name_of(s.precision)); }},
    SceneField{"samples", FieldKind::number, "N",
               "Antialiasing: each pixel is the mean of NxN points",
               [](Scene& s, Text text) {
                   s.samples = static_cast<int>(parse_integer(text, 1, max_samples));
               },
               [](const Scene& s) { return std::to_string(s.samples); }},
    SceneField{"colouring", FieldKind::text, "NAME",
               "smooth, banded, histogram (equalised) or distance (for thin sets)",
               [](Scene& s, Text text) {
                   s.colouring.mode = parse_enum<ColourMode>(text, colour_mode_names);
               },
               [](const Scene& s) {
                   return std::string(
                       colour_mode_names.at(static_cast<std::size_t>(s.colouring.mode)));
               }},
    SceneField{"palette", FieldKind::text, "NAME|FILE",
               "A name from `juliascope info`, a file, or colours such as '#000000,#ff8800'",
               [](Scene& s, Text text) { s.colouring.palette = parse_palette(text); },
               [](const Scene& s) { return palette_text(s.colouring.palette); }},
    SceneField{"density", FieldKind::number, "X", "How fast the colours go around the palette",
               [](Scene& s, Text text) { s.colouring.density = parse_number(text, 0.01, 100); },
               [](const Scene& s) { return number_text(s.colouring.density); }},
    SceneField{"offset", FieldKind::number, "X",
               "Where in the palette the colours start, from 0 to 1",
               [](Scene& s, Text text) { s.colouring.offset = parse_number(text, 0, 1); },
               [](const Scene& s) { return number_text(s.colouring.offset); }},
    SceneField{"relief", FieldKind::number, "X", "Shades the picture as a landscape, from 0 to 1",
               [](Scene& s, Text text) { s.colouring.relief = parse_number(text, 0, 1); },
               [](const Scene& s) { return number_text(s.colouring.relief); }},
    SceneField{"interior", FieldKind::text, "RRGGBB", "The colour of points that never escape",
               [](Scene& s, Text text) { s.colouring.interior = parse_colour(text); },
               [](const Scene& s) { return colour_text(s.colouring.interior); }},
};

}  // namespace

std::span<const SceneField> scene_fields() {
    return fields;
}

std::string scene_flags(const Scene& scene) {
    std::string flags;
    for (const SceneField& field : fields) {
        const std::string value = field.get(scene);
        if (field.flag == "c" || value != field.get(Scene()))
            flags += fmt::format(" --{} {}", field.flag, shell_word(value));
    }
    return flags.substr(1);
}

const SceneField& scene_field(std::string_view flag) {
    const auto* found = std::find_if(fields.begin(), fields.end(),
                                     [&](const SceneField& field) { return field.flag == flag; });
    if (found == fields.end()) throw std::logic_error(fmt::format("no scene field '{}'", flag));
    return *found;
}

}  // namespace juliascope
