// Watches a reference orbit for two things: a cycle that draws it in, and a lack of digits.
// Sizes are logarithms to base 2.
#pragma once

#include <bit>

#include "render/numbers/big_point.h"
#include "render/offsets/row_gauge.h"

namespace juliascope {

class OrbitWatch {
public:
    explicit OrbitWatch(long bits) : bits_(static_cast<double>(bits)) {}

    // z is the orbit's point number `index`, where pixels are `spacing` apart. Returns whether z is
    // within `spacing` of an earlier point, and the steps since that point shrink an offset.
    bool has_settled(std::size_t index, const BigPoint& z, double spacing) {
        const double shrinkage = std::max(log2_size(lap_[0]), log2_size(lap_[1]));
        if (index > mark_index_ && mark_index_ > 0 && shrinkage < -1 &&
            (z - mark_).log2() < std::max(spacing, 32 - bits_))
            return true;
        if (std::has_single_bit(index)) {
            mark_ = z;
            mark_index_ = index;
            lap_ = {Offsets{widened<double>({1, 0}), {}, {}}, {{}, widened<double>({1, 0}), {}}};
            if (!has_prev_) lap_[1] = {widened<double>({0, 1}), {}, {}};
        }
        return false;
    }

    void take_step(const LinearSteps& step, FormulaTraits traits) {
        has_prev_ = traits.needs_prev;
        for (Offsets& offsets : lap_) skip_offsets(offsets, step.maps.data(), traits);
    }

    // The index of the earlier point.
    [[nodiscard]] std::size_t lap_start() const { return mark_index_; }

    // The bits that the orbit needs, given the pixels' spacing relative to its present point. A
    // rounding error does harm only if it was nearly as large as the spacing when it was made, and
    // has since been magnified enough to show.
    long bits_needed(double spacing) {
        if (std::isfinite(spacing)) least_spacing_ = std::min(least_spacing_, spacing);
        const bool shows = least_spacing_ < 48 - bits_ && spacing - least_spacing_ > bits_ - 64;
        return static_cast<long>(shows ? std::min(4 * bits_, 128 - least_spacing_) : bits_);
    }

private:
    double bits_;
    double least_spacing_ = 0;
    bool has_prev_ = false;
    BigPoint mark_;
    std::size_t mark_index_ = 0;
    std::array<Offsets, 2> lap_{};  // What the steps since the mark have made of two unit offsets.
};

}  // namespace juliascope
