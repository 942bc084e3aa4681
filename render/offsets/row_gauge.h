// Measures one step of a reference orbit: its linear part, and how far that holds. It does so by
// giving test offsets to the pixels' own arithmetic, so it needs no rule for any function.
// Sizes are logarithms to base 2.
#pragma once

#include "render/offsets/interpreted_offsets.h"
#include "render/offsets/offset_references.h"

namespace juliascope {

// A skip stays this many octaves short of an edge or a link, since its offset is a sum of many
// terms, each of which may reach the limit.
constexpr double skip_margin = 6;

// The map that takes 1 and i to these.
inline LinearMap linear_map(Wide right, Wide up) {
    const int exponent = std::max(right.exponent, up.exponent);
    return {scaled(right.digits, right.exponent - exponent),
            scaled(up.digits, up.exponent - exponent), exponent};
}

// One or more steps as a skip. See OffsetSkip and maps_a_skip().
struct LinearSteps {
    // The maps that take each unit offset where `image` does.
    template <typename Image>
    void set_maps(FormulaTraits traits, Image image);

    // log₂ of the most that the maps stretch the offsets of z and prev, and the offset of c.
    [[nodiscard]] double z_gain(FormulaTraits traits) const;
    [[nodiscard]] double c_gain(FormulaTraits traits) const;

    std::array<LinearMap, 6> maps{};
    double z_limit = -HUGE_VAL;
    double c_limit = -HUGE_VAL;
    double least_gain = 0;
};

// Of z and prev together.
inline double log2_size(const Offsets& offsets) {
    return std::max(log2_size(offsets.z), log2_size(offsets.prev));
}

// direction × 2^log_size.
Wide wide_of_size(double log_size, Complex<double> direction);

inline WideReal wide_of(const BigFloat& x) {
    if (mpfr_regular_p(x.get()) == 0) return x.to_double();
    long exponent = 0;
    const double digits = mpfr_get_d_2exp(&exponent, x.get(), MPFR_RNDN);
    return {digits, static_cast<int>(std::clamp(exponent, -(1L << 29), 1L << 29))};
}

inline bool is_finite(const BigPoint& z) {
    return mpfr_number_p(z.re.get()) != 0 && mpfr_number_p(z.im.get()) != 0;
}

class RowGauge {
public:
    // A skip may be wrong by the share 2^log_error of the offset in each step.
    RowGauge(const OffsetProgram& program, const TableValues& headings, double log_error);

    // `log_reach` is the size of the offsets that tests should begin with.
    void measure(const double* row, const int* exponents, double log_reach);

    [[nodiscard]] const LinearSteps& linear() const { return linear_; }
    // The least factor by which the step stretches an offset of z.
    [[nodiscard]] double least_stretch() const;
    // About how far the nearest critical or singular point is.
    [[nodiscard]] double log_smooth_reach() const { return log_smooth_reach_; }

    // The offset that the step gives.
    [[nodiscard]] Wide image(const Offsets& offsets);

    // For the first row of a critical point's orbit: OffsetTable::far_maps, or none if the step is
    // not of that kind.
    [[nodiscard]] std::vector<LinearMap> far_maps(const double* row, const int* exponents);

    // Whether an offset of z up to 2^log_z_reach, or of c up to 2^log_c_reach, can cross an edge at
    // which the step may jump.
    [[nodiscard]] bool has_jump_within(double log_z_reach, double log_c_reach) const;

    // If the step jumps at an edge within 2^log_reach: the offset of the reference's mirror image
    // in that edge. It is put a further 2^log_margin beyond it.
    [[nodiscard]] std::optional<Offsets> across_jump(double log_reach, double log_margin);

private:
    struct EdgeNearby {
        WideReal value;
        Offsets gradient;
    };

    void run(const Offsets& offsets);
    void find_linear_part();
    [[nodiscard]] double excess_error(const Offsets& offsets, double log_allowed);
    [[nodiscard]] double z_limit_from(double log_size);
    [[nodiscard]] double c_limit_from(double log_size);

    const OffsetProgram& program_;
    double log_error_;
    TableEvaluator<WideReal> probe_;
    std::vector<WideReal> results_;
    std::vector<EdgeNearby> edges_;
    LinearSteps linear_;
    double log_smooth_reach_ = 0;
};

template <typename Image>
void LinearSteps::set_maps(FormulaTraits traits, Image image) {
    std::size_t place = 0;
    for (Wide Offsets::*const part : {&Offsets::z, &Offsets::prev, &Offsets::c}) {
        if ((part == &Offsets::prev && !traits.needs_prev) ||
            (part == &Offsets::c && !traits.c_varies))
            continue;
        const Offsets right = image(part, Complex<double>{1, 0});
        const Offsets up = image(part, Complex<double>{0, 1});
        maps.at(place) = linear_map(right.z, up.z);
        if (traits.needs_prev)
            maps.at(place + maps_a_skip(traits) / 2) = linear_map(right.prev, up.prev);
        ++place;
    }
}

}  // namespace juliascope
