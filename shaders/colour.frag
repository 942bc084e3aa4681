// Colours a layer of counts. This is render/colour/colour.h again, in 32-bit integers.
//
// The program defines NEIGHBOURS for the colourings that look at slopes, and LIGHT when the result
// is to be added up for antialiasing. So the usual picture pays for neither.
#version 330 core

// Two views of the one pixel buffer, in which the fractions follow the counts.
uniform usamplerBuffer counts;
uniform usamplerBuffer fractions;
uniform ivec2 size;

uniform usampler2D phases;  // Both tables are folded into rows of 256.
uniform sampler2D colours;
uniform uint max_iter;
uniform ivec2 lead_in;  // A count and a fraction.
uniform bool banded;
uniform bool by_distance;
uniform float relief;
uniform float shorter;

// From the screen to the layer, which may be coarser, or show an earlier view.
uniform mat3x2 to_layer;
uniform ivec2 missing_rows;  // The rows from x up to y are not computed yet.

out vec4 colour;

const uint interior_entry = 2048u;

ivec2 folded(uint entry) {
    return ivec2(entry & 255u, entry >> 8);
}

bool is_missing(int row) {
    return row >= missing_rows.x && row < missing_rows.y;
}

ivec2 count_at(ivec2 pixel) {
    int index = pixel.y * size.x + pixel.x;
    return ivec2(texelFetch(counts, index).r, texelFetch(fractions, 2 * size.x * size.y + index).r);
}

uint phase(uint count, uint fraction) {
    uint bin = count;
    if (count >= 256u) {
        // A float's exponent is the number's highest bit. Up to 2^24 the conversion is exact.
        uint shift = (floatBitsToUint(float(count >> 8)) >> 23) - 126u;
        bin = (shift << 7) + (count >> shift);
        fraction = shift <= 16u ? count << (16u - shift) | fraction >> shift
                                : count >> (shift - 16u);
        fraction &= 0xffffu;
    }
    uvec2 entry = texelFetch(phases, folded(bin), 0).rg;
    return entry.x + (entry.y >> 16) * fraction + ((entry.y & 0xffffu) * fraction >> 16);
}

int rise(ivec2 from, ivec2 neighbour) {
    if (is_missing(neighbour.y)) return 0;
    ivec2 change = count_at(neighbour) - from;
    return clamp(clamp(change.x, -8, 8) * 65536 + change.y, -262143, 262143);
}

// Left, right, up and down. At an edge, the slope on the other side is carried on.
ivec4 slopes_at(ivec2 pixel, ivec2 count) {
    ivec2 low = max(pixel - 1, 0);
    ivec2 high = min(pixel + 1, size - 1);
    ivec4 s = ivec4(rise(count, ivec2(low.x, pixel.y)), rise(count, ivec2(high.x, pixel.y)),
                    rise(count, ivec2(pixel.x, low.y)), rise(count, ivec2(pixel.x, high.y)));
    return ivec4(low.x == pixel.x ? -s.y : s.x, high.x == pixel.x ? -s.x : s.y,
                 low.y == pixel.y ? -s.w : s.z, high.y == pixel.y ? -s.z : s.w);
}

vec3 with_relief(vec3 rgb, ivec4 slopes) {
    vec2 tilt = shorter / (50.0 * 65536.0) * vec2(slopes.yw - slopes.xz);
    float light = relief * (tilt.x + tilt.y) / sqrt(2.0 * (1.0 + dot(tilt, tilt)));
    return round(255.0 * (rgb + light * (light > 0.0 ? 0.35 * (1.0 - rgb) : 0.75 * rgb))) / 255.0;
}

void main() {
    vec2 place = to_layer * vec3(gl_FragCoord.xy, 1.0);
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, vec2(size)))) discard;
    ivec2 pixel = ivec2(place);
    if (is_missing(pixel.y)) discard;

    ivec2 count = count_at(pixel);
    bool escaped = uint(count.x) < max_iter;
    ivec2 own = ivec2(count.x, banded ? 0 : count.y) - lead_in;
    if (own.y < 0) own += ivec2(-1, 65536);
    uvec2 value = own.x < 0 ? uvec2(0u) : uvec2(own);
#ifdef NEIGHBOURS
    ivec4 slopes = slopes_at(pixel, count);
    uvec2 steeper = uvec2(max(abs(slopes.xz), abs(slopes.yw))) >> 3;
    if (by_distance) value = uvec2(steeper.x * steeper.x + steeper.y * steeper.y, 0u);
#endif
    uint entry = (phase(value.x, value.y) & 0xffffu) >> 5;
    vec3 rgb = texelFetch(colours, folded(escaped ? entry : interior_entry), 0).rgb;
#ifdef NEIGHBOURS
    if (escaped) rgb = with_relief(rgb, slopes);
#endif
#ifdef LIGHT
    rgb = mix(rgb / 12.92, pow((rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(rgb, vec3(0.04045)));
#endif
    colour = vec4(rgb, 1.0);
}
