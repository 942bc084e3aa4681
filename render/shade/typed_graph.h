// What the two compilers of shades share: reductions.h, and shades.h.
#pragma once

#include "render/formula/translator.h"
#include "render/scene/shade.h"

namespace juliascope {

// The value of a shade, or of what one of its reductions holds. Its numbers become parameters, so
// that a GPU compiles nothing when one of them changes.
inline Value translate_shade(Expression expression, const VariableValues& variables,
                             const std::function<Value(const Expression::Node&)>& of_shade) {
    variables.front().re.builder->uses_signs = true;
    Typed typed;
    typed.constants = constants_of(expression, shade_places);
    typed.expression = std::move(expression);
    for (Expression::Node& node : typed.expression.nodes) node.has_parameter = true;
    return Translator<Value>(typed, variables, of_shade).whole();
}

// The nearest number from `low` to `high`. NaN stays NaN.
inline Real held_between(Real x, double low, double high) {
    return if_less(x, x.constant(low), x.constant(low),
                   if_less(x.constant(high), x, x.constant(high), x));
}

}  // namespace juliascope
