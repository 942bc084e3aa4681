// How large a polynomial step makes a point that is far from 0. That proves that an orbit which has
// escaped stays outside, and gives the degree for a smooth count.
#pragma once

#include "render/formula/translate.h"

namespace juliascope {

// For every |z| from some radius up: least·|z|^degree ≤ |value| ≤ most·|z|^degree.
struct FarBound {
    double degree;
    double least;
    double most;
};

// What is known about the size of c, which is a range in the parameter plane, and of k.
struct ParameterSizes {
    double least_c;
    double most_c;
    double k;
};

class FarBounds {
public:
    explicit FarBounds(Typed step);

    // The step's bound for |z| ≥ radius, rounding included. None if the step cannot be bounded.
    [[nodiscard]] std::optional<FarBound> beyond(double radius, ParameterSizes sizes) const;

private:
    Typed step_;
    std::vector<bool> as_large_as_z_;  // For each node: whether it is z but for signs and a swap.
};

}  // namespace juliascope
