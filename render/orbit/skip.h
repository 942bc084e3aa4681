// A skip takes an offset d many steps along a reference orbit at once. While d is small, those
// steps together are a short polynomial Q:
//
//     d -> Q(d + shift·dc)
//
// Every step adds the pixel's dc, but all those additions act like one shift of the first d.
// render/deep/skip_table.h works the skips out. R is a scalar or a vector; see lanes.h.
#pragma once

#include "render/orbit/wide.h"

namespace juliascope {

// A skip holds while the exponents of d and of dc are below these.
struct SkipLimits {
    int offset;
    int dc;
};

template <typename R>
struct alignas(16) alignas(R) SkipOf {
    // A float has fewer digits, so it needs fewer terms within the same limits.
    static constexpr int term_count = sizeof(ScalarOf<R>) == sizeof(float) ? 4 : 6;

    // Q(d) = 2^exponent · d · (terms[0] + terms[1]·u + terms[2]·u² + ...), with u = d / 2^unit.
    Complex<R> terms[term_count];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array.
    WideOf<R> shift;
    IntOf<R> exponent;
    IntOf<R> unit;
    CountOf<R> length;  // In steps.
    float least_gain;   // The lowest that |d|² falls to on the way, as a share of its first value.

    // Q(d) / d, or the derivative Q'(d). Its digits may be a little outside their usual range.
    template <bool derivative>
    [[nodiscard]] JULIASCOPE_HD WideOf<R> factor_at(WideOf<R> d) const {
        const Complex<R> u = scaled(d.digits, d.exponent - unit);
        const auto term = [&](int i) {
            return derivative ? times(terms[i], R(static_cast<ScalarOf<R>>(i + 1))) : terms[i];
        };
        Complex<R> total = term(term_count - 1);
        JULIASCOPE_UNROLL
        for (int i = term_count - 2; i >= 0; --i) total = multiply_add(total, u, term(i));
        return {total, exponent};
    }
};

using Skip = SkipOf<double>;

}  // namespace juliascope
