// Colours counts in the window. ColourShaders puts three_languages.glsl and the headers of
// render/colour before this text, with a uniform for each of the colouring's layers and the list
// EACH_LAYER. It also defines each of these switches that applies:
//
//     PLAIN    one layer simply paints the counts
//     RISES    a layer reads the counts of a pixel's neighbours
//     SLOPES   a layer reads their distances
//     SHADES   a layer is typed, and run_shades() is defined
//     FINISH   exposure, contrast or saturation is set, or highlights roll off

// Two views of the one pixel buffer, and where each channel starts in its view. The counts come
// first. A channel that was not computed has a negative start.
uniform usamplerBuffer words;
uniform usamplerBuffer halves;
uniform int first_fraction;
uniform int first_basin;
uniform int first_distance;
uniform int first_normal;
uniform int first_pattern;
uniform int first_inner_basin;
uniform int first_reduction;
uniform int first_more_reduction;

uniform usamplerBuffer phases;
uniform samplerBuffer palette;
uniform StackSettings settings;
uniform BaseParams level;  // For the iteration limit, and the count at which colours start.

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
    uvec2 entry = texelFetch(phases, tables.x + bin).rg;
    return PhaseStep(entry.x, entry.y);
}

Colour palette_colour(Tables tables, int entry) {
    vec3 rgb = texelFetch(palette, tables.y + entry).rgb;
    return Colour(rgb.r, rgb.g, rgb.b);
}

int half_at(int first, int index) {
    return first < 0 ? 0 : int(texelFetch(halves, first + index).r);
}

SmoothCount count_at(int index) {
    return SmoothCount(texelFetch(words, index).r, half_at(first_fraction, index));
}

uint word_at(int first, int index) {
    return first < 0 ? 0U : texelFetch(words, first + index).r;
}

float float_at(int first, int index) {
    return uintBitsToFloat(word_at(first, index));
}

float distance_beside(int index, int step) {
    return step != 0 ? float_at(first_distance, index + step) : -1.0;
}

Sample sample_at(ivec2 pixel, int index) {
    Sample here;
    here.count = count_at(index);
    here.basin = half_at(first_basin, index);
    here.traced = Traced(here.count.count >= level.max_iter, float_at(first_distance, index),
                         word_at(first_normal, index), float_at(first_pattern, index),
                         half_at(first_inner_basin, index));
    here.rises = PerSide(0, 0, 0, 0);
    here.tilt = 0.0;
    PerSide steps = PerSide(pixel.x > 0 ? -1 : 0, pixel.x + 1 < size.x ? 1 : 0,
                            pixel.y > 0 && !is_missing(pixel.y - 1) ? -size.x : 0,
                            pixel.y + 1 < size.y && !is_missing(pixel.y + 1) ? size.x : 0);
#ifdef RISES
    here.rises = extended_at_edges(PerSide(rise(here.count, count_at(index + steps.left)),
                                           rise(here.count, count_at(index + steps.right)),
                                           rise(here.count, count_at(index + steps.up)),
                                           rise(here.count, count_at(index + steps.down))),
                                   steps);
#endif
#ifdef SLOPES
    float own = here.traced.distance;
    here.tilt = tilt_of(
        settings,
        distance_change(own, distance_beside(index, steps.left), distance_beside(index, steps.right)),
        distance_change(own, distance_beside(index, steps.up), distance_beside(index, steps.down)));
#endif
    return here;
}

float joined(SmoothCount value) {
    return float(value.count) + float(value.fraction) / 65536.0;
}

float reduction_at(int index, int slot) {
    return float_at(slot < 4 ? first_reduction : first_more_reduction, 4 * index + slot % 4);
}

// In the order of shade_input, in render/shade/shade_inputs.h.
float[18] shade_inputs(Sample here, int index) {
    Traced traced = here.traced;
    Direction normal = away_from_set(settings, traced, 1.0);
    return float[18](float(here.count.count), joined(here.count), joined(past_origin(level, here.count)),
                     traced.distance, normal.x, normal.y, float(here.basin) / 65536.0,
                     traced.inside ? 1.0 : 0.0, float(traced.basin),
                     traced.inside ? traced.pattern : 0.0, reduction_at(index, 0),
                     reduction_at(index, 1), reduction_at(index, 2), reduction_at(index, 3),
                     reduction_at(index, 4), reduction_at(index, 5), reduction_at(index, 6),
                     reduction_at(index, 7));
}

// The layer, with its kind and mode as constants, so that the compiler can drop the other branches.
LayerParams as_compiled(LayerParams layer, int kind, int mode, int shade, int nearness,
                        bool is_landscape) {
    layer.kind = kind;
    layer.mode = mode;
    layer.shade = shade;
    layer.nearness = nearness;
    layer.base.between_entries = false;
    layer.base.by_distance = layer.base.by_distance && is_landscape;
    layer.base.relief = is_landscape ? layer.base.relief : 0.0;
    return layer;
}

void main() {
    ivec2 pixel = layer_pixel();
    int index = pixel.y * size.x + pixel.x;
    Sample here = sample_at(pixel, index);
#ifdef PLAIN
#define LAYER(own, kind, mode, shade, nearness, is_landscape)                                  \
    Colour result = palette_colour_of(settings,                                               \
                                      as_compiled(own, kind, mode, shade, nearness, is_landscape), \
                                      tables_of(0, own), here, 0.0, 0);
    EACH_LAYER(LAYER)
#else
    float values[18] = shade_inputs(here, index);
#ifdef SHADES
    run_shades(values);
#endif
    Mixture mixture = under_all_layers(settings, here.traced.inside);
#define LAYER(own, kind, mode, shade, nearness, is_landscape)                                      \
    mixture = with_layer(settings, as_compiled(own, kind, mode, shade, nearness, is_landscape),    \
                         ivec2(0), here, shade < 0 ? here.traced.pattern : values[max(shade, 0)],  \
                         mixture);
    EACH_LAYER(LAYER)
#ifdef FINISH
    mixture.colour = finished(settings, mixture.colour);
#endif
    Colour result = mean_of(mixture.colour.rgb, 1.0);
#endif
    colour = vec4(result.r, result.g, result.b, 1.0);
}
