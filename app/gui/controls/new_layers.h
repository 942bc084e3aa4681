// The layers that the window offers to add, each as the text for parse_layer().
#pragma once

#include <array>

namespace juliascope {

struct NewLayer {
    const char* name;
    const char* help;
    const char* text;
};

// clang-format off
constexpr auto new_layers = std::to_array<NewLayer>({
    {"Gradient", "A palette along the time that a point takes to escape", "smooth palette=ember opacity=0.5"},
    {"Stripes", "Light and dark streaks over the layers below", "stripe mode=overlay palette=silver cycles=off"},
    {"Ripples", "Streaks that move the layer below along its own palette", "stripe"},
    {"Orbit trap", "Colour where an orbit comes near a shape", "circle mode=screen opacity=1 palette=ember"},
    {"Formula", "A colouring that you type", "shade=0.5+mean(sin(5*arg(z)))/2 steps=12 palette=lagoon"},
    {"Light", "Lights the layers below as a raised surface", "light"},
    {"Metal", "A palette along the way that the surface faces", "metal palette=copper"},
    {"Outline", "Ink along the edge of the set", "solid mask=near"},
    {"Glow", "A haze around the edge of the set", "solid colour=ffb060 mode=add mask=near width=0.02 softness=1"},
    {"Inside", "Rings that show what attracts the points inside the set", "rings"},
    {"Flat colour", "One colour, as for paper or a tint", "solid colour=f4ecd8 opacity=0.5"},
});
// clang-format on

}  // namespace juliascope
