// A small picture of a Mandelbrot set, which is the map of the values of c.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <vector>

#include "render/compute/job.h"
#include "render/scene/palette.h"

namespace juliascope {

struct MapView {
    Complex<double> center{-0.7, 0};
    double span = 2.5;  // The height.

    [[nodiscard]] int iteration_limit() const {
        return 300 + static_cast<int>(250 * std::max(0.0, -std::log10(span)));
    }
};

// The edge is drawn by a distance estimate, so that the thin filaments show. Unfinished if
// cancelled.
std::vector<Rgb> mandelbrot_map(const MapView& view, Size size, const std::atomic<bool>& cancel);

// The same look for a job in any formula's parameter plane. Its distances come from how quickly the
// counts change between neighbours.
std::vector<Rgb> formula_map(const Job& job, const std::atomic<bool>& cancel);

}  // namespace juliascope
