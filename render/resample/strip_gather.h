// Reads the samples of a picture from a zoom's strip, in place of iterating them. The strip is an
// exponential map: a column is an angle about the centre, and each row lies a steady factor nearer
// to the centre than the one before. See render/strip/strip_layout.h.
#pragma once

#include "render/colour/encoding.h"
#include "render/core/escape.h"
#include "render/core/pixels.h"
#include "render/core/portable_maths.h"

namespace juliascope {

// Level n has every 2ⁿth column and row. Higher levels serve near the centre, where level 0 has far
// more samples than there are pixels.
constexpr int strip_levels = 3;

// Some rows of one level. The first row of the next band is repeated at the end.
struct StripBand {
    Pixels in;
    std::uint32_t max_iter;
    float distance_factor;  // Takes its distances to the picture's spans.
};

struct StripLevel {
    int first_band;  // In the table of bands.
    int bands;
    float row_at_one_pixel;  // From its first band's top, the row that is 1 pixel from the centre.
};

// atan2(y, x) within 2e-6, with the same bits on every device.
JULIASCOPE_HD float portable_angle(float y, float x) {
    const float across = std::abs(x);
    const float up = std::abs(y);
    const float t = lesser(across, up) / (greater(across, up) + 1e-20F);
    const float s = t * t;
    float angle = std::fma(-0.01172120F, s, 0.05265332F);
    angle = std::fma(std::fma(angle, s, -0.11643287F), s, 0.19354346F);
    angle = t * std::fma(std::fma(angle, s, -0.33262347F), s, 0.99997726F);
    angle = up > across ? 1.57079633F - angle : angle;
    angle = x < 0 ? 3.14159265F - angle : angle;
    return y < 0 ? -angle : angle;
}

struct StripGather {
    static constexpr float least_radius = 0.125F;  // In pixels. A nearer sample is read from there.

    int width;  // In samples.
    int height;
    int first_row;  // Of the picture, for the first row of `out`.

    // Places are in pixels from the centre, and y points up. Samples come in squares of side².
    int side;
    Complex<float> first;  // The top left sample.
    float square_pitch;
    float sample_pitch;

    Complex<float> turn;         // Takes a direction in the picture to one in the strip...
    Complex<float> normal_turn;  // ...and a normal in the strip to one that the painter reads.
    int columns;                 // Of level 0.
    float columns_a_radian;
    int band_rows;
    float level_1_norm;               // Level 1 takes over at about this squared radius.
    StripLevel levels[strip_levels];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's.
    const StripBand* bands;

    // A colouring that compares neighbours would see the steps between the strip's samples.
    bool smooths_counts;
    bool smooths_distances;
    std::uint32_t max_iter;  // At least that of every band.
    Pixels out;

    // The four samples of a band around a place.
    struct Cell {
        int band;  // In the table of bands.
        int top_left;
        int top_right;
        int down;  // From either to the one below it.
        float across;
        float along;

        [[nodiscard]] JULIASCOPE_HD int nearest() const {
            return (across < 0.5F ? top_left : top_right) + (along < 0.5F ? 0 : down);
        }

