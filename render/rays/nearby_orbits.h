// One orbit in big numbers, and by perturbation the orbits of the points around it. Those must be
// no further from it than it is from the set, so that no digits cancel.
#pragma once

#include <optional>
#include <vector>

#include "render/rays/ray_plane.h"

namespace juliascope {

// Böttcher's map at the first point of an orbit that is clear of the set.
struct Escape {
    std::size_t steps;
    Point log_phi;    // The potential there, and the angle in radians.
    Wide derivative;  // Of log_phi, with respect to the orbit's first point.
};

class NearbyOrbits {
public:
    // Runs the orbit of `start` with its bits, for `most_steps` or until it is clear of the set.
    // It keeps every digit of the last point, and of the one at `kept_step`. Throws Cancelled.
    NearbyOrbits(const RayPlane& plane, const BigPoint& start, std::size_t most_steps,
                 std::size_t kept_step = 0);

    struct Moved {
        Wide offset;      // From the big orbit's point.
        Wide derivative;  // With respect to the first point.
    };

    // The orbit that starts `offset` away, after `steps`, which are at most last_step().
    [[nodiscard]] Moved after(std::size_t steps, Wide offset) const;
    // Nothing if that orbit outlasts the big one by more than a few steps.
    [[nodiscard]] std::optional<Escape> escape(Wide offset) const;

    [[nodiscard]] std::size_t last_step() const { return points_.size() - 1; }
    [[nodiscard]] Wide point(std::size_t step) const { return points_[step]; }
    // log₂|derivative| along the big orbit, and the least that it has been.
    [[nodiscard]] double log_derivative(std::size_t step) const { return log_derivatives_[step]; }
    [[nodiscard]] double least_log_derivative() const { return least_log_derivative_; }

    BigPoint kept;
    BigPoint last;

private:
    template <typename Number>
    Moved run(const std::vector<Number>& points, std::size_t steps, Number offset) const;

    int power_;
    bool c_varies_;
    Wide c_;
    double log_clear_;  // log₂ of the |z| from which |zⁿ| is over 2|c|, and the orbit only grows.
    std::vector<Wide> points_;
    std::vector<Point> narrow_points_;  // The same, if double has the range for the offsets.
    std::vector<double> log_derivatives_;
    double least_log_derivative_ = 0;
};

}  // namespace juliascope
