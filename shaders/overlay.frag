// Lays one value per pixel over the picture, through a ramp of three colours.
#version 330 core

uniform sampler2D values;
uniform mat3x2 to_layer;
uniform vec4 ramp[3];  // For the values 0, 0.5 and 1.

out vec4 colour;

void main() {
    float value = texelFetch(values, ivec2(to_layer * vec3(gl_FragCoord.xy, 1.0)), 0).r;
    colour = value < 0.5 ? mix(ramp[0], ramp[1], 2.0 * value)
                         : mix(ramp[1], ramp[2], 2.0 * value - 1.0);
}
