// All that a device needs to know to paint a rectangle of pixels, in one plain value: where their
// samples lie, how to colour them, and where the colours go. It is to painting what Frame is to
// counting.
#pragma once

#include <cstddef>

#include "render/colour/light.h"

namespace juliascope {

struct PaintFrame {
    shading::Look look;
    shading::Tables tables;
    bool with_slopes;

    const std::uint32_t* counts;
    const std::uint16_t* fractions;  // Null if the colouring does not need them.
    const std::uint16_t* basins;     // Null unless orbits end by converging.
    int side;                        // A pixel has side × side samples.
    int first;                       // The index of the rectangle's top left sample...
    int rightwards;                  // ...and the steps from there to the next. Both are negative
    int downwards;                   // for samples that were computed for the opposite rectangle.

    int width;  // In pixels.
    int height;
    shading::Sides beyond;  // How many more pixels the picture has on each side.

    std::uint8_t* out;
    std::size_t out_pitch;  // Bytes from one row to the next...
    int out_step;           // ...and from one pixel to the next: 3 or 4.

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
        return {static_cast<int>(counts[at]), fractions != nullptr ? fractions[at] : 0};
    }

    [[nodiscard]] JULIASCOPE_HD shading::Colour colour(std::ptrdiff_t at,
                                                       shading::Sides steps) const {
        const shading::Sample here = sample(at);
        const int basin = basins != nullptr ? basins[at] : 0;
        if (!with_slopes) return plain_colour(look, tables, here, basin);
        const shading::Sides rises{
            rise(here, sample(at + steps.left)), rise(here, sample(at + steps.right)),
            rise(here, sample(at + steps.up)), rise(here, sample(at + steps.down))};
        return sloped_colour(look, tables, here, basin, slopes_of(rises, steps));
    }

    [[nodiscard]] JULIASCOPE_HD float sample_share() const {
        return 1 / static_cast<float>(side * side);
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

    // The definition of a pixel's colour. Faster code must add up in this order, to round alike.
    JULIASCOPE_HD void paint(int column, int row) const {
        const shading::Sides steps = steps_at(column, row);
        const int corner = index(column, row);
        // One sample's light is its own mean, so it is spared the way there and back.
        if (side == 1) return store(column, row, encode(colour(corner, steps)));
        Light sum;
        for (int x = 0; x < side; ++x) {
            Light of_column;
            for (int y = 0; y < side; ++y)
                of_column.add(light_of(colour(corner + x * rightwards + y * downwards, steps)));
            sum.add(of_column);
        }
        store(column, row, encode(mean_of(sum, sample_share())));
    }
};

}  // namespace juliascope
