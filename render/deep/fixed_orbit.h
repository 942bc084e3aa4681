// z -> z² + c in fixed point, on GMP's arrays of limbs. A reference orbit's rounding errors count
// by their absolute size, so it needs none of MPFR's exponents and careful rounding, which take
// most of the time of a step with a few hundred bits.
#pragma once

#include <vector>

#include "render/deep/big_orbit.h"

namespace juliascope {

// It has the members of BigOrbit, but `bits` are those after the binary point.
class FixedOrbit {
public:
    // A step may start only from a z whose |z|² is below this, since the whole part has one limb.
    static constexpr double most_norm = 0x1p61;

    FixedOrbit(const DecimalPoint& c, const DecimalPoint& start, long max_bits);

    void step(long bits);

    [[nodiscard]] Wide point() const;
    [[nodiscard]] Wide margin(double escape_radius, Plane plane) const;

private:
    // A sign and a size. The last limb is the whole part, so a shorter number is the array's end.
    struct Number {
        Number(const Decimal& value, mp_size_t length);

        [[nodiscard]] mp_limb_t* top(mp_size_t length) { return &limbs.back() + 1 - length; }
        [[nodiscard]] const mp_limb_t* top(mp_size_t length) const {
            return &limbs.back() + 1 - length;
        }
        // Becomes ±term + addend, in `length` limbs.
        void set_to_sum(const mp_limb_t* term, bool term_is_negative, const Number& addend,
                        mp_size_t length);
        [[nodiscard]] Wide rounded(mp_size_t length) const;
        [[nodiscard]] BigFloat exact(mp_size_t length) const;

        std::vector<mp_limb_t> limbs;
        bool is_negative = false;
    };

    mp_size_t length_;  // Of z, in limbs.
    Number c_re_;
    Number c_im_;
    Number re_;
    Number im_;
    std::vector<mp_limb_t> scratch_;
};

}  // namespace juliascope
