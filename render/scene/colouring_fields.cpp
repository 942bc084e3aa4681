// The rows of scene_fields.h for a scene's colouring.
#include "render/scene/field_values.h"
#include "render/scene/layer_fields.h"
#include "render/scene/layers_between.h"
#include "render/scene/shorthands.h"

namespace juliascope {
namespace fields {
namespace {

std::vector<ColourLayer> layers_of(std::string_view text) {
    return parse_layers(text);
}

std::vector<ColourLayer> layers_at(const std::vector<ColourLayer>& from,
                                   const std::vector<ColourLayer>& to,
                                   const Transition& transition) {
    return layers_between(from, to, transition.t);
}

}  // namespace

// A row is {flag, help, value, what to redo, {widget, {fold, rank}, label}}. The window edits the
// layers themselves, so their shorthands have no controls.
std::vector<SceneField> colouring_rows() {
    // clang-format off
    return {
        {"layers", "All the colouring's layers from the bottom up, as in 'smooth; stripe; light'",
         custom(JULIASCOPE_AT(colouring.layers), FieldKind::text, "TEXT", layers_of, layers_text,
                layers_at), Redo::paint},
        {"colouring", "By the count: smooth, banded, histogram (equalised) or log. For thin sets: "
         "glow, by the true distance, or distance, by the counts' slope",
         base_source_shorthand(), Redo::paint},
        {"shade", "The place in the palette as a formula, such as 'smooth/20' or 'min(abs(z))'",
         shade_shorthand(), Redo::paint},
        {"shade-steps", "How many of an orbit's last points --shade takes a sum, mean, min or max of",
         shorthand(Role::base, "steps"), Redo::paint},
        {"mask", "Where the palette shows: outside the set, inside, all, near it or far from it",
         shorthand(Role::base, "mask"), Redo::paint},
        {"palette", "A name from `juliascope info`, a file, or colours such as '#000000,#ff8800'",
         palette_shorthand("palette"), Redo::paint},
        {"density", "How fast the colours go around the palette",
         shorthand(Role::base, "density"), Redo::paint},
        {"offset", "Where in the palette the colours start, from 0 to 1",
         shorthand(Role::base, "offset"), Redo::paint},
        {"relief", "Shades the counts as a landscape, from 0 to 1",
         shorthand(Role::base, "relief"), Redo::paint},
        {"interior", "The colour of points that never escape, under all the layers",
         colour(JULIASCOPE_AT(colouring.interior)),
         Redo::paint, {Widget::colour_box, {"Finish", 4}, "Interior"}},

        {"reverse", "Run through the palette backwards", palette_shorthand("reverse"), Redo::paint},
        {"hue", "Turns the palette's hues", palette_shorthand("hue"), Redo::paint},
        {"blend", "The space that the palette blends in: oklab, as the eye sees, or srgb",
         palette_shorthand("blend"), Redo::paint},
        {"steady", "Let a place keep its colour during a zoom",
         on_off(JULIASCOPE_AT(colouring.steady)),
         Redo::paint, {Widget::checkbox, {"Finish", 5}, "Steady"}},
        {"dither", "Hide the steps between 8-bit colours",
         on_off(JULIASCOPE_AT(colouring.dither)),
         Redo::paint, {Widget::checkbox, {"Finish", 6}, "Dither"}},

        {"texture", "none, stripe, triangle, binary, or an orbit trap: point, cross or circle",
         texture_shorthand(), Redo::paint},
        {"texture-strength", "How much the texture shows, from 0 to 1",
         shorthand(Role::texture, "opacity"), Redo::paint},
        {"stripes", "How fine the stripes are, from 1 to 4",
         shorthand(Role::texture, "stripes"), Redo::paint},
        {"trap", "The middle of the orbit trap", shorthand(Role::texture, "trap"), Redo::paint},
        {"trap-size", "The orbit trap's size, such as the circle's radius",
         shorthand(Role::texture, "trap-size"), Redo::paint},

        {"light", "Lights the picture as a carved surface, from 0 to 1",
         switching_shorthand(Role::light, "opacity"), Redo::paint},
        {"light-angle", "Where the light comes from: 0 is the right, and 90 the top",
         shorthand(Role::light, "angle"), Redo::paint},
        {"light-height", "How high the light stands, from 5 to 90",
         shorthand(Role::light, "height"), Redo::paint},
        {"gloss", "How much the lit surface shines, from 0 to 1",
         shorthand(Role::light, "gloss"), Redo::paint},

        {"outline", "Draws the set's edge, as wide as this share of the shorter side; try 0.001",
         switching_shorthand(Role::outline, "width"), Redo::paint},
        {"outline-colour", "The outline's colour", shorthand(Role::outline, "colour"), Redo::paint},

        {"inside",
         "flat for one colour, or auto to show what attracts the points that never escape",
         inside_shorthand(), Redo::paint},
        {"inside-density", "How fast the inside's colours change",
         shorthand(Role::rings, "density"), Redo::paint},
        {"inside-offset", "Where in the palette the inside's colours start, from 0 to 1",
         shorthand(Role::rings, "offset"), Redo::paint},

        {"exposure", "Brightens the whole picture by so many stops, from -4 to 4",
         number(JULIASCOPE_AT(colouring.exposure), -4, 4),
         Redo::paint, {Widget::slider, {"Finish", 1}, "Exposure", -2, 2}},
        {"contrast", "From 0.25 to 4; 1 changes nothing",
         number(JULIASCOPE_AT(colouring.contrast), 0.25, 4),
         Redo::paint, {Widget::log_slider, {"Finish", 2}, "Contrast", 0.5, 2}},
        {"saturation", "From 0, for grey, to 3; 1 changes nothing",
         number(JULIASCOPE_AT(colouring.saturation), 0, 3),
         Redo::paint, {Widget::slider, {"Finish", 3}, "Saturation", 0, 2}},
    };
    // clang-format on
}

}  // namespace fields

bool is_written(const SceneField& field, bool in_shorthand) {
    return in_shorthand ? field.flag != "layers" : !field.is_shorthand;
}

bool fits_shorthand(const Colouring& colouring) {
    Scene scene;
    scene.colouring = colouring;
    Scene rebuilt;
    rebuilt.colouring.base().palette = colouring.base().palette;  // Its text would lose its name.
    try {
        for (const SceneField& field : scene_fields()) {
            if (field.is_shorthand) field.copy(rebuilt, scene);
        }
    } catch (const InputError&) {
        return false;  // Such as an outline that is wider than --outline takes.
    }
    return rebuilt.colouring.layers == colouring.layers;
}

}  // namespace juliascope
