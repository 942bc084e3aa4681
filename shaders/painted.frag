// Shows a layer that a device has painted, pixel for pixel.
#version 330 core

uniform samplerBuffer colours;
uniform ivec2 corner;  // The layer's top left pixel, on the screen.
uniform int width;

out vec4 colour;

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    colour = texelFetch(colours, (corner.y - place.y) * width + place.x - corner.x);
}
