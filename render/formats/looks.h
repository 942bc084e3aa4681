// A look is a whole colouring that suits any view. The built-in ones are in assets/looks.toml.
#pragma once

#include "render/formats/presets.h"

namespace juliascope {

// Each is a scene, of which only the colouring matters.
const std::vector<Preset>& looks();
std::vector<std::string_view> look_keys();
// Throws InputError.
const Preset& look_named(std::string_view key);

// The look, with the `steady` and `dither` of `colouring`. Those two are no part of a picture's
// style, and a film may need them.
Colouring with_look(const Colouring& colouring, Colouring look);

}  // namespace juliascope
