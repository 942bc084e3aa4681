// Complex arithmetic and functions in an ExactGraph. They have the cuts of complex_functions.h.
#pragma once

#include "render/core/escape.h"
#include "render/formula/exact_graph.h"
#include "render/numbers/big_point.h"

namespace juliascope {

using ExactValue = Complex<Exact>;

inline ExactValue real_value(Exact x) {
    return {x, x.constant(0)};
}

inline ExactValue constant_like(ExactValue other, const BigPoint& value, bool /*adjustable*/) {
    return {other.re.graph->constant(value.re), other.re.graph->constant(value.im)};
}

inline ExactValue new_input(ExactGraph& graph, bool varies) {
    return {graph.new_input(varies), graph.new_input(varies)};
}

inline bool is_zero(ExactValue z) {
    return z.re.is(0) && z.im.is(0);
}

// An evaluator's complex inputs and outputs. set() rounds to the evaluator's digits.
void set(ExactEvaluator& evaluator, ExactValue input, const BigPoint& value);
inline BigPoint get(ExactEvaluator& evaluator, ExactValue value) {
    return {evaluator[value.re], evaluator[value.im]};
}

inline ExactValue operator-(ExactValue a) {
    return {-a.re, -a.im};
}
inline ExactValue operator+(ExactValue a, ExactValue b) {
    return {a.re + b.re, a.im + b.im};
}
inline ExactValue operator-(ExactValue a, ExactValue b) {
    return a + -b;
}
ExactValue operator*(ExactValue a, ExactValue b);
ExactValue operator/(ExactValue a, ExactValue b);

inline ExactValue conj(ExactValue z) {
    return {z.re, -z.im};
}
inline ExactValue real_part(ExactValue z) {
    return real_value(z.re);
}
inline ExactValue imaginary_part(ExactValue z) {
    return real_value(z.im);
}
inline ExactValue if_less(ExactValue a, ExactValue b, ExactValue then, ExactValue otherwise) {
    return {if_less(a.re, b.re, then.re, otherwise.re), if_less(a.re, b.re, then.im, otherwise.im)};
}

ExactValue abs(ExactValue z);
ExactValue sign(ExactValue z);
ExactValue floored(ExactValue z);
ExactValue whole_power(ExactValue z, int exponent);
ExactValue power(ExactValue z, ExactValue exponent);
ExactValue exp(ExactValue z);
ExactValue log(ExactValue z);
ExactValue sqrt(ExactValue z);
ExactValue sin(ExactValue z);
ExactValue cos(ExactValue z);
ExactValue tan(ExactValue z);
ExactValue sinh(ExactValue z);
ExactValue cosh(ExactValue z);
ExactValue tanh(ExactValue z);

}  // namespace juliascope
