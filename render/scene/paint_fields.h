// The fields of a scene that say how it is painted: its colouring and its marks.
#pragma once

#include "render/scene/scene_fields.h"

namespace juliascope {

std::span<const SceneField> paint_fields();

// The fewest digits that read back as the same number.
inline std::string number_text(double value) {
    return Decimal::shortest(value).text();
}

}  // namespace juliascope
