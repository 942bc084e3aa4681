// A small picture of the Mandelbrot set, which is the map of the values of c.
#pragma once

#include <atomic>
#include <vector>

#include "render/base/size.h"
#include "render/core/escape.h"
#include "render/scene/palette.h"

namespace juliascope {

struct MapView {
    Complex<double> center{-0.7, 0};
    double span = 2.5;  // The height.
};

// The edge is drawn by a distance estimate, so that the thin filaments show. Unfinished if
// cancelled.
std::vector<Rgb> mandelbrot_map(const MapView& view, Size size, const std::atomic<bool>& cancel);

}  // namespace juliascope
