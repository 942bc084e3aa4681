// Works out what a scene leaves to `auto`: where orbits start, how they end, and what they end on.
//
// A step that is a quotient of polynomials is understood by algebra, in big numbers. Any other is
// sampled in double. docs/dynamics.md describes the results.
#pragma once

#include "render/base/warnings.h"
#include "render/dynamics/attractors.h"
#include "render/formula/compile.h"

namespace juliascope {

// All of a scene that its analysis depends on.
struct Subject {
    explicit Subject(const Scene& scene);

    Formula formula;
    DecimalPoint c;  // 0 in the parameter plane.
    DecimalPoint k;
    std::optional<double> escape_radius;
    std::optional<double> tolerance;

    // A square around the view. It is coarse, so that most pans and zooms leave it as it is.
    std::complex<double> middle;
    double extent;
    bool is_close;  // Whether pixels may lie so near a pole that a step's parts overflow.

    bool operator==(const Subject&) const = default;
};

enum class StartKind { given, singular, arbitrary };

struct Analysis {
    explicit Analysis(const Subject& subject);

    ParsedFormula formula;  // With nothing left to `auto`.
    double escape_radius = usual_escape_radius;
    bool is_rational = false;
    // Whether nothing escapes, and yet a seed's orbit does not converge, as beside a parabolic
    // point.
    bool has_unended_orbits = false;
    StartKind start_kind = StartKind::given;
    Warnings warnings;
    std::string refusal;  // Why the scene cannot be drawn, if it cannot.

    // For the dynamic plane: points from which every attractor should be reached, and the
    // attractors that end orbits.
    std::vector<Dynamics::Point> seeds;
    std::shared_ptr<const AttractorList> attractors;
};

// Whether z passes through exp, or a trigonometric or hyperbolic function.
bool has_exponential(const Typed& step);

// Whether the formula is zⁿ + c with orbits that only escape, which needs no analysis.
bool is_plain_power(const ParsedFormula& formula);

}  // namespace juliascope
