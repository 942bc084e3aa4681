// What the shaders that draw a layer have in common: which of its pixels a fragment shows.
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
