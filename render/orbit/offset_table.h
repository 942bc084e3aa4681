// What a pixel of a typed formula's deep picture reads: the reference orbits as a table with a row
// for each step, and the skips between rows. docs/deep-formulas.md has the method.
#pragma once

#include "render/orbit/direct_loop.h"
#include "render/orbit/wide_real.h"

namespace juliascope {

// The inputs of the graphs of offset_program.h. From `tangents` on come two tangents of six numbers
// each: the derivatives of z, prev and c.
namespace offset_input {
constexpr int z = 0;  // These three are offsets, and complex.
constexpr int prev = 2;
constexpr int c = 4;
constexpr int row = 6;
constexpr int last_step = 7;  // The last step's squared length.
constexpr int tangents = 8;
}  // namespace offset_input

// Their outputs. From `next` on come the inputs for the next step.
namespace offset_output {
constexpr int z = 0;  // The pixel's own new z.
constexpr int size = 2;
constexpr int gap = 3;  // See DirectOrbit.
constexpr int signal = 4;
constexpr int next = 5;
}  // namespace offset_output

// The values of offset_output::signal. With 0, the next step can follow at once.
constexpr double signal_to_look = 1;   // The orbit may have ended, or be able to skip.
constexpr double signal_too_wide = 2;  // The step left double's range, and has to be taken again.

// A pixel's offsets from the reference, or their derivatives in one direction.
struct Offsets {
    Wide z;
    Wide prev;
    Wide c;
};

// A real 2×2 matrix, as the images of 1 and of i in units of 2^exponent.
struct LinearMap {
    Complex<double> right{};
    Complex<double> up{};
    int exponent = Wide::exponent_of_zero;

    [[nodiscard]] JULIASCOPE_HD Wide operator()(Wide z) const {
        return widened({std::fma(right.re, z.digits.re, up.re * z.digits.im),
                        std::fma(right.im, z.digits.re, up.im * z.digits.im)},
                       exponent + z.exponent);
    }
};

// Many steps at once, for offsets so small that the steps are linear (bilinear approximation).
struct OffsetSkip {
    std::uint32_t length;
    int z_limit;  // The exponents of the offsets of z and prev must be below this...
    int c_limit;  // ...and that of c below this.
    // log₂ of the least factor by which an offset has been stretched at any point within the skip.
    float least_gain;
};

// A skip has a LinearMap from each of z, prev and c that the formula uses, to z. Then it has the
// same again to prev, if that is used.
JULIASCOPE_HD std::uint32_t maps_a_skip(FormulaTraits traits) {
    return traits.needs_prev ? (traits.c_varies ? 6 : 4) : (traits.c_varies ? 2 : 1);
}

// The offsets must be in the form that widened() gives.
JULIASCOPE_HD void skip_offsets(Offsets& offsets, const LinearMap* maps, FormulaTraits traits) {
    const auto image = [&](const LinearMap* from) {
        Wide total = from[0](offsets.z);
        if (traits.needs_prev) total = sum(total, from[1](offsets.prev));
        if (traits.c_varies) total = sum(total, from[traits.needs_prev ? 2 : 1](offsets.c));
        return total;
    };
    const Wide z = image(maps);
    if (traits.needs_prev) offsets.prev = image(maps + maps_a_skip(traits) / 2);
    offsets.z = z;
}

// A start and the steps after it as one skip, from a pixel's point to its offsets.
struct OpeningSkip {
    LinearMap to_z;
    LinearMap to_prev;
    LinearMap to_c;
    int limit = Wide::exponent_of_zero;  // The point's exponent must be below this.
    std::uint32_t row = 0;
    std::uint32_t count = 0;
    double size = 0;  // A test pixel's size at its last single step; see DirectEnd.
};

// A value of the table is its digits × 2^exponent. That exponent is 0 unless the value is outside
// double's range, so a step in double reads only the digits.
struct OffsetTable {
    const double* headings;
    const int* heading_exponents;
    const double* rows;
    const int* row_exponents;
    std::uint32_t columns;

    // The skips from a row are those from skips_end[row - 1] up to skips_end[row], shortest first.
    const std::uint32_t* skips_end;
    const OffsetSkip* skips;
    const LinearMap* maps;
    const OpeningSkip* openings;  // For each start.

    // Far out, a step such as Newton's only shrinks z by a constant factor. An orbit that a pole
    // has thrown there is in `far_row`, and far_maps[n] takes it 2ⁿ steps on. `far_row` is 0 for a
    // formula that does not act like this.
    static constexpr int far_map_count = 26;
    static constexpr int far_exponent = 64;
    std::uint32_t far_row;
    const LinearMap* far_maps;
};

}  // namespace juliascope
