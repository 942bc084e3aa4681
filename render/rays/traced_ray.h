// The part of an external ray that a picture shows, up to its landing point.
#pragma once

#include "render/rays/parabolic.h"
#include "render/rays/ray_walk.h"
#include "render/rays/sight.h"

namespace juliascope {

struct TracedRay {
    enum class End {
        lands,       // In the picture, or out of sight.
        crashes,     // It runs into a critical point, or into a point that is mapped to one.
        stops_short  // It cannot be followed to this view's accuracy, so its last part is left out.
    };

    Curves curves;  // Each runs towards the landing point.
    End end = End::lands;
};

// `parabolic` is the exact parameter, if the walk is in a Julia set whose c is a rounded one.
// Throws Cancelled.
TracedRay trace_ray(RayWalk& walk, const Sight& sight, const std::optional<Parabolic>& parabolic);

// The walk of that ray. Each thread keeps its last walks, so that a new view need not begin again.
// The result is good until the next call. Throws InputError.
RayWalk& kept_walk(const RayPlane& plane, const ExternalAngle& angle);

}  // namespace juliascope
