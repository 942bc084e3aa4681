#include "render/formula/sphere.h"

#include "render/formula/tree.h"

namespace juliascope {

Typed whole_projection(const Formula& formula, long places) {
    const auto tree_of = [&](std::string_view text, const Formula& letters) {
        return Tree::of_nodes(Typed(text, variables(Term::z, Term::k), letters, places)).back();
    };
    const Tree own = tree_of(formula.projection, formula);
    if (!formula.sphere.shown) return own.typed();

    // The angles are parameters, so a GPU gets them as arguments, and turning compiles nothing. A
    // parameter of 0 or 1 would be compiled in, so the spin is taken a radian too far and back.
    const Formula angles{.parameters = {{'t', {Decimal::shortest(formula.sphere.tilt_deg), {}}},
                                        {'s', {Decimal::shortest(formula.sphere.spin_deg), {}}}}};
    const Tree spun = tree_of("exp(-i) * (exp(i*(1 + s*pi/180)) * z)", angles);
    const Tree tilted = tree_of(
        "(cos(t*pi/360)*z + i*sin(t*pi/360)) / (cos(t*pi/360) + i*sin(t*pi/360)*z)", angles);

    const Tree p(Term::z);
    const Tree depth_squared = most_of(1 - squared_modulus(p), 0x1p-100);
    const Tree s = p / (1 + Tree(Term::re, {Tree(Term::sqrt, {depth_squared})}));
    return own.at(spun.at(tilted.at(s))).typed();
}

}  // namespace juliascope
