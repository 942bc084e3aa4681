// Makes a picture of the Riemann sphere look like a globe: it lights the unit disc, and covers the
// rest with a plain background. shaders/globe.frag does the same for the window.
#pragma once

#include <optional>

#include "render/compute/surface.h"
#include "render/scene/view.h"

namespace juliascope {

struct Globe {
    ViewMap to_disc;  // From an offset in the picture.
    Offset lamp;      // The point of the disc that faces the lamp.
    Rgb background;

    // The width of a pixel, in the disc.
    [[nodiscard]] float pixel_width(Size picture) const;
};

// None if the scene does not show the sphere.
std::optional<Globe> globe_of(const Scene& scene);

// `colours` is in host memory, and holds the picture's rows from `first_row` on. With
// `transparent`, the background is left transparent.
void light_globe(const Globe& globe, Size picture, const Surface& colours, int first_row,
                 bool transparent = false);

}  // namespace juliascope
