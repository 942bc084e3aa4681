// The base colouring: from a sample's count to a colour of the palette. This one text is compiled
// as C++, as CUDA and as GLSL, so it has no references and no methods, and casts look like int(x).
//
// A palette is a loop, and a *phase* is a place on that loop. A table (tables.h) takes a count to
// its phase. Phases are integers, so that the window and an export pick the same palette entry even
// at a hard edge between two colours.
#ifdef __cplusplus
#pragma once

#include "render/colour/three_languages.h"

namespace juliascope::shading {
#endif

// NOLINTBEGIN(modernize-use-auto, modernize-avoid-c-style-cast): GLSL has neither auto nor C++'s.

const int palette_entries = 2048;  // One more entry, after these, holds the interior's colour.

// The base colouring's settings, as numbers. Phases are in 65536ths of a turn of the palette.
struct BaseParams {
    uint max_iter;
    uint origin_count;  // Colours start at this count and fraction; see colour_origin.h.
    int origin_fraction;
    int fraction_mask;     // 0 drops the fraction, which gives one band of colour for each count.
    int first_phase;       // The setting `offset`.
    int origin_phase;      // How far the palette has turned at the origin.
    bool between_entries;  // Blend neighbouring entries, whose steps would show in a 16-bit file.
    bool by_distance;      // The phase comes from steepness(), and not from the count.
    float relief;
    float relief_height;  // The height of a 65536th of a count in the relief, in pixels.
};

struct SmoothCount {
    uint count;
    int fraction;  // In 65536ths.
};

// In sRGB, from 0 to 1, and not rounded.
struct Colour {
    float r;
    float g;
    float b;
};

// A number for each side of a pixel or of a rectangle.
struct PerSide {
    int left;
    int right;
    int up;
    int down;
};

// The phase at the start of a bin of counts (count_bins.h), and how much it rises across the bin.
struct PhaseStep {
    uint from;
    uint rise;
};

// C++ and CUDA define these two at the end of this file, and GLSL in colour.frag.
JULIASCOPE_HD PhaseStep phase_step(Tables tables, int bin);
JULIASCOPE_HD Colour palette_colour(Tables tables, int entry);

// Interpolates in the table of phases. A whole turn of the result is 2³², so an overflow simply
// goes on around the palette.
JULIASCOPE_HD uint phase_of(Tables tables, SmoothCount value) {
    // This is bin_shift() with no loop: a float's exponent is the place of its highest bit.
    int shift = max((floatBitsToInt(float(int(value.count >> 8))) >> 23) - 126, 0);
    PhaseStep bin = phase_step(tables, (shift << 7) + int(value.count >> shift));
    // The count's low `shift` bits, and then the fraction, tell how far into the bin it lies.
    uint within = value.count << 1 << (31 - shift) | uint(value.fraction) << 16 >> shift;
    return (bin.from << 16) + bin.rise * (within >> 16);
}

// max(here − origin, 0).
JULIASCOPE_HD SmoothCount past_origin(BaseParams base, SmoothCount here) {
    int fraction = (here.fraction & base.fraction_mask) - base.origin_fraction;
    uint origin = base.origin_count + (uint(fraction) >> 31);  // The fraction may borrow a count.
    SmoothCount value;
    value.count = max(here.count, origin) - origin;
    value.fraction = here.count < origin ? 0 : fraction & 0xffff;
    return value;
}

// For an orbit that converged. Its basin picks one colour of the palette, which is brightened so
// that shading shows on it. The count then darkens that colour towards the basin's edge.
JULIASCOPE_HD Colour basin_colour(BaseParams base, Tables tables, int basin, SmoothCount value) {
    Colour colour = palette_colour(tables, ((basin + base.first_phase) & 0xffff) >> 5);
    float peak = colour.r > colour.g ? colour.r : colour.g;
    peak = peak > colour.b ? peak : colour.b;
    int phase = int(phase_of(tables, value) >> 16) - base.first_phase;
    float lightness = float(abs(((2 * phase) & 0xffff) - 0x8000)) * (1.0F / 32768.0F);
    float gain = (0.12F + 0.88F * lightness) * (0.7F + 0.3F * peak) / (peak + 0.03F);
    colour.r = (colour.r + 0.03F) * gain;
    colour.g = (colour.g + 0.03F) * gain;
    colour.b = (colour.b + 0.03F) * gain;
    return colour;
}

JULIASCOPE_HD Colour blended(Colour from, Colour to, float share) {
    from.r += share * (to.r - from.r);
    from.g += share * (to.g - from.g);
    from.b += share * (to.b - from.b);
    return from;
}

// The colour of a palette's entry. `phase` has the place within it, and a whole turn is 2³².
JULIASCOPE_HD Colour entry_colour(BaseParams base, Tables tables, int entry, uint phase) {
    Colour colour = palette_colour(tables, entry);
    if (!base.between_entries || entry == palette_entries) return colour;
    return blended(colour, palette_colour(tables, (entry + 1) % palette_entries),
                   float(phase << 11 >> 16) * (1.0F / 65536.0F));
}

// The palette's colour `shift` 65536ths of a turn from its start.
JULIASCOPE_HD Colour shifted_colour(BaseParams base, Tables tables, int shift) {
    return entry_colour(base, tables, (shift & 0xffff) >> 5, uint(shift) << 16);
}

// Looks `value` up in the table of phases, adds the `shift` from the layers of stack.h, and takes
// the palette's colour there. `basin` is 0 unless the orbit converged.
JULIASCOPE_HD Colour colour_of_value(BaseParams base, Tables tables, SmoothCount here, int basin,
                                     int shift, SmoothCount value) {
    if (basin != 0) return basin_colour(base, tables, basin + shift / 4, value);
    // All bits are set if the orbit did not escape. A branch would prevent vectorisation.
    int inside = -int(here.count >= base.max_iter);
    uint phase = phase_of(tables, value) + (uint(base.origin_phase + shift) << 16);
    return entry_colour(base, tables, max(int(phase >> 21), inside & palette_entries), phase);
}

// The base colour of a sample, for the colourings that do not read its neighbours.
JULIASCOPE_HD Colour plain_colour(BaseParams base, Tables tables, SmoothCount here, int basin,
                                  int shift) {
    return colour_of_value(base, tables, here, basin, shift, past_origin(base, here));
}

// The rest of this file takes the counts as the heights of a landscape, for `--relief` and
// `--colouring distance`. A *rise* is how much higher a neighbour is, in 65536ths of a count, and
// at most four counts.
JULIASCOPE_HD int rise(SmoothCount here, SmoothCount neighbour) {
    uint held = min(max(neighbour.count, max(here.count, 8U) - 8U), here.count + 8U);
    int counts = int(held - here.count);
    return min(max(counts * 65536 + neighbour.fraction - here.fraction, -262143), 262143);
}

// `steps` is 0 on a side where the picture ends. There the ground goes straight on from the
// opposite side.
JULIASCOPE_HD PerSide extended_at_edges(PerSide rises, PerSide steps) {
    PerSide extended;
    extended.left = steps.left == 0 ? -rises.right : rises.left;
    extended.right = steps.right == 0 ? -rises.left : rises.right;
    extended.up = steps.up == 0 ? -rises.down : rises.up;
    extended.down = steps.down == 0 ? -rises.up : rises.down;
    return extended;
}

// The square of g, the length of the counts' gradient in 8192ths of a count per pixel. A count is
// a logarithm of the distance to the set, so the set lies about 8192 / (g × ln 2) pixels away.
JULIASCOPE_HD int steepness(PerSide rises) {
    int across = max(abs(rises.left), abs(rises.right)) >> 3;
    int along = max(abs(rises.up), abs(rises.down)) >> 3;
    return across * across + along * along;
}

// How squarely the ground faces a lamp at the top left: from -1, in shadow, to 1.
JULIASCOPE_HD float relief_light(BaseParams base, PerSide rises) {
    float x = base.relief_height * float(rises.right - rises.left);
    float y = base.relief_height * float(rises.down - rises.up);
    return base.relief * (x + y) / sqrt(2.0F * (1.0F + x * x + y * y));
}

JULIASCOPE_HD float in_relief(float value, float light) {
    return value + light * (light > 0.0F ? 0.35F * (1.0F - value) : 0.75F * value);
}

// The base colour of a sample, for the colourings that read its neighbours.
JULIASCOPE_HD Colour landscape_colour(BaseParams base, Tables tables, SmoothCount here, int basin,
                                      int shift, PerSide rises) {
    SmoothCount value = past_origin(base, here);
    value.count = base.by_distance ? uint(steepness(rises)) : value.count;
    value.fraction = base.by_distance ? 0 : value.fraction;
    Colour colour = colour_of_value(base, tables, here, basin, shift, value);
    float light = here.count < base.max_iter ? relief_light(base, rises) : 0.0F;
    colour.r = in_relief(colour.r, light);
    colour.g = in_relief(colour.g, light);
    colour.b = in_relief(colour.b, light);
    return colour;
}

// NOLINTEND(modernize-use-auto, modernize-avoid-c-style-cast)

#ifdef __cplusplus
JULIASCOPE_HD PhaseStep phase_step(Tables tables, int bin) {
    const std::uint64_t word = tables.phases[bin];
    return {static_cast<uint>(word), static_cast<uint>(word >> 32)};
}

JULIASCOPE_HD Colour palette_colour(Tables tables, int entry) {
    const std::uint64_t word = tables.palette[entry];
    const auto part = [&](int number) {
        const int bits = static_cast<int>(word >> number * palette_bits) & palette_white;
        return static_cast<float>(bits) * (1.0F / palette_white);
    };
    return {part(0), part(1), part(2)};
}

}  // namespace juliascope::shading
#endif
