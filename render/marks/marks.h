// A scene's marks as strokes: an orbit, the fixed points and the cycle, axes and a scale. The
// window and an export draw the same ones.
#pragma once

#include <atomic>
#include <string>

#include "render/marks/stroke.h"

namespace juliascope {

struct Drawing {
    Strokes strokes;      // From the bottom up, with the dark rims that set them off.
    std::string warning;  // About any marks that cannot be drawn.
};

// Only the shape of `picture` matters. Throws Cancelled.
Drawing drawing_of(const Scene& scene, Size picture, const std::atomic<bool>& cancel);

constexpr double thin_stroke = 0.0013;

// `corner` is the picture's top right.
void add_axes(Strokes& strokes, const View& view, Offset corner);
void add_scale(Strokes& strokes, const View& view, Offset corner);

}  // namespace juliascope
