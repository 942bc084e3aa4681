// What some consecutive steps of a reference orbit do to a small offset d, as a power series:
//
//     d -> gain · e · (1 + b₁u + b₂u² + ...),   with e = d + shift·dc and u = e / 2^unit.
//
// A stretch grows by a step or by a whole later stretch, and can be rounded to a Skip.
#pragma once

#include <array>
#include <optional>

#include "render/deep/rounded_orbit.h"

namespace juliascope {

class Stretch {
public:
    // A stretch of no steps, from the point `at`.
    Stretch(const RoundedOrbit& orbit, std::uint32_t at, bool c_varies)
        : orbit_(&orbit), c_varies_(c_varies), start_(at), end_(at), unit_(orbit[at].exponent) {}

    [[nodiscard]] std::uint32_t start() const { return start_; }
    [[nodiscard]] std::uint32_t end() const { return end_; }

    void add_step();
    void add(const Stretch& later);

    // The limits within which a Skip leaves out no more than double's rounding. No d may be above
    // 2^log_room either.
    [[nodiscard]] SkipLimits limits(double log_room) const;
    [[nodiscard]] Skip as_skip(SkipLimits limits) const;

private:
    // One more term than a Skip keeps. It tells how much the Skip leaves out.
    static constexpr std::size_t last_term = Skip::term_count;
    using Series = std::array<Complex<double>, last_term + 1>;

    std::optional<Complex<double>> ratio_at_unit(Wide per_offset);
    void multiply_by(const Series& series, std::size_t degree, Complex<double> ratio);
    void add_dc(Wide factor);
    void multiply_gain(Wide factor, double least_of_factor);

    const RoundedOrbit* orbit_;
    bool c_varies_;
    std::uint32_t start_;
    std::uint32_t end_;
    int unit_;
    Series terms_{{{1, 0}}};
    Wide gain_ = widened({1, 0});
    Wide shift_;
    // Real. To treat dc as a shift makes a relative error of up to |dc| times this.
    Wide error_per_dc_;
    double least_gain_ = 1;  // See Skip.
};

}  // namespace juliascope
