// The cusps of a parabolic Julia set, where they are too thin for pixels to show.
//
// With q petals, the outside runs into a parabolic point in q channels, and at the distance r each
// is only about r^(q+1) wide. No iteration limit makes a pixel's centre fall in one. But an
// external ray runs along each channel, so the rays and their preimages say where the channels are.
#pragma once

#include "render/rays/parabolic.h"
#include "render/rays/sight.h"

namespace juliascope {

// Each curve runs from a pinch point outwards, until its channel is about two pixels wide. Throws
// NotFound or Cancelled.
Curves thin_cusps(const Parabolic& parabolic, const Sight& sight, const std::atomic<bool>* cancel);

}  // namespace juliascope
