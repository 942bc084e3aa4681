// Colours a layer of counts. It follows tables.glsl and the headers of render/colour.
//
// The program defines SLOPES for the colourings that look at neighbours, and STACK for those that
// have more than a base.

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
uniform Look look;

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

Sample sample_at(int index) {
    return Sample(int(texelFetch(words, index).r), half_at(first_fraction, index));
}

Colour base_colour(ivec2 pixel, int index, int shift) {
    Sample here = sample_at(index);
    int basin = half_at(first_basin, index);
#ifdef SLOPES
    Sides steps = Sides(pixel.x > 0 ? -1 : 0, pixel.x + 1 < size.x ? 1 : 0,
                        pixel.y > 0 && !is_missing(pixel.y - 1) ? -size.x : 0,
                        pixel.y + 1 < size.y && !is_missing(pixel.y + 1) ? size.x : 0);
    Sides rises =
        Sides(rise(here, sample_at(index + steps.left)), rise(here, sample_at(index + steps.right)),
              rise(here, sample_at(index + steps.up)), rise(here, sample_at(index + steps.down)));
    return sloped_colour(look, 0, here, basin, shift, slopes_of(rises, steps));
#else
    return plain_colour(look, 0, here, basin, shift);
#endif
}

#ifdef STACK
uniform Stack stack;

float float_at(int first, int index) {
    return first < 0 ? 0.0 : uintBitsToFloat(texelFetch(words, first + index).r);
}

// As PaintParams::shade.
Light shade(ivec2 pixel, int index) {
    float pattern = float_at(first_pattern, index);
    float distance = float_at(first_distance, index);
    bool inside = sample_at(index).count >= look.max_iter;
    int shift = inside ? inside_shift(stack, pattern, half_at(first_inner_basin, index))
                       : glow_shift(stack, distance) + texture_shift(stack, pattern);
    Light light = light_of(base_colour(pixel, index, shift));
    if (inside) return stack.filled ? ringed(stack, light, pattern) : light;

    light = textured(stack, light, pattern);
    if (first_normal >= 0) light = lit(stack, light, texelFetch(words, first_normal + index).r, 1.0);
    float cover = stack.outline_width > 0.0 ? outline_cover(stack, distance) : 0.0;
    return combined(light, 1.0 - cover, stack.outline, cover);
}
#endif

void main() {
    ivec2 pixel = layer_pixel();
    int index = pixel.y * size.x + pixel.x;
#ifdef STACK
    Colour result = mean_of(shade(pixel, index), 1.0);
#else
    Colour result = base_colour(pixel, index, 0);
#endif
    colour = vec4(result.r, result.g, result.b, 1.0);
}
