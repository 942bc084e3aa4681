// What a formula does far from 0: whether orbits can escape, and how far out that is certain.
#pragma once

#include <span>

#include "render/dynamics/rational_map.h"
#include "render/formula/compile.h"

namespace juliascope {

struct Infinity {
    // `converge` if infinity does not attract, and `both` if it does so only for some c.
    Ending ending = Ending::escape;
    double radius = usual_escape_radius;
    std::optional<Tree> size{};  // See ParsedFormula::escape_size.
};

// From the coefficients. In the parameter plane, |c| is at most `most_c`.
Infinity infinity_of(const RationalMap& map, double most_c, double size_of_k);

// For any other step: from its values at far points, for each of `values_of_c`.
Infinity infinity_of(const ParsedFormula& formula,
                     std::span<const std::complex<double>> values_of_c, std::complex<double> k);

// Whether the step is written as a method for finding roots, or acts as one on far points.
bool looks_like_newton(const ParsedFormula& formula);

}  // namespace juliascope
