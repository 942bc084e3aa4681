// The first points of the parameter plane.
//
// Every attracting cycle draws in a singular point: a critical point, where the derivative is 0, or
// an asymptotic value, which the step tends to along some way to infinity. So their orbits tell all
// that a value of c does. Only the free ones matter: those whose fate depends on c.
#pragma once

#include <span>

#include "render/dynamics/rational_map.h"
#include "render/formula/compile.h"

namespace juliascope {

// The most critical points that a pixel solves one polynomial for.
constexpr int most_moving_points = 16;

// Every candidate, from the coefficients of a reduced map. Throws InputError if there are too many.
std::vector<StartFamily> critical_points_of(const RationalMap& map);

// For any other step: the candidates near 0 that a search finds.
std::vector<StartFamily> singular_points_of(const Typed& step, std::complex<double> k);

// The critical points near 0 for one c, nearest first.
std::vector<std::complex<double>> critical_points_near_zero(const Typed& step,
                                                            std::complex<double> c,
                                                            std::complex<double> k);

struct FreeStarts {
    std::vector<StartFamily> starts;
    std::optional<Complex<double>> symmetry_center;  // See ParsedFormula.
};

// Drops the starts whose orbits, for all `values_of_c`, soon repeat or mirror an earlier one's.
FreeStarts free_starts(std::vector<StartFamily> starts, const Typed& step,
                       std::span<const std::complex<double>> values_of_c, std::complex<double> k);

StartFamily start_at(std::complex<double> point);

// Sorts by the distance from 0. Of points that are as far, the one nearest in angle to the positive
// real axis comes first, and one above the axis before its mirror image.
void sort_nearest_first(std::vector<std::complex<double>>& points);

}  // namespace juliascope
