// Random deep views of random formulas, at the places that are hard for perturbation.
#pragma once

#include "tests/support/scenes.h"

namespace juliascope::test {

enum class FormulaKind { polynomial, folded, quotient, function };
inline constexpr std::array formula_kind_names{"polynomial", "folded", "quotient", "function"};

enum class HardPlace {
    anywhere,
    repelling_cycle,
    critical_point,  // In the parameter plane, that is a small copy.
    zero,            // The pole or the branch point of most formulas.
    axis,            // Their folds, jumps and cuts.
    embedded_set,    // Around the critical point, with c beside a small copy.
};
inline constexpr std::array hard_place_names{
    "anywhere", "repelling_cycle", "critical_point", "zero", "axis", "embedded_set"};

// None if the zoom ran into a flat part of the picture, or found no such place.
std::optional<Scene> deep_formula_view(FormulaKind kind, HardPlace place, Random& random);

}  // namespace juliascope::test
