// What is known about a scene's formula. The Planner turns this into the plain numbers and switches
// of a Job, so no device needs to know it. No shortcut is claimed that has not been proved.
#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "render/core/frame.h"
#include "render/scene/scene.h"

namespace juliascope {

struct Analysis;
struct Program;
struct ParameterSizes;

struct Traits {
    // Why the scene cannot be drawn. Empty if it can.
    [[nodiscard]] std::string refusal() const;
    // R² of the escape circle. `of_powers` is the R² that zⁿ + c would have.
    [[nodiscard]] double radius_squared(const Scene& scene, double of_powers) const;
    // Points from which every attractor should be reached; see Analysis.
    [[nodiscard]] std::vector<std::complex<double>> seeds() const;

    // Both are null for the Julia sets of z² + c, whose step every device has built in.
    std::shared_ptr<const Program> program{};
    std::shared_ptr<const Analysis> analysis{};

    // The program with its roundings disturbed, for a quick test of double.
    std::function<std::shared_ptr<const Program>()> jittered{};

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

    // Discs that no orbit leaves, exactly representable in that precision; see trap.h.
    std::function<std::vector<TrappingDisc<double>>(Complex<double> c, double radius_squared,
                                                    std::uint32_t max_iter, Precision precision)>
        find_traps{};
};

// The last few results are kept, so this is quick for a scene that is in use.
Traits traits_of(const Scene& scene);

// n for zⁿ + c in either plane, and else 0. Such a formula's deep precision is that of growth.h
// and perturbation.h, and any other's that of render/offsets.
int perturbed_power(const Formula& formula);

// For such a formula in the parameter plane: whether the first z is c, and not 0.
bool starts_at_c(const Formula& formula);

// As mean_the_same(), but it also knows zⁿ + c in any spelling, and what `auto` means for it.
bool draw_the_same(const Formula& a, const Formula& b);

// The perturbed_power() of the formula in the parameter plane, whichever plane `formula` is in.
int map_power(const Formula& formula);

}  // namespace juliascope
