// All that a device needs to know to paint a rectangle of pixels, in one plain value: where their
// samples lie, how to colour them, and where the colours go. It is the paint kernel's argument.
#pragma once

#include <cstddef>

#include "render/colour/encoding.h"
#include "render/colour/stack.h"
#include "render/core/frame.h"

namespace juliascope {

struct PaintParams {
    shading::BaseParams base;  // Of the first layer.
    shading::Tables tables;
    bool reads_neighbours;  // Whether a layer reads their counts.
    bool stacked;  // If false, paint_base() will do: one plain layer, no transparency, and 8 bits.
    bool dithers;

    Pixels in;
    const float* shades;      // A plane of samples for each shade; see render/shade/shades.h.
    std::size_t shade_pitch;  // From one plane to the next.
    int side;                 // A pixel has side × side samples.
    int first;                // The index in `in` of the rectangle's top left sample...
    int rightwards;  // ...and the steps from there to the next sample. Both are negative in the
    int downwards;   // second half of a mirrored picture, which reads the first half backwards.

    int width;  // In pixels.
    int height;
    shading::PerSide beyond;  // How many more pixels the picture has on each side.

    std::uint8_t* out;
    std::size_t out_pitch;  // Bytes from one row to the next...
    int out_step;           // ...and from one pixel to the next: the colour channel's bytes.

    // The steps in `in` from a sample to the same sample of each neighbouring pixel. A step is 0
    // where the picture ends.
    [[nodiscard]] JULIASCOPE_HD shading::PerSide steps_at(int column, int row) const {
        return {column + beyond.left > 0 ? -side * rightwards : 0,
                column + 1 < width + beyond.right ? side * rightwards : 0,
                row + beyond.up > 0 ? -side * downwards : 0,
                row + 1 < height + beyond.down ? side * downwards : 0};
    }

    [[nodiscard]] JULIASCOPE_HD int index(int column, int row) const {
        return first + side * (column * rightwards + row * downwards);
    }

    [[nodiscard]] JULIASCOPE_HD shading::SmoothCount count(std::ptrdiff_t at) const {
        return {in.counts[at], in.fractions != nullptr ? in.fractions[at] : 0};
    }

    [[nodiscard]] JULIASCOPE_HD shading::PerSide rises(std::ptrdiff_t at,
                                                       shading::PerSide steps) const {
        const shading::SmoothCount here = count(at);
        return shading::extended_at_edges(
            {rise(here, count(at + steps.left)), rise(here, count(at + steps.right)),
             rise(here, count(at + steps.up)), rise(here, count(at + steps.down))},
            steps);
    }

    [[nodiscard]] JULIASCOPE_HD float tilt(const shading::StackSettings& settings,
                                           std::ptrdiff_t at, shading::PerSide steps) const {
        const auto beside = [&](int step) {
            const float distance = in.distances[at + step];
            return step != 0 ? distance : -1;
        };
        const float here = in.distances[at];
        return tilt_of(settings,
                       shading::distance_change(here, beside(steps.left), beside(steps.right)),
                       shading::distance_change(here, beside(steps.up), beside(steps.down)));
    }

    [[nodiscard]] JULIASCOPE_HD const float* shade_plane(int shade) const {
        return shades + static_cast<std::size_t>(shade) * shade_pitch;
    }

    [[nodiscard]] JULIASCOPE_HD shading::Colour base_colour(std::ptrdiff_t at,
                                                            shading::PerSide steps,
                                                            int shift) const {
        const shading::SmoothCount here = count(at);
        const int basin = in.basins != nullptr ? in.basins[at] : 0;
        if (!reads_neighbours) return plain_colour(base, tables, here, basin, shift);
        return landscape_colour(base, tables, here, basin, shift, rises(at, steps));
    }

    // `read` takes a channel's pointer, which may be null, and gives one sample's value or 0.
    template <typename Read>
    [[nodiscard]] JULIASCOPE_HD shading::Traced traced(std::ptrdiff_t at, Read read) const {
        return {in.counts[at] >= base.max_iter, read(in.distances), read(in.normals),
                read(in.patterns), read(in.inner_basins)};
    }

