// Colours a layer of counts in the window. GlPainter puts three_languages.glsl and the headers of
// render/colour before this text. It defines NEIGHBOURS for the colourings that read a pixel's
// neighbours, and STACK for those that have layers on top of the base.

// Two views of the one pixel buffer, and where each channel starts in its view. The counts come
// first. A channel that is not there starts below 0.
uniform usamplerBuffer words;
uniform usamplerBuffer halves;
uniform int first_fraction;
uniform int first_basin;
uniform int first_distance;
uniform int first_normal;
uniform int first_pattern;
uniform int first_inner_basin;

uniform usamplerBuffer phases;
uniform samplerBuffer palette;
uniform BaseParams base;

uniform ivec2 size;
uniform mat3x2 to_layer;     // From the screen, or from a texture.
uniform ivec2 missing_rows;  // The rows from x up to y are not computed yet.

out vec4 colour;

bool is_missing(int row) {
    return row >= missing_rows.x && row < missing_rows.y;
}

ivec2 layer_pixel() {
    vec2 place = to_layer * vec3(gl_FragCoord.xy, 1.0);
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, vec2(size)))) discard;
    if (is_missing(int(place.y))) discard;
    return ivec2(place);
}

PhaseStep phase_step(Tables tables, int bin) {
    uvec2 entry = texelFetch(phases, bin).rg;
    return PhaseStep(entry.x, entry.y);
}

Colour palette_colour(Tables tables, int entry) {
    vec3 rgb = texelFetch(palette, entry).rgb;
    return Colour(rgb.r, rgb.g, rgb.b);
}

int half_at(int first, int index) {
    return first < 0 ? 0 : int(texelFetch(halves, first + index).r);
}

SmoothCount count_at(int index) {
    return SmoothCount(texelFetch(words, index).r, half_at(first_fraction, index));
}

Colour base_colour(ivec2 pixel, int index, int shift) {
    SmoothCount here = count_at(index);
    int basin = half_at(first_basin, index);
#ifdef NEIGHBOURS
    PerSide steps = PerSide(pixel.x > 0 ? -1 : 0, pixel.x + 1 < size.x ? 1 : 0,
                        pixel.y > 0 && !is_missing(pixel.y - 1) ? -size.x : 0,
                        pixel.y + 1 < size.y && !is_missing(pixel.y + 1) ? size.x : 0);
    PerSide rises =
        PerSide(rise(here, count_at(index + steps.left)), rise(here, count_at(index + steps.right)),
              rise(here, count_at(index + steps.up)), rise(here, count_at(index + steps.down)));
    return landscape_colour(base, 0, here, basin, shift, extended_at_edges(rises, steps));
#else
    return plain_colour(base, 0, here, basin, shift);
#endif
}

#ifdef STACK
uniform StackParams stack;

uint word_at(int first, int index) {
    return first < 0 ? 0U : texelFetch(words, first + index).r;
}

Traced traced_at(int index) {
    return Traced(count_at(index).count >= base.max_iter,
                  uintBitsToFloat(word_at(first_distance, index)), word_at(first_normal, index),
                  uintBitsToFloat(word_at(first_pattern, index)),
                  half_at(first_inner_basin, index));
}
#endif

void main() {
    ivec2 pixel = layer_pixel();
    int index = pixel.y * size.x + pixel.x;
#ifdef STACK
    Traced here = traced_at(index);
    Colour below = base_colour(pixel, index, palette_shift(stack, here));
    Colour result = mean_of(layered_colour(stack, here, below).rgb, 1.0);
#else
    Colour result = base_colour(pixel, index, 0);
#endif
    colour = vec4(result.r, result.g, result.b, 1.0);
}
