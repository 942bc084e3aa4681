// Writes a Fractint formula as one of ours, with the same count for each pixel.
#pragma once

#include <string_view>

#include "render/formats/frm_orbit.h"
#include "render/numbers/decimal.h"
#include "render/scene/scene.h"

namespace juliascope {

struct FrmStep {
    Formula formula;
    DecimalPoint c{};
    double escape_radius = 0;
};

// `body` is what stands between the formula's braces, and `reach` is the most that |pixel| is.
// Throws InputError with the cause, as a sentence about "it".
FrmStep frm_step(std::string_view body, const FrmInputs& inputs, double reach);

}  // namespace juliascope
