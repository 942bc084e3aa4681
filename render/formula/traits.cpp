#include "render/formula/traits.h"

#include "render/formula/trap.h"

namespace juliascope {
namespace {

// |z| >= R gives |z² + c| >= R² - |c|, which must exceed R by more than rounding can take away. It
// fails only when R and |c| are both close to 2.
bool quadratic_escape_is_final(Complex<double> c, double radius_squared) {
    return radius_squared - std::sqrt(norm(c)) > 1.001 * std::sqrt(radius_squared);
}

Trap<double> quadratic_trap(Complex<double> c, double radius_squared, std::uint32_t max_iter,
                            Precision precision) {
    return with_precision(precision, [&]<typename T>(T) {
        const Trap<T> trap = find_trap(rounded<T>(c), static_cast<T>(radius_squared), max_iter);
        return Trap<double>{{trap.center.re, trap.center.im}, trap.radius_squared};
    });
}

}  // namespace

const Traits& quadratic_traits() {
    static constexpr Traits traits{.degree = 2,
                                   .endless_c = {-1, 0},  // It takes 0 to -1 and back.
                                   .even = true,
                                   .escape_is_final = quadratic_escape_is_final,
                                   .find_trap = quadratic_trap,
                                   .can_be_perturbed = true};
    return traits;
}

}  // namespace juliascope
