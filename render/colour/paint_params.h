// All that a device needs to know to paint a rectangle of pixels, in one plain value: where their
// samples lie, how to colour them, and where the colours go. It is to painting what Frame is to
// counting.
#pragma once

#include <cstddef>

#include "render/colour/encoding.h"
#include "render/colour/stack.h"
#include "render/core/frame.h"

namespace juliascope {

// A sample's light, and how much of the sample it covers. It has been multiplied by that.
struct Shade {
    shading::Light light;
    float opacity;

    JULIASCOPE_HD Shade operator+(Shade more) const {
        return {light + more.light, opacity + more.opacity};
    }
};

struct PaintParams {
    shading::Look look;
    shading::Stack stack;
    shading::Tables tables;
    bool with_slopes;
    bool stacked;  // If not, the base colouring is all, and is opaque in 8 bits.
    bool dithers;
    float outside_opacity;
    float inside_opacity;

    Pixels in;
    int side;        // A pixel has side × side samples.
    int first;       // The index of the rectangle's top left sample...
    int rightwards;  // ...and the steps from there to the next. Both are negative
    int downwards;   // for samples that were computed for the opposite rectangle.

    int width;  // In pixels.
    int height;
    shading::Sides beyond;  // How many more pixels the picture has on each side.

    std::uint8_t* out;
    std::size_t out_pitch;  // Bytes from one row to the next...
    int out_step;           // ...and from one pixel to the next: 3 or 4, or twice that.

    // From a sample to the same sample of each neighbouring pixel; 0 where there is none.
    [[nodiscard]] JULIASCOPE_HD shading::Sides steps_at(int column, int row) const {
        return {column + beyond.left > 0 ? -side * rightwards : 0,
                column + 1 < width + beyond.right ? side * rightwards : 0,
                row + beyond.up > 0 ? -side * downwards : 0,
                row + 1 < height + beyond.down ? side * downwards : 0};
    }

    [[nodiscard]] JULIASCOPE_HD int index(int column, int row) const {
        return first + side * (column * rightwards + row * downwards);
    }

    [[nodiscard]] JULIASCOPE_HD shading::Sample sample(std::ptrdiff_t at) const {
        return {static_cast<int>(in.counts[at]), in.fractions != nullptr ? in.fractions[at] : 0};
    }

    [[nodiscard]] JULIASCOPE_HD bool is_inside(std::ptrdiff_t at) const {
        return static_cast<int>(in.counts[at]) >= look.max_iter;
    }

    // The base colouring.
    [[nodiscard]] JULIASCOPE_HD shading::Colour colour(std::ptrdiff_t at, shading::Sides steps,
                                                       int shift) const {
        const shading::Sample here = sample(at);
        const int basin = in.basins != nullptr ? in.basins[at] : 0;
        if (!with_slopes) return plain_colour(look, tables, here, basin, shift);
        const shading::Sides rises{
            rise(here, sample(at + steps.left)), rise(here, sample(at + steps.right)),
            rise(here, sample(at + steps.up)), rise(here, sample(at + steps.down))};
        return sloped_colour(look, tables, here, basin, shift, slopes_of(rises, steps));
    }

    [[nodiscard]] JULIASCOPE_HD bool glows() const { return stack.glow_phase > 0; }
    [[nodiscard]] JULIASCOPE_HD bool is_textured() const { return stack.texture_phase > 0; }
    [[nodiscard]] JULIASCOPE_HD bool is_filled() const { return stack.filled; }

