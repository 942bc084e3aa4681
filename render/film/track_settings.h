// What a track can change, and how its keys spell their values.
//
//   camera       The centre, the span, the rotation and any shear, as "-0.75,0.1 0.05 0"
//   c, k, a...   A letter of the formula, as "-0.8,0.156"
//   layer-2      One layer of the colouring, counted from the bottom, as --layer takes it
//   spin         Degrees that are added to the camera's rotation
//   cycle        Turns of the palettes
//
// Any other setting of scene_fields.h goes by its flag.
#pragma once

#include "render/scene/scene.h"

namespace juliascope {

enum class TrackKind { field, letter, camera, layer, spin, cycle };

// Throws InputError for a name that no track can have.
TrackKind kind_of_track(std::string_view setting);
bool applies_before(std::string_view setting, std::string_view other);
// Whether the track helps to say which fractal is shown: a letter, or a part of the formula.
bool chooses_the_set(std::string_view setting);

// The tracks that can together say all about that scene, but for its single layers.
std::vector<std::string> settings_of(const Scene& scene);
std::string layer_track(std::size_t index);

// None if the scene lacks that letter or layer. A spin and a cycle are no part of a scene.
std::optional<std::string> value_in(const Scene& scene, std::string_view setting);
// Passes over a letter or a layer that the scene lacks. Throws InputError.
void set_value(Scene& scene, std::string_view setting, std::string_view value);

// For a spin or a cycle. Throws InputError.
double parse_turn(std::string_view value);

}  // namespace juliascope
