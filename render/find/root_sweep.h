// Goes through the plane from one place outwards, and lists every spot where the orbit of 0 may
// repeat in a given way. Newton's method alone can leap over a root, but this misses none.
//
// It cuts the plane into squares, and follows the orbits of a whole square at once, as a disc that
// is sure to hold them all. A square is dropped if its disc shows that it has no root. Any other is
// cut into four, until it is tiny.
#pragma once

#include <queue>
#include <vector>

#include "render/core/escape.h"
#include "render/find/newton.h"

namespace juliascope {

class RootSweep {
public:
    // The sweep works in double, and takes roots that lie closer together than this for one.
    static constexpr double resolution = 1e-10;

    RootSweep(int power, Repetition repetition, Complex<double> near,
              const std::atomic<bool>* cancel);

    struct Spot {
        Complex<double> c;
        // True if even this tiny square's orbits spread widely, so it may hold many roots or none.
        // Otherwise the square holds one root, whose period or preperiod may be shorter.
        bool crowded;
    };

    // The nearest spot that has not been given yet, if it is within that distance. Throws
    // Cancelled.
    std::optional<Spot> next(double within);

    // Whether the sweep ran out of steps, as with a long period. It then gives no more spots.
    [[nodiscard]] bool gave_up() const { return steps_left_ < 0; }

private:
    struct Square {
        Complex<double> centre;
        double half_side;
        double distance;  // From `near` to the square's nearest point.

        bool operator>(const Square& other) const { return distance > other.distance; }
    };
    enum class Holds { no_root, maybe_one, maybe_many };

    void add(Complex<double> centre, double half_side);
    Holds examine(const Square& square);

    int power_;
    Repetition repetition_;
    Complex<double> near_;
    const std::atomic<bool>* cancel_;
    std::priority_queue<Square, std::vector<Square>, std::greater<>> squares_;
    std::vector<Complex<double>> given_;
    double steps_left_ = 2e7;
};

}  // namespace juliascope
