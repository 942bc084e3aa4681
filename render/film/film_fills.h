// The usual motions, each as a way to fill a film's tracks from its start to its end. Each replaces
// the keys of the tracks that it fills, and may throw InputError.
#pragma once

#include <span>

#include "render/film/film.h"

namespace juliascope {

// Whether a motion starts from rest, and whether it comes to rest.
enum class Easing { none, in, out, both };
constexpr std::array<std::string_view, 4> easing_names{"none", "in", "out", "both"};

// On the centre of the film's scene, from that span to the scene's own.
void fill_zoom(Film& film, const Decimal& from_span, Easing easing = Easing::none);
// c, or whichever letter is the variable, leaves the scene's value along that path.
void fill_path(Film& film, const CPath& path, Easing easing = Easing::none);
// The colours go once around the palette.
void fill_cycle(Film& film, Easing easing = Easing::none);
// The view turns by that much, and ends at its own rotation.
void fill_spin(Film& film, double degrees, Easing easing = Easing::none);
// The Riemann sphere turns once about its axis. The scene must show it.
void fill_sphere_turn(Film& film, Easing easing = Easing::none);

// Replaces all the tracks. `leg_lengths` are in any unit, and equal if there are none. `easing` is
// that of every leg. With none given, the tour flows through its stops, and rests only at its ends.
void fill_tour(Film& film, std::span<const Scene> stops, std::span<const double> leg_lengths = {},
               std::optional<Easing> easing = {});

// The variable goes through points of the map at a steady speed, between those times.
void fill_drawn_path(Film& film, std::span<const DecimalPoint> points, double from_seconds,
                     double to_seconds);

}  // namespace juliascope
