// Lays the light of the Riemann sphere's globe, and its background, over the picture. The painter
// puts render/colour/globe_light.h before this text.

uniform mat3x2 to_layer;  // From the screen to the globe's unit disc.
uniform float pixel;
uniform vec2 lamp;
uniform vec3 background;

out vec4 colour;  // Premultiplied.

void main() {
    vec2 p = to_layer * vec3(gl_FragCoord.xy, 1.0);
    GlobeLight light = globe_light(p.x, p.y, pixel, lamp.x, lamp.y);
    colour = vec4(mix(background, vec3(light.shine), light.cover), 1.0 - light.keep * light.cover);
}
