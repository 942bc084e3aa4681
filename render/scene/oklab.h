// Björn Ottosson's Oklab: a lightness from 0 to 1, and two axes of colour, from green to red and
// from blue to yellow. Equal distances in it look about equally different.
#pragma once

#include <array>

#include "render/scene/palette.h"

namespace juliascope {

using Triple = std::array<double, 3>;

Triple oklab_of(Rgb colour);

// From 0 to 255, and not rounded. What sRGB cannot show is clipped.
Triple srgb_from_oklab(const Triple& lab);

Rgb nearest_rgb(const Triple& srgb);

// The colour with that lightness and hue, and as much of that chroma as sRGB can show.
Rgb from_lightness(double lightness, double chroma, double hue_deg);

// The colour keeps its lightness.
Rgb with_hue_turned(Rgb colour, double degrees);

}  // namespace juliascope
