// Films for tests.
#pragma once

#include "render/film/animation.h"
#include "render/film/film_edits.h"
#include "render/film/film_fills.h"

namespace juliascope::test {

// With no tracks.
Film film_of(const Scene& scene, int frames, bool loops = false, Size size = {24, 16});
Film zoom_of(const Scene& scene, const char* from_span, int frames, Size size = {24, 16});
Film cycle_of(const Scene& scene, int frames, Size size = {24, 16});
Film tour_of(const std::vector<Scene>& stops, int frames, bool loops = false);

// A share `t` of the way through a tour of two stops that has no easing.
Scene scene_between(const Scene& from, const Scene& to, double t);

}  // namespace juliascope::test
