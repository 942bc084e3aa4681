// Scene formats 1 and 2 could hold two spellings that are refused as ambiguous when they are typed:
// `im z`, which meant i·z, and a star before a sign, as in `z*+c`, which meant a product.
#pragma once

#include <string>
#include <string_view>
#include "render/scene/scene.h"

namespace juliascope {

// The formula with that meaning spelt out. Throws InputError for text that is no formula.
std::string with_stored_meaning(std::string_view formula);

// For a scene of format 1 or 2. Its `auto` stood for fixed values, which are now written in, so
// that the picture stays as it was.
void keep_stored_look(Scene& scene);

// Call this before a scene gets another formula. A start, ending, radius or tolerance that a preset
// or keep_stored_look() wrote for the present one goes back to `auto`. The user's own stay.
void drop_inherited_settings(Scene& scene);

}  // namespace juliascope
