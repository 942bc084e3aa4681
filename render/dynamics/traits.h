// What is known about a formula. The Planner turns this into the plain numbers and switches of a
// Job, so no device needs to know it. Nothing is claimed that has not been proved.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "render/core/frame.h"
#include "render/scene/scene.h"

namespace juliascope {

struct Program;
struct ParameterSizes;

struct Traits {
    // Null for the Julia sets of z² + c, whose step every device has built in.
    std::shared_ptr<const Program> program{};

    // The program with its roundings disturbed, to test double where there is no finer precision.
    std::shared_ptr<const Program> jittered{};

    // n if a step takes a large |z| to about |z|ⁿ, and else 0. A count's fraction needs this n.
    std::function<int(const ParameterSizes& sizes)> degree{};

    // Whether the escape circle ends an orbit.
    bool escapes = true;

    // z and -z have the same count, so a centred view is its own mirror image.
    bool symmetric = false;
    bool even = false;  // z and -z also have the same orbit from the second point on.

    // Whether an orbit that has left the escape circle is sure to stay outside, rounding included.
    // If so, one test after a whole batch of steps is enough.
    std::function<bool(const ParameterSizes& sizes, double radius_squared)> escape_is_final{};

    // A disc that no orbit leaves, exactly representable in that precision; see trap.h.
    TrappingDisc<double> (*find_trap)(Complex<double> c, double radius_squared,
                                      std::uint32_t max_iter, Precision precision) = nullptr;

    // n for zⁿ + c in either plane, and else 0. Small offsets from its orbits can be followed, as
    // growth.h and perturbation.h do. That gives a view its lead-in, and allows deep precision.
    int perturbed_power = 0;
    bool starts_at_c = false;  // In the parameter plane: the first z is c, and not 0.
};

// The last few results are cached, so this is quick for a formula that is in use.
Traits traits_of(const Formula& formula);

// The perturbed_power of the formula in the parameter plane, whichever plane `formula` is in.
int map_power(const Formula& formula);

}  // namespace juliascope
