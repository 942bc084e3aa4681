// Shows a layer that is already coloured, moved and scaled, and blends between its pixels.
#version 330 core

uniform sampler2D colours;
uniform vec2 size;
uniform mat3x2 to_layer;    // From the screen.
uniform vec2 missing_rows;  // The rows from x up to y are not computed yet.

out vec4 colour;

void main() {
    vec2 place = to_layer * vec3(gl_FragCoord.xy, 1.0);
    if (any(lessThan(place, vec2(0.0))) || any(greaterThanEqual(place, size))) discard;
    if (place.y >= missing_rows.x && place.y < missing_rows.y) discard;
    if (missing_rows.x < missing_rows.y) {
        place.y = place.y < missing_rows.x ? min(place.y, missing_rows.x - 0.5)
                                           : max(place.y, missing_rows.y + 0.5);
    }
    colour = textureLod(colours, place / size, 0.0);
}
