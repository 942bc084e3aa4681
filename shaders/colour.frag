// Colours a layer of counts. This is ColourLookup of render/core/colour.h, in 32-bit integers.
#version 330 core

// Two views of the one pixel buffer, in which the fractions follow the counts.
uniform usamplerBuffer counts;
uniform usamplerBuffer fractions;
uniform ivec2 size;

uniform usampler2D phases;  // Both tables are folded into rows of 256.
uniform sampler2D colours;
uniform uint max_iter;
uniform bool use_fractions;

// From the screen to the layer, which may be coarser, or show an earlier view.
uniform mat3x2 to_layer;
uniform ivec2 missing_rows;  // The rows from x up to y are not computed yet.

out vec4 colour;

const uint inside_entry = 2048u;

ivec2 folded(uint entry) {
    return ivec2(entry & 255u, entry >> 8);
}

uint phase(uint count, uint fraction) {
    uint entry = count;
    uint between = fraction;
    if (count >= 256u) {
        // A float's exponent is the number's highest bit. Up to 2^24 the conversion is exact.
        uint shift = (floatBitsToUint(float(count >> 8)) >> 23) - 126u;
        entry = (shift << 7) + (count >> shift);
        between = shift <= 16u ? count << (16u - shift) | fraction >> shift : count >> (shift - 16u);
        between &= 0xffffu;
    }
    uint from = texelFetch(phases, folded(entry), 0).r;
    uint rise = texelFetch(phases, folded(entry + 1u), 0).r - from;
    return from + (rise >> 16) * between + ((rise & 0xffffu) * between >> 16);
}

void main() {
    vec2 place = to_layer * vec3(gl_FragCoord.xy, 1.0);
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, vec2(size)))) {
        discard;
    }
    ivec2 pixel = ivec2(place);
    if (pixel.y >= missing_rows.x && pixel.y < missing_rows.y) discard;

    int index = pixel.y * size.x + pixel.x;
    uint count = texelFetch(counts, index).r;
    uint fraction = use_fractions ? texelFetch(fractions, 2 * size.x * size.y + index).r : 0u;
    uint entry = (phase(min(count, max_iter), fraction) & 0xffffu) >> 5;
    colour = texelFetch(colours, folded(count >= max_iter ? inside_entry : entry), 0);
}
