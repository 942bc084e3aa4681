// From counts to colours. shaders/colour.frag does the same sums on the same tables, and all of
// them are in integers, so the window and an export agree even at a palette's hard edges.
//
// A count first becomes a phase: how far around the palette's loop it lies, in 65536ths of a turn.
// The phase table has an entry for each of the first 256 counts, and from there 128 entries for
// each doubling. The phase is interpolated between two entries.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "render/core/scene.h"

namespace juliascope {

constexpr std::size_t palette_entries = 2048;

struct alignas(4) TableColour {
    Rgb rgb;
    std::uint8_t alpha = 255;
};

struct ColourTables {
    explicit ColourTables(const Colouring& colouring);

    std::vector<std::uint32_t> phases;
    std::vector<TableColour> colours;  // The palette's entries, and then the colour of the inside.
};

struct ColourLookup {
    std::span<const std::uint32_t> phases;
    std::span<const TableColour> colours;
    std::uint32_t max_iter;

    [[nodiscard]] std::uint32_t phase(std::uint32_t count, std::uint32_t fraction) const {
        std::uint32_t entry = count;
        std::uint32_t between = fraction;
        if (count >= 256) [[unlikely]] {
            const auto shift = static_cast<std::uint32_t>(std::bit_width(count)) - 8;
            entry = (shift << 7) + (count >> shift);
            between = static_cast<std::uint16_t>((std::uint64_t{count} << 16 | fraction) >> shift);
        }
        const std::uint64_t rise = phases[entry + 1] - phases[entry];
        return phases[entry] + static_cast<std::uint32_t>(rise * between >> 16);
    }

    [[nodiscard]] TableColour colour(std::uint32_t count, std::uint32_t fraction) const {
        return colours[count >= max_iter ? palette_entries
                                         : (phase(count, fraction) & 0xffff) >> 5];
    }
};

}  // namespace juliascope
