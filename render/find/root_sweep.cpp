#include "render/find/root_sweep.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/base/error.h"

namespace juliascope {
namespace {

struct Disc {
    Complex<double> centre;
    double radius;
};

double distance_between(Complex<double> a, Complex<double> b) {
    return std::sqrt(norm(Complex<double>{a.re - b.re, a.im - b.im}));
}

// A disc that holds zⁿ + c for every z and c of the two discs, with room for rounding errors.
Disc stepped(const Disc& z, int power, const Disc& c) {
    const double size = std::sqrt(norm(z.centre));
    Disc raised = z;
    double raised_size = size;
    for (int factor = 1; factor < power; ++factor) {
        raised = {product(raised.centre, z.centre),
                  raised.radius * (size + z.radius) + raised_size * z.radius};
        raised_size *= size;
    }
    const double rounding = 4e-16 * (power * raised_size + 2);
    return {{raised.centre.re + c.centre.re, raised.centre.im + c.centre.im},
            raised.radius + c.radius + rounding};
}

// Whether `late` may be `early` after a turn of k/n, for some k from 1 to n - 1. Two such points
// have the same nth power, and so their orbits meet at the next step.
bool may_meet_next(const Disc& early, const Disc& late, int power) {
    for (int k = 1; k < power; ++k) {
        const double angle = 2 * std::numbers::pi * k / power;
        const Complex<double> turned = product(early.centre, {std::cos(angle), std::sin(angle)});
        if (distance_between(turned, late.centre) <= early.radius + late.radius) return true;
    }
    return false;
}

}  // namespace

RootSweep::RootSweep(int power, Repetition repetition, Complex<double> near,
                     const std::atomic<bool>* cancel)
    : power_(power), repetition_(repetition), near_(near), cancel_(cancel) {
    add({0, 0}, 2);  // The whole set lies within 2 of 0.
}

void RootSweep::add(Complex<double> centre, double half_side) {
    const auto gap = [&](double a, double b) { return std::max(0.0, std::abs(a - b) - half_side); };
    const Complex<double> way{gap(centre.re, near_.re), gap(centre.im, near_.im)};
    squares_.push({centre, half_side, std::sqrt(norm(way))});
}

// The caller runs Newton's method from each spot, in MPFR. That work counts against `steps_left_`
// too.
std::optional<RootSweep::Spot> RootSweep::next(double within) {
    constexpr double cost_of_square = 50;
    constexpr double cost_of_newton = 2000;  // For each step of the orbit.
    while (!gave_up() && !squares_.empty() && squares_.top().distance < within - resolution) {
        throw_if_cancelled(cancel_);
        const Square square = squares_.top();
        squares_.pop();
        steps_left_ -= cost_of_square;
        const Holds holds = examine(square);
        if (holds == Holds::no_root) continue;

        if (const double half = square.half_side / 2; half > resolution / 100) {
            for (const double re : {-half, half}) {
                for (const double im : {-half, half})
                    add({square.centre.re + re, square.centre.im + im}, half);
            }
        } else if (std::ranges::none_of(given_, [&](Complex<double> earlier) {
                       return distance_between(earlier, square.centre) < resolution;
                   })) {
            steps_left_ -= cost_of_newton * (repetition_.preperiod + repetition_.period);
            return Spot{given_.emplace_back(square.centre), holds == Holds::maybe_many};
        }
    }
    return std::nullopt;
}

RootSweep::Holds RootSweep::examine(const Square& square) {
    const std::uint32_t before = std::max(repetition_.preperiod, 1U) - 1;
    const Disc c{square.centre, square.half_side * std::numbers::sqrt2};
    Disc z{};
    Disc early{};
    double widest = 0;
    for (std::uint32_t step = 1; step <= before + repetition_.period; ++step) {
        steps_left_ -= power_;
        z = stepped(z, power_, c);
        if (norm(z.centre) > (2 + z.radius) * (2 + z.radius)) return Holds::no_root;  // All escape.
        if (z.radius > 4) return Holds::maybe_many;
        widest = std::max(widest, z.radius);
        if (step == before) early = z;
    }
    const bool may_repeat = repetition_.preperiod == 0 ? norm(z.centre) <= z.radius * z.radius
                                                       : may_meet_next(early, z, power_);
    if (!may_repeat) return Holds::no_root;
    return widest < 1e-3 ? Holds::maybe_one : Holds::maybe_many;
}

}  // namespace juliascope
