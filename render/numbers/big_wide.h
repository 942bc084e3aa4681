// Converts a Wide, whose digits are doubles with an exponent of their own, to a big number.
#pragma once

#include "render/numbers/big_point.h"
#include "render/orbit/wide.h"

namespace juliascope {

inline BigPoint big_point(Wide z) {
    return BigPoint{BigFloat(z.digits.re), BigFloat(z.digits.im)}.times(BigFloat::exp2(z.exponent));
}

}  // namespace juliascope
