// What ends an orbit in Fractint. Unlike us, it never tests the first z, and it has other shapes
// than a circle. Where that could show, its test is written into the step.
#pragma once

#include "render/formats/fractint.h"

namespace juliascope {

// Sets the scene's limits and may rewrite the step. The scene must have its c. `function` is the
// entry's first, and `reach` is the most that |z| is at first. Throws InputError.
void set_fractint_limits(Document& document, Formula& formula, const FractintType& type,
                         ParSettings& settings, std::string_view function, double reach);

}  // namespace juliascope
