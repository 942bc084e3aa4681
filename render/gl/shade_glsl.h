// Writes a colouring's shades as a GLSL function. Only a graph's operations and the bits of its
// constants reach the shader, and never any text of the user's.
#pragma once

#include <string>

#include "render/shade/shades.h"

namespace juliascope {

// `void run_shades(inout float values[N])`, whose results replace the first of the values. It reads
// the uniforms `shade_parameters`, and `zero`, which must be 0. The program must be in float.
std::string shade_glsl(const ShadeProgram& program);

}  // namespace juliascope
