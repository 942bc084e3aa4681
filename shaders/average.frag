// Turns a sum of light back into an sRGB colour. Alpha has counted the samples.
#version 330 core

uniform sampler2D sums;
uniform ivec2 corner;

out vec4 colour;

void main() {
    vec4 sum = texelFetch(sums, ivec2(gl_FragCoord.xy) - corner, 0);
    vec3 light = sum.rgb / sum.a;
    vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    colour = vec4(mix(12.92 * light, curved, greaterThan(light, vec3(0.0031308))), 1.0);
}
