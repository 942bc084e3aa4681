// From a sample's count to its colour. This one text is compiled as C++, as CUDA and as GLSL, so it
// has no references, no methods, and casts like int(x).
//
// A count first becomes a phase: how far around the palette's loop it lies. That is worked out in
// integers, so that the window and an export agree even at a palette's hard edges.
#ifdef __cplusplus
#pragma once

#include "render/colour/three_languages.h"

namespace juliascope::shading {
#endif

// NOLINTBEGIN(modernize-use-auto, modernize-avoid-c-style-cast): GLSL has neither auto nor C++'s.

const int palette_entries = 2048;  // The interior's colour follows them.

// A colouring's settings, as numbers. What sets its modes apart is mostly in the table of phases.
struct Look {
    int max_iter;
    int lead_in_count;  // Colours start after this many steps...
    int lead_in_fraction;
    int fraction_mask;     // 0 gives bands of one colour a count.
    int first_phase;       // The palette's offset, in 65536ths of a turn.
    int origin_phase;      // What colour_origin.h adds to that.
    int interior_entry;    // palette_entries, or 0 if the inside has a pattern.
    bool between_entries;  // For 16 bits, which would show the steps from one to the next.
    bool by_distance;
    float relief;
    float relief_height;  // Of a fraction's last bit, in pixels.
};

struct Sample {
    int count;
    int fraction;  // In 65536ths.
};

// In sRGB, from 0 to 1, and not rounded.
struct Colour {
    float r;
    float g;
    float b;
};

// A number for each of a pixel's four neighbours.
struct Sides {
    int left;
    int right;
    int up;
    int down;
};

// Across a bin of count_bins.h, in 65536ths of a turn.
struct PhaseStep {
    uint from;
    uint rise;
};

// Each language reads the tables in its own way.
JULIASCOPE_HD PhaseStep phase_step(Tables tables, int bin);
JULIASCOPE_HD Colour palette_colour(Tables tables, int entry);

// A whole turn is 2³², so overflow takes it around the loop.
JULIASCOPE_HD uint phase_of(Tables tables, Sample value) {
    // This is bin_shift() with no loop: a float's exponent is its number's highest bit.
    int shift = max((floatBitsToInt(float(value.count >> 8)) >> 23) - 126, 0);
    PhaseStep bin = phase_step(tables, (shift << 7) + (value.count >> shift));
    // The bits that the bin leaves out, and then the fraction, tell how far into it the value lies.
    uint within = uint(value.count) << 1 << (31 - shift) | uint(value.fraction) << 16 >> shift;
    return (bin.from << 16) + bin.rise * (within >> 16);
}

JULIASCOPE_HD Sample after_lead_in(Look look, Sample here) {
    int fraction = (here.fraction & look.fraction_mask) - look.lead_in_fraction;
    int count = here.count - look.lead_in_count + (fraction >> 16);
    Sample value;
    value.count = max(count, 0);
    value.fraction = count < 0 ? 0 : fraction & 0xffff;
    return value;
}

// A basin has one colour of the palette, made bright enough to be shaded. It is lightest where
// orbits converge at once, and darkens towards the basin's edge.
JULIASCOPE_HD Colour basin_colour(Look look, Tables tables, int basin, Sample value) {
    Colour colour = palette_colour(tables, ((basin + look.first_phase) & 0xffff) >> 5);
    float peak = colour.r > colour.g ? colour.r : colour.g;
    peak = peak > colour.b ? peak : colour.b;
    int phase = int(phase_of(tables, value) >> 16) - look.first_phase;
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

// `basin` is 0 unless the orbit converged. `shift` is what stack.h adds to the phase.
JULIASCOPE_HD Colour colour_of_value(Look look, Tables tables, Sample here, int basin, int shift,
                                     Sample value) {
    if (basin != 0) return basin_colour(look, tables, basin + shift / 4, value);
    // All bits are set if it did not escape. A branch would keep the loop from being vectorised.
    int inside = (look.max_iter - 1 - here.count) >> 31;
    uint outside = phase_of(tables, value) + (uint(look.origin_phase) << 16);
    uint phase = (outside & uint(~inside)) + (uint(shift) << 16);
    int entry = max(int(phase >> 21), inside & look.interior_entry);
    Colour colour = palette_colour(tables, entry);
    if (!look.between_entries || entry == palette_entries) return colour;
    return blended(colour, palette_colour(tables, (entry + 1) % palette_entries),
                   float(phase << 11 >> 16) * (1.0F / 65536.0F));
}

// For the colourings that do not look at a pixel's neighbours.
JULIASCOPE_HD Colour plain_colour(Look look, Tables tables, Sample here, int basin, int shift) {
    return colour_of_value(look, tables, here, basin, shift, after_lead_in(look, here));
}

// How much higher a neighbour is, in 65536ths of a count, and at most four counts.
JULIASCOPE_HD int rise(Sample here, Sample neighbour) {
    int counts = min(max(neighbour.count - here.count, -8), 8);
    return min(max(counts * 65536 + neighbour.fraction - here.fraction, -262143), 262143);
}

// `steps` is 0 on a side where the picture ends. The slope of the other side is carried on there.
JULIASCOPE_HD Sides slopes_of(Sides rises, Sides steps) {
    Sides slopes;
    slopes.left = steps.left == 0 ? -rises.right : rises.left;
    slopes.right = steps.right == 0 ? -rises.left : rises.right;
    slopes.up = steps.up == 0 ? -rises.down : rises.up;
    slopes.down = steps.down == 0 ? -rises.up : rises.down;
    return slopes;
}

// The square of the steeper side's slope, in 8192ths of a count a pixel. The set lies about
// 1 / (slope × ln 2) pixels away, since a count is a logarithm of the distance.
JULIASCOPE_HD int steepness(Sides slopes) {
    int across = max(abs(slopes.left), abs(slopes.right)) >> 3;
    int along = max(abs(slopes.up), abs(slopes.down)) >> 3;
    return across * across + along * along;
}

// The light from the top left, as if counts were heights: from -1, in shadow, to 1.
JULIASCOPE_HD float light_on(Look look, Sides slopes) {
    float x = look.relief_height * float(slopes.right - slopes.left);
    float y = look.relief_height * float(slopes.down - slopes.up);
    return look.relief * (x + y) / sqrt(2.0F * (1.0F + x * x + y * y));
}

JULIASCOPE_HD float lit(float value, float light) {
    return value + light * (light > 0.0F ? 0.35F * (1.0F - value) : 0.75F * value);
}

JULIASCOPE_HD Colour sloped_colour(Look look, Tables tables, Sample here, int basin, int shift,
                                   Sides slopes) {
    Sample value = after_lead_in(look, here);
    value.count = look.by_distance ? steepness(slopes) : value.count;
    value.fraction = look.by_distance ? 0 : value.fraction;
    Colour colour = colour_of_value(look, tables, here, basin, shift, value);
    float light = here.count < look.max_iter ? light_on(look, slopes) : 0.0F;
    colour.r = lit(colour.r, light);
    colour.g = lit(colour.g, light);
    colour.b = lit(colour.b, light);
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
