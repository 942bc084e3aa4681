// The rows of scene_fields.h for a scene's colouring and its marks.
#include <array>

#include "render/scene/field_values.h"

namespace juliascope {

std::span<const Fold> layer_folds() {
    static constexpr std::array folds{
        Fold{"Texture", "Stripes, orbit traps and other patterns that the orbits draw"},
        Fold{"Lighting", "Light the picture as a carved surface"},
        Fold{"Outline", "Draw the edge of the set"},
        Fold{"Inside", "The points that never escape"},
    };
    return folds;
}

namespace fields {
namespace {

// These two go the shorter way around their circle.
double around_palette(const double& from, const double& to, const Transition& transition) {
    return turned_offset(from, transition.t * std::remainder(to - from, 1));
}

double around_360(const double& from, const double& to, const Transition& transition) {
    return std::remainder(from + transition.t * std::remainder(to - from, 360), 360);
}

bool same_palette(const Transition& transition) {
    return transition.from.colouring.palette.stops == transition.to.colouring.palette.stops &&
           transition.from.colouring.style == transition.to.colouring.style;
}

Palette blended_palette(const Palette& from, const Palette& to, const Transition& transition) {
    if (same_palette(transition)) return nearer(from, to, transition);
    const auto count = std::max<std::size_t>({128, from.stops.size(), to.stops.size()});
    std::vector<Rgb> colours = sample_palette(from, transition.from.colouring.style, count);
    const std::vector<Rgb> later = sample_palette(to, transition.to.colouring.style, count);
    for (std::size_t i = 0; i < count; ++i) colours[i] = mixed(colours[i], later[i], transition.t);
    return even_palette("custom", colours);
}

// A blended palette has already been reversed, and has had its hues turned.
template <typename T>
T unless_blended(const T& from, const T& to, const Transition& transition) {
    return same_palette(transition) ? nearer(from, to, transition) : T{};
}

// There is nothing between two kinds of texture, so the first fades out and the second fades in.
bool same_texture(const Transition& transition) {
    const Texturing& from = transition.from.colouring.texture;
    const Texturing& to = transition.to.colouring.texture;
    return from.kind == to.kind && from.waves == to.waves;
}

double fading_texture(const double& from, const double& to, const Transition& transition) {
    return same_texture(transition) ? linear(from, to, transition)
                                    : nearer(from, to, transition) * std::abs(2 * transition.t - 1);
}

double growing_orbit_trap(const double& from, const double& to, const Transition& transition) {
    return same_texture(transition) ? linear(from, to, transition) : nearer(from, to, transition);
}

DecimalPoint moving_orbit_trap(const DecimalPoint& from, const DecimalPoint& to,
                               const Transition& transition) {
    const auto part = [&](const Decimal& a, const Decimal& b) {
        return a == b ? a : Decimal::shortest(linear(a.to_double(), b.to_double(), transition));
    };
    return same_texture(transition) ? DecimalPoint{part(from.re, to.re), part(from.im, to.im)}
                                    : nearer(from, to, transition);
}

std::optional<DecimalPoint> parse_orbit(std::string_view text) {
    if (plain_spelling(text) == "none") return std::nullopt;
    return parse_point(text, center_places);
}

std::string orbit_text(const std::optional<DecimalPoint>& start) {
    return start ? start->text() : "none";
}

constexpr Relevance if_textured{
    [](const Scene& s) { return s.colouring.texture.kind != TextureKind::none; }};
constexpr Relevance if_striped{
    [](const Scene& s) { return s.colouring.texture.kind == TextureKind::stripe; }};
constexpr Relevance if_orbit_trap{
    [](const Scene& s) { return is_orbit_trap(s.colouring.texture.kind); }};
constexpr Relevance if_filled{
    [](const Scene& s) { return s.colouring.inside.mode != InsideMode::flat; }};
constexpr Relevance if_lit{
    .test = [](const Scene& s) { return s.colouring.lighting.strength != 0; }, .greys = true};

}  // namespace

// A row is {flag, help, value, what to redo, {widget, {fold, rank}, label}, relevance}. Turning a
// layer on needs only Redo::paint: Colouring::channels() then asks for the channels that it reads.
std::vector<SceneField> colouring_rows() {
    // clang-format off
    return {
        {"colouring", "By the count: smooth, banded, histogram (equalised) or log. For thin sets: "
         "glow, by the true distance, or distance, by the counts' slope",
         choice(JULIASCOPE_AT(colouring.mode), colour_mode_names),
         Redo::paint, {Widget::buttons, {"Colour", 1}}},
        {"palette", "A name from `juliascope info`, a file, or colours such as '#000000,#ff8800'",
         custom(JULIASCOPE_AT(colouring.palette), FieldKind::text, "NAME|FILE", parse_palette,
                palette_text, blended_palette), Redo::paint},
        {"density", "How fast the colours go around the palette",
         number(JULIASCOPE_AT(colouring.density), 0.01, 100),
         Redo::paint, {Widget::log_slider, {"Colour", 2}, "Density", 0.05, 20}},
        {"offset", "Where in the palette the colours start, from 0 to 1",
         number(JULIASCOPE_AT(colouring.offset), 0, 1, around_palette),
         Redo::paint, {Widget::slider, {"Colour", 3}, "Offset"}},
        {"relief", "Shades the counts as a landscape, from 0 to 1",
         number(JULIASCOPE_AT(colouring.relief), 0, 1),
         Redo::paint, {Widget::slider, {"Lighting", 5}, "Relief"}},
        {"interior", "The colour of points that never escape",
         colour(JULIASCOPE_AT(colouring.interior)),
         Redo::paint, {Widget::colour_box, {"Inside", 2}, "Interior"}},

        {"reverse", "Run through the palette backwards",
         on_off(JULIASCOPE_AT(colouring.style.reversed), unless_blended),
         Redo::paint, {Widget::checkbox, {"Palette", 3}, "Reverse"}},
        {"hue", "Turns the palette's hues",
         number(JULIASCOPE_AT(colouring.style.hue_deg), -360, 360, unless_blended, "DEG"),
         Redo::paint, {Widget::slider, {"Palette", 1}, "Hue", -180, 180}},
        {"blend", "The space that the palette blends in: oklab, as the eye sees, or srgb",
         choice(JULIASCOPE_AT(colouring.style.blend), blend_names),
         Redo::paint, {Widget::buttons, {"Palette", 2}, "Blend"}},
        {"steady", "Let a place keep its colour during a zoom",
         on_off(JULIASCOPE_AT(colouring.steady)),
         Redo::paint, {Widget::checkbox, {"Palette", 4}, "Steady"}},
        {"dither", "Hide the steps between 8-bit colours",
         on_off(JULIASCOPE_AT(colouring.dither)),
         Redo::paint, {Widget::checkbox, {"Palette", 5}, "Dither"}},

        {"texture", "none, stripe, triangle, binary, or an orbit trap: point, cross or circle",
         choice(JULIASCOPE_AT(colouring.texture.kind), texture_names),
         Redo::tracing, {Widget::menu, {"Texture", 1}, "Kind"}},
        {"texture-strength", "How much the texture shows, from 0 to 1",
         number(JULIASCOPE_AT(colouring.texture.strength), 0, 1, fading_texture),
         Redo::paint, {Widget::slider, {"Texture", 2}, "Strength"}, if_textured},
        {"stripes", "How fine the stripes are, from 1 to 4",
         whole_number(JULIASCOPE_AT(colouring.texture.waves), 1, max_stripe_waves),
         Redo::tracing, {Widget::buttons, {"Texture", 3}, "Stripes"}, if_striped},
        {"trap", "The middle of the orbit trap",
         point(JULIASCOPE_AT(colouring.texture.orbit_trap), 20, moving_orbit_trap),
         Redo::tracing, {Widget::text_box, {"Texture", 5}, "Trap"}, if_orbit_trap},
        {"trap-size", "The orbit trap's size, such as the circle's radius",
         number(JULIASCOPE_AT(colouring.texture.orbit_trap_size), 1e-4, 1e4, growing_orbit_trap),
         Redo::tracing, {Widget::log_slider, {"Texture", 4}, "Trap size", 0.02, 5}, if_orbit_trap},

        {"light", "Lights the picture as a carved surface, from 0 to 1",
         number(JULIASCOPE_AT(colouring.lighting.strength), 0, 1),
         Redo::paint, {Widget::slider, {"Lighting", 1}, "Light"}},
        {"light-angle", "Where the light comes from: 0 is the right, and 90 the top",
         number(JULIASCOPE_AT(colouring.lighting.angle_deg), -360, 360, around_360, "DEG"),
         Redo::paint, {Widget::slider, {"Lighting", 2}, "Angle", -180, 180}, if_lit},
        {"light-height", "How high the light stands, from 5 to 90",
         number(JULIASCOPE_AT(colouring.lighting.height_deg), 5, 90, linear, "DEG"),
         Redo::paint, {Widget::slider, {"Lighting", 3}, "Height"}, if_lit},
        {"gloss", "How much the lit surface shines, from 0 to 1",
         number(JULIASCOPE_AT(colouring.lighting.gloss), 0, 1),
         Redo::paint, {Widget::slider, {"Lighting", 4}, "Gloss"}, if_lit},

        {"outline", "Draws the set's edge, as wide as this share of the shorter side; try 0.001",
         number(JULIASCOPE_AT(colouring.outline.width), 0, 0.1, linear, "W"),
         Redo::paint, {Widget::log_slider, {"Outline", 1}, "Width", 0, 20, 1000,
                       "Of the set's edge, in thousandths of the picture's shorter side"}},
        {"outline-colour", "The outline's colour",
         colour(JULIASCOPE_AT(colouring.outline.colour)),
         Redo::paint, {Widget::colour_box, {"Outline", 2}, "Ink"}},

        {"inside",
         "flat for one colour, or auto to show what attracts the points that never escape",
         choice(JULIASCOPE_AT(colouring.inside.mode), inside_names),
         Redo::tracing, {Widget::buttons, {"Inside", 1}}},
        {"inside-density", "How fast the inside's colours change",
         number(JULIASCOPE_AT(colouring.inside.density), 0.01, 100),
         Redo::paint, {Widget::log_slider, {"Inside", 3}, "Spread", 0.05, 20}, if_filled},
        {"inside-offset", "Where in the palette the inside's colours start, from 0 to 1",
         number(JULIASCOPE_AT(colouring.inside.offset), 0, 1, around_palette),
         Redo::paint, {Widget::slider, {"Inside", 4}, "Start"}, if_filled},

        {"orbit", "Draws the orbit of this point, or none",
         custom(JULIASCOPE_AT(marks.orbit), FieldKind::point, "RE,IM", parse_orbit, orbit_text,
                held), Redo::marks, {Widget::text_box, {"Marks", 4}, "Orbit of"}},
        {"fixed-points", "Draw the fixed points and the attracting cycle",
         on_off(JULIASCOPE_AT(marks.fixed_points), held),
         Redo::marks, {Widget::checkbox, {"Marks", 3}, "Fixed points"}},
        {"axes", "Draw the real and the imaginary axis", on_off(JULIASCOPE_AT(marks.axes), held),
         Redo::marks, {Widget::checkbox, {"Marks", 1}, "Axes"}},
        {"scale", "Draw a bar of a known length", on_off(JULIASCOPE_AT(marks.scale), held),
         Redo::marks, {Widget::checkbox, {"Marks", 2}, "Scale"}},
    };
    // clang-format on
}

}  // namespace fields
}  // namespace juliascope
