// The settings of a .par entry that decide its fractal.
#pragma once

#include "render/formats/fractint.h"

namespace juliascope {

// Sets the formula, c, k and the limits, and takes the settings that it reads out of `settings`.
// The view must be set already. Throws InputError.
void set_fractint_fractal(Document& document, const FractintType& type, ParSettings& settings);

}  // namespace juliascope
