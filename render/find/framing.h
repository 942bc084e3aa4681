// Chooses the views that show a place on the map, and its Julia set, at their natural sizes.
//
// Where the orbit of 0 comes very close to 0 after p steps, those p steps act around 0 like a
// single step of wⁿ + C, much magnified. So the map has a small copy of the Mandelbrot set there,
// which is the plane of C. And the Julia set of c has the Julia set of C embedded in it, around 0.
#pragma once

#include <atomic>
#include <optional>

#include "render/scene/scene.h"

namespace juliascope {

struct Framing {
    View julia;
    std::optional<View> copy;  // On the map, if c lies on one or right beside it.
    std::uint32_t period = 1;
    std::uint32_t max_iter = 0;
};

constexpr double laps_for_a_copy = 100;

// An iteration limit for so many laps of a period. `escape` is the count of c itself, or 0.
std::uint32_t limit_for_laps(double laps, std::uint32_t period, std::uint32_t escape);

// 2^log_span, with the few digits that a view needs.
Decimal span_of(double log_span);

// Where c has no copy of about the map's size or smaller, the Julia view shows around 0 what the
// map shows around c. `whole_map` shows the whole Mandelbrot set. Throws Cancelled.
Framing views_of_place(int power, const DecimalPoint& c, const View& map, const View& whole_map,
                       const std::atomic<bool>* cancel);

}  // namespace juliascope
