// A formula with one value of c, as a map of the plane in double. It finds the map's cycles.
// Its points are in the program's coordinates.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "render/formula/program.h"

namespace juliascope {

class Dynamics {
public:
    using Point = std::complex<double>;

    static constexpr int longest_period = Attractor<double>::longest_period;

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
        gap_ = HUGE_VAL;
    }
    Point step(int steps = 1);
    [[nodiscard]] Point z() const { return z_; }
    [[nodiscard]] Point prev() const { return prev_; }
    // The operations of all steps so far.
    [[nodiscard]] double work() const { return steps_taken_ * operations_; }
    [[nodiscard]] bool has_escaped(double radius_squared);
    // Whether the last step ended the orbit by converging.
    [[nodiscard]] bool has_converged() const { return gap_ < settled_gap; }

    // Finds a cycle by Newton's method. The cycle's period may turn out to be a divisor of
    // `period`. For a formula with prev, only fixed points are found.
    std::optional<Cycle> cycle_near(Point guess, int period);

    // The fixed points that Newton's method finds from the seeds, each once.
    std::vector<Cycle> fixed_points();

    // The cycle that the present orbit has settled on, if it has.
    std::optional<Cycle> settled_cycle(int longest);

    // Follows the present orbit until it has settled, for at most about `most_steps`.
    std::optional<Cycle> settle(int most_steps, double radius_squared);

    // The attracting cycle that the orbit of `seed` is drawn to, if that shows in about 2,000
    // steps.
    std::optional<Cycle> cycle_from(Point seed, double radius_squared);
    // The attracting cycle near the present orbit's closest return, for one that attracts slowly.
    std::optional<Cycle> cycle_at_closest_return(double within);

    // Whether `point` is one of the cycle's.
    bool is_on(const Cycle& cycle, Point point);

    // The radius of a disc around the cycle's point that lies in its basin.
    double basin_radius(const Cycle& cycle);

    // Points from which to look for attractors. The first is 0.
    static std::vector<Point> seeds(int count);

private:
    Point after(Point z, int steps);
    Cycle described(int period, Point multiplier);

    std::optional<InterpretedSteps<double>> steps_;
    bool uses_prev_;
    double operations_ = 4;
    double steps_taken_ = 0;
    Complex<double> c_;
    Complex<double> k_;
    Point z_;
    Point prev_;
    double gap_ = HUGE_VAL;
};

inline Complex<double> plain(Dynamics::Point z) {
    return {z.real(), z.imag()};
}

// Roughly the steps that the present orbit will spend in a gate; see gate.cpp. The result is 0 if
// the orbit soon escapes, is drawn in by a cycle, or does not crawl. For a gate that is shut it is
// 0 or huge, depending on rounding.
double steps_through_gate(Dynamics orbit);

}  // namespace juliascope
