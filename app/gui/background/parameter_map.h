// What the map shows and says for a formula: the fate of its starting z, for each c.
#pragma once

#include "render/cpu/mandelbrot_map.h"
#include "render/scene/scene.h"

namespace juliascope {

// All of the scene that its map depends on, as a scene in the parameter plane.
Scene map_scene(const Scene& scene);

MapView whole_map(const Scene& map);

// Unfinished if cancelled.
std::vector<Rgb> draw_map(Scene map, const MapView& view, Size size,
                          const std::atomic<bool>& cancel);

// A short sentence on the point c of the map.
std::string describe_map_point(Scene map, const DecimalPoint& c);

}  // namespace juliascope
