// Translates other programs' colouring modes to the nearest of ours. None changes a count.
#pragma once

#include "render/formats/fractint.h"

namespace juliascope {

// XaoS numbers its modes. Each returns whether the mode is one that has a counterpart.
bool take_xaos_outside(Document& document, std::string_view mode);
bool take_xaos_inside(Document& document, std::string_view mode);

// Applies the settings that have a counterpart, and removes them from `settings`.
void take_fractint_colouring(Document& document, ParSettings& settings);

}  // namespace juliascope
