// Puts a viewport's picture on the screen.
#pragma once

#include "app/gui/viewport/refiner.h"
#include "render/gl/painter.h"
#include "render/paint/colour_params.h"

namespace juliascope {

inline void draw_viewport(GlPainter& painter, const Viewport& viewport, const Placement& placement,
                          const Colouring& colouring) {
    painter.set_colouring(colouring, ColourOrigins(viewport.newest_job()), viewport.histogram());
    for (const Layer* layer : viewport.layers(placement.view, placement.area.size))
        painter.draw(*layer, placement);
}

// With the painted rows on top, which in the end hide all the rest.
inline void draw_viewport(GlPainter& painter, const Viewport& viewport, const Refiner& refiner,
                          const Placement& placement, const Colouring& colouring) {
    if (!refiner.layer().complete()) draw_viewport(painter, viewport, placement, colouring);
    painter.draw_painted(refiner.layer(), placement.area);
}

}  // namespace juliascope
