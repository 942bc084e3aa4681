// The arithmetic that a lane can do. Each operation makes one row of up to three others.
#pragma once

#include <bit>
#include <string_view>

#include "app/simulator/program.h"

namespace juliascope::simulator {

// Most names are PTX's own. Both give null for a name that they do not know.
Compute integer_operation(std::string_view name);
Compute real_operation(std::string_view name, unsigned bits);  // Of 32 or 64 bits.

template <typename Real>
Real real_of(Word word) {
    if constexpr (sizeof(Real) == 4) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(word));
    } else {
        return std::bit_cast<double>(word);
    }
}

inline Word word_of(float value) {
    return std::bit_cast<std::uint32_t>(value);
}
inline Word word_of(double value) {
    return std::bit_cast<Word>(value);
}
inline Word word_of(bool value) {
    return value ? 1 : 0;
}
inline Word word_of(Word value) {
    return value;
}

inline unsigned first_lane(Mask mask) {
    return static_cast<unsigned>(std::countr_zero(mask));
}

// Calls `visit` with each lane of the mask, lowest first.
template <typename Visit>
void for_lanes(Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) visit(first_lane(mask));
}

// The lanes in which a predicate is true.
Mask mask_of(const Row& predicate);
void copy_lanes(Row& out, const Row& from, Mask mask);

}  // namespace juliascope::simulator
