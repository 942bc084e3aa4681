#include "render/scene/paint_fields.h"

#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"

namespace juliascope {
namespace {

using Text = std::string_view;

// Each kind of value is read and written in one way. `place` finds it in a scene, and `limits` are
// the least and the most of a number.
template <auto place, auto limits>
constexpr SceneField number(Text flag, Text value_name, Text help) {
    return {flag,
            FieldKind::number,
            value_name,
            help,
            [](Scene& s, Text text) { place(s) = parse_number(text, limits()[0], limits()[1]); },
            [](const Scene& s) { return number_text(place(s)); }};
}

template <auto place, const auto& names>
constexpr SceneField choice(Text flag, Text help) {
    return {
        flag,
        FieldKind::text,
        "NAME",
        help,
        [](Scene& s, Text text) {
            place(s) = parse_enum<std::remove_reference_t<decltype(place(s))>>(text, names);
        },
        [](const Scene& s) { return std::string(names.at(static_cast<std::size_t>(place(s)))); }};
}

template <auto place>
constexpr SceneField colour(Text flag, Text help) {
    return {flag,
            FieldKind::text,
            "RRGGBB",
            help,
            [](Scene& s, Text text) { place(s) = parse_colour(text); },
            [](const Scene& s) { return colour_text(place(s)); }};
}

template <auto place>
constexpr SceneField on_off(Text flag, Text help) {
    return {flag,
            FieldKind::boolean,
            "on|off",
            help,
            [](Scene& s, Text text) { place(s) = parse_switch(text); },
            [](const Scene& s) { return std::string(place(s) ? "on" : "off"); }};
}

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a path of names.
#define JULIASCOPE_AT(member) \
    [](auto& s) -> auto& {    \
        return s.member;      \
    }
// NOLINTEND(bugprone-macro-parentheses)

constexpr auto share_limits = [] { return std::array{0.0, 1.0}; };
constexpr auto speed_limits = [] { return std::array{0.01, 100.0}; };
constexpr auto turn_limits = [] { return std::array{-360.0, 360.0}; };
constexpr auto elevation_limits = [] { return std::array{5.0, 90.0}; };
constexpr auto width_limits = [] { return std::array{0.0, 0.1}; };
constexpr auto size_limits = [] { return std::array{1e-4, 1e4}; };

constexpr std::array colouring_table{
    choice<JULIASCOPE_AT(colouring.mode), colour_mode_names>(
        "colouring",
        "By the count: smooth, banded, histogram (equalised) or log. For thin sets: glow, by the "
        "true distance, or distance, by the counts' slope"),
    SceneField{"palette", FieldKind::text, "NAME|FILE",
               "A name from `juliascope info`, a file, or colours such as '#000000,#ff8800'",
               [](Scene& s, Text text) { s.colouring.palette = parse_palette(text); },
               [](const Scene& s) { return palette_text(s.colouring.palette); }},
    number<JULIASCOPE_AT(colouring.density), speed_limits>(
        "density", "X", "How fast the colours go around the palette"),
    number<JULIASCOPE_AT(colouring.offset), share_limits>(
        "offset", "X", "Where in the palette the colours start, from 0 to 1"),
    number<JULIASCOPE_AT(colouring.relief), share_limits>(
        "relief", "X", "Shades the counts as a landscape, from 0 to 1"),
    colour<JULIASCOPE_AT(colouring.interior)>("interior", "The colour of points that never escape"),

    on_off<JULIASCOPE_AT(colouring.style.reversed)>("reverse", "Run through the palette backwards"),
    number<JULIASCOPE_AT(colouring.style.hue_deg), turn_limits>("hue", "DEG",
                                                                "Turns the palette's hues"),
    choice<JULIASCOPE_AT(colouring.style.blend), blend_names>(
        "blend", "The space that the palette blends in: oklab, as the eye sees, or srgb"),
    on_off<JULIASCOPE_AT(colouring.steady)>("steady", "Let a place keep its colour during a zoom"),
    on_off<JULIASCOPE_AT(colouring.dither)>("dither", "Hide the steps between 8-bit colours"),

    choice<JULIASCOPE_AT(colouring.texture.kind), texture_names>(
        "texture", "none, stripe, triangle, binary, or an orbit trap: point, cross or circle"),
    number<JULIASCOPE_AT(colouring.texture.strength), share_limits>(
        "texture-strength", "X", "How much the texture shows, from 0 to 1"),
    SceneField{"stripes", FieldKind::number, "N", "How fine the stripes are, from 1 to 4",
               [](Scene& s, Text text) {
                   s.colouring.texture.waves =
                       static_cast<int>(parse_integer(text, 1, max_stripe_waves));
               },
               [](const Scene& s) { return std::to_string(s.colouring.texture.waves); }},
    SceneField{"trap", FieldKind::point, "RE,IM", "The middle of the orbit trap",
               [](Scene& s, Text text) { s.colouring.texture.trap = parse_point(text, 20); },
               [](const Scene& s) { return s.colouring.texture.trap.text(); }},
    number<JULIASCOPE_AT(colouring.texture.trap_size), size_limits>(
        "trap-size", "X", "The orbit trap's size, such as the circle's radius"),

    number<JULIASCOPE_AT(colouring.lighting.strength), share_limits>(
        "light", "X", "Lights the picture as a carved surface, from 0 to 1"),
    number<JULIASCOPE_AT(colouring.lighting.angle_deg), turn_limits>(
        "light-angle", "DEG", "Where the light comes from: 0 is the right, and 90 the top"),
    number<JULIASCOPE_AT(colouring.lighting.height_deg), elevation_limits>(
        "light-height", "DEG", "How high the light stands, from 5 to 90"),
    number<JULIASCOPE_AT(colouring.lighting.gloss), share_limits>(
        "gloss", "X", "How much the lit surface shines, from 0 to 1"),

    number<JULIASCOPE_AT(colouring.outline.width), width_limits>(
        "outline", "W",
        "Draws the set's edge, as wide as this share of the shorter side; try 0.001"),
    colour<JULIASCOPE_AT(colouring.outline.colour)>("outline-colour", "The outline's colour"),

    choice<JULIASCOPE_AT(colouring.inside.mode), inside_names>(
        "inside",
        "flat for one colour, or auto to show what attracts the points that never escape"),
    number<JULIASCOPE_AT(colouring.inside.density), speed_limits>(
        "inside-density", "X", "How fast the inside's colours change"),
    number<JULIASCOPE_AT(colouring.inside.offset), share_limits>(
        "inside-offset", "X", "Where in the palette the inside's colours start, from 0 to 1"),

    SceneField{"orbit", FieldKind::point, "RE,IM", "Draws the orbit of this point, or none",
               [](Scene& s, Text text) {
                   s.marks.orbit = plain_spelling(text) == "none"
                                       ? std::nullopt
                                       : std::optional(parse_point(text, center_places));
               },
               [](const Scene& s) { return s.marks.orbit ? s.marks.orbit->text() : "none"; }},
    on_off<JULIASCOPE_AT(marks.fixed_points)>("fixed-points",
                                              "Draw the fixed points and the attracting cycle"),
    on_off<JULIASCOPE_AT(marks.axes)>("axes", "Draw the real and the imaginary axis"),
    on_off<JULIASCOPE_AT(marks.scale)>("scale", "Draw a bar of a known length"),
};

#undef JULIASCOPE_AT

}  // namespace

std::span<const SceneField> paint_fields() {
    return colouring_table;
}

}  // namespace juliascope
