// Shows a layer that a device has painted. It follows layer.glsl.
uniform samplerBuffer colours;

void main() {
    ivec2 pixel = layer_pixel();
    colour = texelFetch(colours, pixel.y * size.x + pixel.x);
}
