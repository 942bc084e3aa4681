// A formula with one value of c, as a map of the plane in double. It finds the map's cycles.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "render/formula/program.h"

namespace juliascope {

class Dynamics {
public:
    using Point = std::complex<double>;

    struct Cycle {
        Point point;   // The cycle's point nearest to 0.
        Point before;  // The point before `point`, for a formula with prev.
        int period;
        Point multiplier;  // The derivative over one lap. Below 1 in size, the cycle attracts.
    };

    // A null program stands for z² + c.
    Dynamics(const Program* program, Complex<double> c, Complex<double> k);

    // put() starts the present orbit, and step() moves it on.
    void put(Point z, Point prev = 0) {
        z_ = z;
        prev_ = prev;
    }
    Point step(int steps = 1);
    [[nodiscard]] Point z() const { return z_; }
    [[nodiscard]] Point prev() const { return prev_; }

    // Finds a cycle by Newton's method. The cycle's period may turn out to be a divisor of
    // `period`. For a formula with prev, only fixed points are found.
    std::optional<Cycle> cycle_near(Point guess, int period);

    // The fixed points that Newton's method finds from the seeds, each once.
    std::vector<Cycle> fixed_points();

    // The cycle that the present orbit has settled on, if it has.
    std::optional<Cycle> settled_cycle(int longest_period);

    // Follows the present orbit until it has settled, for at most about `most_steps`.
    std::optional<Cycle> settle(int most_steps, double radius_squared);

    // Points from which to look for attractors. The first is 0.
    static std::vector<Point> seeds(int count);

private:
    Point after(Point z, int steps);
    Cycle described(int period, Point multiplier);

    std::optional<Evaluator<double>> graph_;
    bool uses_prev_;
    Complex<double> c_;
    Complex<double> k_;
    Point z_;
    Point prev_;
};

inline Complex<double> plain(Dynamics::Point z) {
    return {z.real(), z.imag()};
}

// Roughly the steps that the present orbit will spend in a gate; see gate.cpp. The result is 0 if
// the orbit soon escapes, is drawn in by a cycle, or does not crawl. For a gate that is shut it is
// 0 or huge, depending on rounding.
double steps_through_gate(Dynamics orbit);

}  // namespace juliascope
