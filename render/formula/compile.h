// From a formula, and from how its orbits start and end, to a Program.
#pragma once

#include <memory>

#include "render/formula/program.h"
#include "render/formula/translate.h"
#include "render/scene/scene.h"

namespace juliascope {

// First points for the parameter plane that are worked out together, such as the roots of one
// polynomial. They may change places as c moves, so nothing but their family tells them apart.
struct StartFamily {
    std::function<std::vector<Dual>(const VariableDuals& variables)> points;
    std::vector<std::size_t> followed{0};  // Those of the points whose orbits are followed.

    // For a start that is not a critical point, and so cannot be searched for in big numbers: its
    // expression, or with `steps_first` that of the point before it.
    std::optional<Typed> exact_point{};
    bool steps_first = false;
};

// The start that an expression in c and k gives.
StartFamily start_at(Typed point);

// All that a Program is compiled from. The constructor only reads the texts. What they leave to
// `auto` is filled in by render/dynamics/analysis.h.
struct ParsedFormula {
    explicit ParsedFormula(const Formula& formula);

    std::string text;  // The step as it was typed.
    Plane plane;
    Ending ending;
    Typed step;
    Typed projection;
    std::optional<Typed> given_start;
    bool has_newton;  // Whether the text had newton(), which `step` has spelt out.
    int power;        // n for zⁿ + c, else 0. `step` is then respelt z^n+c, to round in one way.

    // `step`, and all that follows here, is in these coordinates.
    Coordinates coordinates{};
    std::vector<StartFamily> starts{};  // Unless there is a `given_start`. With none, it is 0.
    // The centre of a symmetry that takes one moving start to another, which is therefore left out.
    std::optional<Complex<double>> symmetry_center{};

    // What is compared with the square of the escape radius, if that is not |z|².
    std::optional<Typed> escape_size{};
    // Whether infinity maps to a finite point, so that an orbit can go on after a step overflows.
    bool passes_infinity = false;

    // The length of a step at which an orbit has converged. If `must_contract`, the steps must
    // also shrink so fast that a fixed point is sure to be near.
    double tolerance = plain_tolerance;
    bool must_contract = false;
    // An orbit has also converged once it is in one of these discs around points of cycles.
    std::vector<TrappingDisc<double>> cycle_discs{};
};

// With `jitter`, every value is moved by a few of double's last bits, to test what rounding does.
std::shared_ptr<const Program> compile(const ParsedFormula& formula, bool jitter = false);

// The first z in the formula's coordinates, and c. The z of `variables` is a projected point of the
// view, and the real part of its prev is the number of the start.
std::array<Dual, 2> first_z_and_c(const ParsedFormula& formula, VariableDuals variables);

// What tells whether an orbit has converged.
struct LastSteps {
    Real before_last;  // The squared lengths of its last two steps.
    Real last;
    Value rounded;  // The number whose rounding errors the steps have.
    Real least;     // Stands in for the square of that number, if it is 0.
};

// A number that falls below settled_gap when the orbit has converged at `next`.
Real gap_of(const ParsedFormula& formula, const LastSteps& steps, Value next);

// The next z, from the step's own value.
Value past_infinity(const ParsedFormula& formula, Value next);

// Whether the expression has a complex derivative, but for branch cuts and edges between cases.
bool is_analytic(const Typed& typed);

// Whether the formula lacks a complex derivative, and so needs tangents rightwards and upwards.
bool needs_two_directions(const ParsedFormula& formula);

DerivativeProgram compile_derivative(const ParsedFormula& formula);

}  // namespace juliascope