    // The whole stack, for one sample.
    [[nodiscard]] JULIASCOPE_HD Shade shade(std::ptrdiff_t at, shading::Sides steps) const {
        // All are asked for at once, so that a GPU waits for its memory only once.
        const bool inside = is_inside(at);
        const float pattern = in.patterns != nullptr ? in.patterns[at] : 0;
        const float distance = in.distances != nullptr ? in.distances[at] : 0;
        const std::uint32_t normal = in.normals != nullptr ? in.normals[at] : 0;

        int shift = 0;
        if (inside && is_filled()) shift = inside_shift(stack, pattern, in.inner_basins[at]);
        if (!inside && glows()) shift = glow_shift(stack, distance);
        if (!inside) shift += texture_shift(stack, pattern);
        shading::Light light = light_of(colour(at, steps, shift));
        if (inside)
            return covered(is_filled() ? ringed(stack, light, pattern) : light, inside_opacity, 0);

        light = textured(stack, light, pattern);
        if (in.normals != nullptr)
            light = lit(stack, light, normal, static_cast<float>(rightwards));
        return covered(light, outside_opacity,
                       stack.outline_width > 0 ? outline_cover(stack, distance) : 0);
    }

    // The outline is opaque even where all else is not.
    [[nodiscard]] JULIASCOPE_HD Shade covered(shading::Light light, float opacity,
                                              float cover) const {
        const float share = (1 - cover) * opacity;
        return {combined(light, share, stack.outline, cover), share + cover};
    }

    [[nodiscard]] JULIASCOPE_HD float sample_share() const {
        return 1 / static_cast<float>(side * side);
    }

    [[nodiscard]] JULIASCOPE_HD float rounding(int column, int row) const {
        return rounding_at(column + beyond.left, row + beyond.up, dithers);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint8_t* place(int column, int row) const {
        return out + row * out_pitch + static_cast<std::size_t>(column) * out_step;
    }

    JULIASCOPE_HD void store(int column, int row, std::uint32_t encoded) const {
        std::uint8_t* bytes = place(column, row);
        if (out_step == 4) {
            *reinterpret_cast<std::uint32_t*>(bytes) = encoded;
            return;
        }
        for (int i = 0; i < 3; ++i) bytes[i] = static_cast<std::uint8_t>(encoded >> 8 * i);
    }

    // Files hold a colour as it would be if it were opaque.
    JULIASCOPE_HD static shading::Colour colour_of(Shade sum) {
        return mean_of(sum.light, 1 / greater(sum.opacity, 1e-9F));
    }

    JULIASCOPE_HD void store(int column, int row, Shade sum) const {
        const shading::Colour mean = colour_of(sum);
        const float opacity = sum.opacity * sample_share();
        if (out_step <= 4) return store(column, row, encode(mean, rounding(column, row), opacity));
        auto* parts = reinterpret_cast<std::uint16_t*>(place(column, row));
        parts[0] = in_16_bits(mean.r);
        parts[1] = in_16_bits(mean.g);
        parts[2] = in_16_bits(mean.b);
        if (out_step == 8) parts[3] = in_16_bits(opacity);
    }

    // These two are the definition of a pixel's colour. Faster code must add up in their order, to
    // round alike.
    JULIASCOPE_HD void paint_stack(int column, int row) const {
        const shading::Sides steps = steps_at(column, row);
        const int corner = index(column, row);
        Shade sum{};
        JULIASCOPE_KEEP_LOOP
        for (int x = 0; x < side; ++x) {
            Shade part{};
            JULIASCOPE_KEEP_LOOP
            for (int y = 0; y < side; ++y)
                part = part + shade(corner + x * rightwards + y * downwards, steps);
            sum = sum + part;
        }
        store(column, row, sum);
    }

    JULIASCOPE_HD void paint_base(int column, int row) const {
        const shading::Sides steps = steps_at(column, row);
        const int corner = index(column, row);
        // One sample's light is its own mean, so it is spared the way there and back.
        if (side == 1)
            return store(column, row, encode(colour(corner, steps, 0), rounding(column, row)));

        shading::Light sum{};
        for (int x = 0; x < side; ++x) {
            shading::Light part{};
            for (int y = 0; y < side; ++y)
                part = part + light_of(colour(corner + x * rightwards + y * downwards, steps, 0));
            sum = sum + part;
        }
        store(column, row, encode(mean_of(sum, sample_share()), rounding(column, row)));
    }
};

}  // namespace juliascope
