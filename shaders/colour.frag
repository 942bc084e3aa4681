// Colours a layer of counts. It follows tables.glsl and render/colour/colouring.h.
//
// The program defines SLOPES for the colourings that look at neighbours.

// Two views of the one pixel buffer.
uniform usamplerBuffer counts;
uniform usamplerBuffer fractions;
uniform int first_fraction;
uniform int first_basin;  // In the same view as the fractions. Below 0 if there are none.

uniform usamplerBuffer phases;
uniform samplerBuffer palette;
uniform Look look;

uniform ivec2 size;
uniform mat3x2 to_layer;     // From the screen. The layer may be coarser, or show an earlier view.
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

Sample sample_at(int index) {
    return Sample(int(texelFetch(counts, index).r),
                  int(texelFetch(fractions, first_fraction + index).r));
}

void main() {
    ivec2 pixel = layer_pixel();
    int index = pixel.y * size.x + pixel.x;
    Sample here = sample_at(index);
    int basin = first_basin < 0 ? 0 : int(texelFetch(fractions, first_basin + index).r);
#ifdef SLOPES
    Sides steps = Sides(pixel.x > 0 ? -1 : 0, pixel.x + 1 < size.x ? 1 : 0,
                        pixel.y > 0 && !is_missing(pixel.y - 1) ? -size.x : 0,
                        pixel.y + 1 < size.y && !is_missing(pixel.y + 1) ? size.x : 0);
    Sides rises =
        Sides(rise(here, sample_at(index + steps.left)), rise(here, sample_at(index + steps.right)),
              rise(here, sample_at(index + steps.up)), rise(here, sample_at(index + steps.down)));
    Colour result = sloped_colour(look, 0, here, basin, slopes_of(rises, steps));
#else
    Colour result = plain_colour(look, 0, here, basin);
#endif
    colour = vec4(result.r, result.g, result.b, 1.0);
}