    // shade_of(n) gives the value of the shade number n at this sample.
    template <typename ShadeOf>
    [[nodiscard]] JULIASCOPE_HD shading::LinearRgba stacked_colour(
        const shading::StackParams& stack, std::ptrdiff_t at, shading::PerSide steps,
        ShadeOf shade_of) const {
        // All channels are read before any is used, so that a GPU waits for its memory only once.
        const auto read = [at](const auto* channel) {
            return channel != nullptr ? channel[at] : 0;
        };
        const shading::Sample here{traced(at, read), count(at), read(in.basins),
                                   reads_neighbours ? rises(at, steps) : shading::PerSide{},
                                   stack.reads_slopes ? tilt(stack.settings, at, steps) : 0};
        shading::Mixture mixture = under_all_layers(stack.settings, here.traced.inside);
        // Unrolled, a GPU's instructions read a layer's numbers as they do constants.
        JULIASCOPE_UNROLL
        for (int i = 0; i < shading::StackParams::capacity; ++i) {
            if (i >= stack.count) break;
            const shading::LayerParams& layer = stack.layers[i];
            const float value = layer.shade >= 0 ? shade_of(layer.shade) : here.traced.pattern;
            mixture = with_layer(stack.settings, layer, tables, here, value, mixture);
        }
        return finished(stack.settings, mixture.colour);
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

    // The mean colour of a sum of samples. Files hold it not premultiplied by its opacity.
    JULIASCOPE_HD static shading::Colour colour_of(shading::LinearRgba sum) {
        return mean_of(sum.rgb, 1 / greater(sum.opacity, 1e-9F));
    }

    JULIASCOPE_HD void store(int column, int row, shading::LinearRgba sum) const {
        const float opacity = sum.opacity * sample_share();
        if (out_step == sizeof sum) {
            *reinterpret_cast<shading::LinearRgba*>(place(column, row)) = {
                scaled(sum.rgb, sample_share()), opacity};
            return;
        }
        const shading::Colour mean = colour_of(sum);
        if (out_step <= 4) return store(column, row, encode(mean, rounding(column, row), opacity));
        auto* parts = reinterpret_cast<std::uint16_t*>(place(column, row));
        parts[0] = in_16_bits(mean.r);
        parts[1] = in_16_bits(mean.g);
        parts[2] = in_16_bits(mean.b);
        if (out_step == 8) parts[3] = in_16_bits(opacity);
    }

    // paint_stack() and paint_base() define a pixel's colour. Faster code must add the samples in
    // the same order, down each column and then across, or it would round differently.
    JULIASCOPE_HD void paint_stack(const shading::StackParams& stack, int column, int row) const {
        paint_stack(stack, column, row, [&](int at) {
            return [this, at](int shade) { return shade_plane(shade)[at]; };
        });
    }

    // shades_at(index of a sample) gives the `shade_of` for stacked_colour().
    template <typename ShadesAt>
    JULIASCOPE_HD void paint_stack(const shading::StackParams& stack, int column, int row,
                                   ShadesAt shades_at) const {
        const shading::PerSide steps = steps_at(column, row);
        const int corner = index(column, row);
        shading::LinearRgba sum{};
        JULIASCOPE_KEEP_LOOP
        for (int x = 0; x < side; ++x) {
            shading::LinearRgba part{};
            JULIASCOPE_KEEP_LOOP
            for (int y = 0; y < side; ++y) {
                const int at = corner + x * rightwards + y * downwards;
                part = part + stacked_colour(stack, at, steps, shades_at(at));
            }
            sum = sum + part;
        }
        store(column, row, sum);
    }

    JULIASCOPE_HD void paint_base(int column, int row) const {
        const shading::PerSide steps = steps_at(column, row);
        const int corner = index(column, row);
        // A single sample needs no averaging, and so no conversion to linear RGB and back.
        if (side == 1)
            return store(column, row, encode(base_colour(corner, steps, 0), rounding(column, row)));

        shading::LinearRgb sum{};
        for (int x = 0; x < side; ++x) {
            shading::LinearRgb part{};
            for (int y = 0; y < side; ++y)
                part = part +
                       linear_of(base_colour(corner + x * rightwards + y * downwards, steps, 0));
            sum = sum + part;
        }
        store(column, row, encode(mean_of(sum, sample_share()), rounding(column, row)));
    }
};

}  // namespace juliascope
