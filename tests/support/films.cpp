#include "tests/support/films.h"

namespace juliascope::test {

Film film_of(const Scene& scene, int frames, bool loops, Size size) {
    Film film{.scene = scene, .loops = loops, .size = size};
    film.stretch_to(frames);
    return film;
}

Film zoom_of(const Scene& scene, const char* from_span, int frames, Size size) {
    Film film = film_of(scene, frames, false, size);
    fill_zoom(film, Decimal(from_span));
    return film;
}

Film cycle_of(const Scene& scene, int frames, Size size) {
    Film film = film_of(scene, frames, true, size);
    fill_cycle(film);
    return film;
}

Film tour_of(const std::vector<Scene>& stops, int frames, bool loops) {
    Film film = film_of(stops.front(), frames, loops);
    fill_tour(film, stops);
    return film;
}

Scene scene_between(const Scene& from, const Scene& to, double t) {
    Film film = film_of(from, 65);
    fill_tour(film, std::array{from, to}, {}, Easing::none);
    return Animation(film).frame(64 * t);
}

}  // namespace juliascope::test