        // The mean of value(index), weighted by nearness, with the least and the most of the four.
        struct Mixed {
            float mean;
            float least;
            float most;
        };
        template <typename Value>
        [[nodiscard]] JULIASCOPE_HD Mixed mixed(Value value) const {
            const float a = value(top_left);
            const float b = value(top_right);
            const float c = value(top_left + down);
            const float d = value(top_right + down);
            const float upper = std::fma(across, b - a, a);
            return {std::fma(along, std::fma(across, d - c, c) - upper, upper),
                    lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d))};
        }
    };

    JULIASCOPE_HD void operator()(int column, int row) const {
        copy(cell_at(column, row), row * width + column);
    }

    // It has no branch and no integer division, so that a CPU can do it on vectors.
    [[nodiscard]] JULIASCOPE_HD Cell cell_at(int column, int row) const {
        const Complex<float> place{first.re + along_axis(column),
                                   first.im - along_axis(first_row + row)};
        const float size = greater(norm(place), least_radius * least_radius);
        // The edge between two levels is dithered, or the change of grain would show as a circle.
        const float dithered = size * (0.5F + rounding_at(column, first_row + row, true));
        const int level = (dithered < level_1_norm ? 1 : 0) + (4 * dithered < level_1_norm ? 1 : 0);
        const auto of_level = [&](auto StripLevel::*member) {
            const auto first_two = level == 0 ? levels[0].*member : levels[1].*member;
            return level == 2 ? levels[2].*member : first_two;
        };
        const StripLevel own{of_level(&StripLevel::first_band), of_level(&StripLevel::bands),
                             of_level(&StripLevel::row_at_one_pixel)};
        const int own_columns = columns >> level;
        const float a_radian = columns_a_radian * two_to_the<float>(-level);

        const Complex<float> turned = product(place, turn);
        const float x =
            greater((portable_angle(turned.im, turned.re) + 3.14159265F) * a_radian, 0.0F);
        const float y = greater(
            std::fma(portable_log2(size), -0.34657359F * a_radian, own.row_at_one_pixel), 0.0F);
        const int left = lesser(static_cast<int>(x), own_columns - 1);
        const int top = lesser(static_cast<int>(y), own.bands * band_rows - 1);
        const int band = quotient(top, band_rows);
        const int row_start = (top - band * band_rows) * own_columns;
        return {own.first_band + band,
                row_start + left,
                row_start + (left + 1 == own_columns ? 0 : left + 1),
                own_columns,
                x - static_cast<float>(left),
                y - static_cast<float>(top)};
    }

    JULIASCOPE_HD void copy(Cell cell, int index) const {
        const StripBand& band = bands[cell.band];
        const Pixels& in = band.in;
        const int at = cell.nearest();
        const bool inside = in.counts[at] >= band.max_iter;
        out.counts[index] = inside ? max_iter : in.counts[at];
        copy_value(out.fractions, index, in.fractions, at);
        copy_value(out.basins, index, in.basins, at);
        copy_value(out.patterns, index, in.patterns, at);
        copy_value(out.inner_basins, index, in.inner_basins, at);
        copy_value(out.reductions, index, in.reductions, at);
        copy_value(out.more_reductions, index, in.more_reductions, at);
        if (out.normals != nullptr) out.normals[index] = turned_normal(in.normals[at]);
        if (out.distances != nullptr) out.distances[index] = distance(band, cell);
        if (smooths_counts && !inside) smooth_count(band, cell, index);
    }

private:
    // number / divisor by way of float, which is exact for numbers below a million.
    JULIASCOPE_HD static int quotient(int number, int divisor) {
        return static_cast<int>((static_cast<float>(number) + 0.5F) *
                                (1 / static_cast<float>(divisor)));
    }

    [[nodiscard]] JULIASCOPE_HD float along_axis(int sample) const {
        const int square = quotient(sample, side);
        return std::fma(static_cast<float>(square), square_pitch,
                        static_cast<float>(sample - square * side) * sample_pitch);
    }

    // A band that was computed in another precision may lack a channel, which is then 0.
    template <typename Value>
    JULIASCOPE_HD static void copy_value(Value* to, int index, const Value* from, int at) {
        if (to != nullptr) to[index] = from != nullptr ? from[at] : Value{};
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t turned_normal(std::uint32_t packed) const {
        const auto unpacked = [](std::uint32_t bits) {
            return static_cast<float>(static_cast<int>(bits) - 32768);
        };
        const auto repacked = [](float part) {
            return static_cast<std::uint32_t>(static_cast<int>(part) + 32768);
        };
        const Complex<float> normal =
            product(Complex<float>{unpacked(packed & 0xffff), unpacked(packed >> 16)}, normal_turn);
        return repacked(normal.re) | repacked(normal.im) << 16;
    }

    // Values are mixed only where they are alike, so that the set's edge stays sharp.
    [[nodiscard]] JULIASCOPE_HD float distance(const StripBand& band, Cell cell) const {
        const float* distances = band.in.distances;
        if (!smooths_distances) return distances[cell.nearest()] * band.distance_factor;
        const auto four = cell.mixed([distances](int at) { return distances[at]; });
        return (four.most < 3 * four.least ? four.mean : distances[cell.nearest()]) *
               band.distance_factor;
    }

    JULIASCOPE_HD void smooth_count(const StripBand& band, Cell cell, int index) const {
        constexpr float most_spread = 4 * 65536;
        const Pixels& in = band.in;
        const int nearest = cell.nearest();
        const shading::SmoothCount here{in.counts[nearest], in.fractions[nearest]};
        const auto four = cell.mixed([&](int at) {
            const bool alike = in.counts[at] < band.max_iter &&
                               (in.basins == nullptr || in.basins[at] == in.basins[nearest]);
            return alike ? static_cast<float>(rise(here, {in.counts[at], in.fractions[at]}))
                         : most_spread;
        });
        if (four.most - four.least >= most_spread - 1) return;
        const int sum = here.fraction + static_cast<int>(four.mean);
        out.counts[index] = here.count + static_cast<std::uint32_t>(sum >> 16);
        out.fractions[index] = static_cast<std::uint16_t>(sum & 0xffff);
    }
};

}  // namespace juliascope
