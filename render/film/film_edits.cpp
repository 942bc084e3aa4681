#include "render/film/film_edits.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "render/camera/flight.h"
#include "render/camera/whole_view.h"
#include "render/film/animation.h"
#include "render/film/track_settings.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr double easy_spans_a_second = 0.6;  // That is a zoom of about 1.4 halvings a second.

double octaves_between(const View& wide, const View& narrow) {
    return (BigFloat(wide.span) / BigFloat(narrow.span)).log2();
}

// The scene's view if that is wide, and else one of the whole set.
View overview(const Scene& scene) {
    View whole = whole_view(scene);
    whole.rotation_deg = scene.view.rotation_deg;
    return scene.view.span.magnitude() < 0 && octaves_between(whole, scene.view) > 0 ? whole
                                                                                     : scene.view;
}

// log₂ of the furthest that a letter of the picture moves.
double log_change(const Scene& from, const Scene& to) {
    const LetterValues later = letter_values(to);
    const long bits = BigFloat::bits_for(
        2 * std::max({0L, -from.view.span.magnitude(), -to.view.span.magnitude()}));
    double most = -HUGE_VAL;
    for (const auto& [letter, value] : letter_values(from)) {
        if (letter == from.formula.variable && from.formula.plane == Plane::parameter) continue;
        most = std::max(most,
                        (BigPoint::of(later.at(letter), bits) - BigPoint::of(value, bits)).log2());
    }
    return most;
}

bool needs_detour(const Scene& from, const Scene& to, bool follows) {
    if (!same_but_for_values(from.formula, to.formula)) return true;
    const double change = log_change(from, to);
    const auto stays_in_sight = [&](const Scene& scene) {
        return change < log_shortest_span(scene.view) - 2 || overview(scene) == scene.view;
    };
    if (stays_in_sight(from) && stays_in_sight(to)) return false;
    // One of the two views may lack an anchor, as when it shows the place that the other view's
    // feature has left.
    const auto can_follow = [&](const Scene& scene) {
        return stays_in_sight(scene) || can_have_anchor(scene);
    };
    return !follows || change >= std::log2(little_change) || !can_follow(from) || !can_follow(to) ||
           (!Anchor::find(from) && !Anchor::find(to));
}

// A Julia set is the same whichever letter is the variable.
Scene with_variable_of(const Scene& other, Scene scene) {
    if (scene.formula.plane == Plane::dynamic && scene.formula.step == other.formula.step &&
        scene.formula.variable != other.formula.variable &&
        possible_variables(scene.formula).find(other.formula.variable) != std::string::npos)
        choose_variable(scene, other.formula.variable);
    return scene;
}

// Takes the film's spin and cycle out of a scene, since its frames add them.
Scene without_turns(const Animation& animation, double frame, Scene scene) {
    const Scene shown = animation.frame(frame);
    const Scene unturned = animation.unturned(frame);
    if (scene.view.rotation_deg == shown.view.rotation_deg) {
        scene.view.rotation_deg = unturned.view.rotation_deg;
    } else if (const double degrees = animation.turn("spin", frame); degrees != 0) {
        scene.view = rotated(scene.view, -degrees);
    }
    if (scene.colouring.layers == shown.colouring.layers) {
        scene.colouring.layers = unturned.colouring.layers;
    } else if (const double turns = animation.turn("cycle", frame); turns != 0) {
        scene.colouring.turn_palettes(std::ceil(turns) - turns);
    }
    return scene;
}

// A key that is there already keeps its easing and its path, unless `ease` is given.
void put_value(Film& film, const std::string& setting, const Scene& scene, double seconds,
               std::optional<Ease> ease = {}) {
    const std::optional<std::string> value = value_in(scene, setting);
    if (!value) return;
    const Key* known = chosen_key(film, {setting, seconds});
    Key key = known != nullptr ? *known : Key{seconds, ""};
    key.value = *value;
    key.ease = ease.value_or(key.ease);
    if (setting == "camera")
        key.framed_c = can_have_anchor(scene) ? std::optional(scene.c) : std::nullopt;
    film.put(setting, key);
    film.seconds = std::max(film.seconds, seconds);
}

// The tracks that a film needs in order to show `scene` where it now shows `before`.
std::vector<std::string> settings_to_change(const Film& film, const Scene& before,
                                            const Scene& scene) {
    std::vector<std::string> settings = settings_of(scene);
    const std::vector<ColourLayer>& layers = scene.colouring.layers;
    if (film.track("layers") == nullptr &&
        std::ranges::equal(layers, before.colouring.layers, {}, &ColourLayer::source,
                           &ColourLayer::source)) {
        std::erase(settings, "layers");
        for (std::size_t i = 0; i < layers.size(); ++i) settings.push_back(layer_track(i));
    }
    // A new formula brings its own variable, and may drop letters that the film must keep.
    const bool new_formula = !same_but_for_values(before.formula, scene.formula);
    std::erase_if(settings, [&](const std::string& setting) {
        const bool comes_along = new_formula && setting == "variable" &&
                                 (scene.formula.variable != default_variable(scene.formula) ||
                                  before.formula.variable != default_variable(before.formula));
        return value_in(before, setting) == value_in(scene, setting) && !comes_along;
    });
    return settings;
}

bool is_of_one_layer(const std::string& setting) {
    return kind_of_track(setting) == TrackKind::layer;
}

void add_detour(Film& film, const Animation& before, double from_seconds, double to_seconds) {
    constexpr double change_octaves = 5;  // The set's change takes as long as this much zoom.
    const std::array ends{before.unturned(frame_of(film, from_seconds)),
                          before.unturned(frame_of(film, to_seconds))};
    const double out = octaves_between(overview(ends[0]), ends[0].view);
    const double in = octaves_between(overview(ends[1]), ends[1].view);
    if (out + in == 0 || !needs_detour(ends[0], ends[1], film.follows)) return;

    const auto stop_at = [&](Scene scene, double octaves) {
        const double seconds =
            std::lerp(from_seconds, to_seconds, octaves / (out + change_octaves + in));
        scene.view = overview(scene);
        for (const Track& track : before.film().tracks) {
            if (track.setting == "camera" || chooses_the_set(track.setting))
                put_value(film, track.setting, scene, seconds);
        }
    };
    if (out > 0) stop_at(ends[0], out);
    if (in > 0) stop_at(ends[1], out + change_octaves);
}

template <typename Use>
void for_chosen_keys(Film& film, const KeyChoice& choice, Use use) {
    for (const Track& track : std::vector(film.tracks)) {
        const Key* key = chosen_key(film, {track.setting, choice.seconds});
        if (key != nullptr && (choice.setting.empty() || choice.setting == track.setting))
            use(track.setting, Key(*key));
    }
}

}  // namespace

std::vector<double> view_times(const Film& film) {
    std::vector<double> times;
    if (const Track* camera = film.track("camera")) {
        for (const Key& key : camera->keys) times.push_back(key.seconds);
    }
    return times;
}

double last_key_time(const Film& film) {
    double seconds = 0;
    for (const Track& track : film.tracks) seconds = std::max(seconds, track.keys.back().seconds);
    return seconds;
}

void add_view(Film& film, const Scene& shown, double seconds) {
    if (film.tracks.empty()) film.scene = shown;
    film.seconds = std::max(film.seconds, seconds);
    const Key* replaced = chosen_key(film, {"", seconds});
    const Ease ease = replaced != nullptr ? replaced->ease : Ease::smooth;
    const Animation before(film);
    const double frame = frame_of(film, seconds);
    const Scene there = before.unturned(frame);
    const Scene scene = with_variable_of(there, without_turns(before, frame, shown));

    for (const std::string& setting : settings_to_change(film, there, scene)) {
        if (film.track(setting) != nullptr) continue;
        if (setting == "layers") {
            std::erase_if(film.tracks,
                          [](const Track& track) { return is_of_one_layer(track.setting); });
        }
        for (const double time : view_times(before.film())) {
            put_value(film, setting, before.unturned(frame_of(film, time)), time,
                      chosen_key(film, {"", time})->ease);
        }
        put_value(film, setting, scene, seconds, ease);
    }
    put_value(film, "camera", scene, seconds, ease);
    for (const Track& track : std::vector(film.tracks)) {
        // A key in the middle of a path would cut it short, so an unchanged letter gets none there.
        const auto next = std::ranges::upper_bound(track.keys, seconds, {}, &Key::seconds);
        const bool on_path = next != track.keys.begin() && (next - 1)->path;
        if (!on_path || value_in(scene, track.setting) != value_in(there, track.setting))
            put_value(film, track.setting, scene, seconds, ease);
    }
    check_limits(film);
}

void add_key(Film& film, const std::string& setting, const Scene& scene, double seconds) {
    const Animation before(film);
    const double frame = frame_of(film, seconds);
    const TrackKind kind = kind_of_track(setting);
    if (kind == TrackKind::spin || kind == TrackKind::cycle) {
        film.put(setting, {seconds, Decimal::shortest(before.turn(setting, frame)).text()});
    } else {
        put_value(film, setting, without_turns(before, frame, scene), seconds);
    }
    check_limits(film);
}

void add_detour_if_needed(Film& film, double from_seconds, double to_seconds) {
    add_detour(film, Animation(film), from_seconds, to_seconds);
}

void set_views(Film& film, std::span<const Stop> stops) {
    film.tracks.clear();
    film.scene = stops.front().scene;
    std::vector<Scene> scenes{film.scene};
    std::set<std::string> settings{"camera"};
    for (const Stop& stop : stops.subspan(1)) {
        const Scene scene = with_variable_of(scenes.back(), stop.scene);
        for (const std::string& setting : settings_to_change(film, scenes.back(), scene))
            settings.insert(setting);
        scenes.push_back(scene);
    }
    if (settings.contains("layers")) std::erase_if(settings, is_of_one_layer);
    for (std::size_t i = 0; i < stops.size(); ++i) {
        for (const std::string& setting : settings)
            put_value(film, setting, scenes[i], stops[i].seconds, stops[i].ease);
        check_limits(film);
    }
    const Animation direct(film);
    for (std::size_t i = 0; i + (film.loops ? 0 : 1) < stops.size(); ++i)
        add_detour(film, direct, stops[i].seconds,
                   i + 1 < stops.size() ? stops[i + 1].seconds : film.seconds);
}

double time_for_next_view(const Film& film, const Scene& scene) {
    const std::vector<double> times = view_times(film);
    if (times.empty()) return 0;
    const Scene last = Animation(film).unturned(frame_of(film, times.back()));
    // Where the set changes, the two places cannot be compared, so only the depths count.
    View next = scene.view;
    if (!same_set(last, scene)) next.center = last.view.center;
    const double spans = speed_of(flight_velocities(last.view, next)[0]);
    return times.back() + std::clamp(std::round(spans / easy_spans_a_second), 4.0, 600.0);
}

const Key* chosen_key(const Film& film, const KeyChoice& choice) {
    const Track* track = film.track(choice.setting.empty() ? "camera" : choice.setting);
    if (track == nullptr) return nullptr;
    const auto found = std::ranges::lower_bound(track->keys, choice.seconds, {}, &Key::seconds);
    return found != track->keys.end() && found->seconds == choice.seconds ? &*found : nullptr;
}

bool would_replace(const Film& film, const KeyChoice& choice, double seconds) {
    return std::ranges::any_of(film.tracks, [&](const Track& track) {
        return (choice.setting.empty() || choice.setting == track.setting) &&
               chosen_key(film, {track.setting, choice.seconds}) != nullptr &&
               chosen_key(film, {track.setting, seconds}) != nullptr;
    });
}

void copy_keys(Film& film, const KeyChoice& choice, double seconds) {
    for_chosen_keys(film, choice, [&](const std::string& setting, Key key) {
        key.seconds = seconds;
        film.put(setting, key);
    });
    film.seconds = std::max(film.seconds, seconds);
    check_limits(film);
}

void move_keys(Film& film, const KeyChoice& choice, double seconds) {
    if (seconds == choice.seconds) return;
    copy_keys(film, choice, seconds);
    remove_keys(film, choice);
}

void remove_keys(Film& film, const KeyChoice& choice) {
    // What loses its last key keeps the value that the film began with.
    const Scene first = Animation(film).unturned(0);
    for (Track& track : film.tracks) {
        if (choice.setting.empty() || choice.setting == track.setting)
            std::erase_if(track.keys,
                          [&](const Key& key) { return key.seconds == choice.seconds; });
    }
    if (std::erase_if(film.tracks, [](const Track& track) { return track.keys.empty(); }) > 0)
        film.scene = first;
    if (choice.seconds == film.seconds && last_key_time(film) > 0)
        film.seconds = last_key_time(film);
}

void set_ease(Film& film, const KeyChoice& choice, Ease ease) {
    for_chosen_keys(film, choice, [&](const std::string& setting, Key key) {
        key.ease = ease;
        film.put(setting, key);
    });
}

void set_length(Film& film, double seconds) {
    const double frames = std::min(std::round(seconds * film.frames_per_second), 2.0 * max_frames);
    film.stretch_to(std::max(1, static_cast<int>(frames)) + (film.loops ? 0 : 1));
    check_limits(film);
}

void set_loops(Film& film, bool loops) {
    const std::vector<double> times = view_times(film);
    if (loops && !film.loops && times.size() > 1 && times.back() >= film.seconds)
        film.seconds = time_for_next_view(film, Animation(film).unturned(0));
    film.loops = loops;
    check_limits(film);
}

void even_out(Film& film) {
    const std::vector<double> times = view_times(film);
    if (times.size() < 3) return;
    // A leg on which the camera hardly moves is there for another change, and keeps its time.
    const Animation animation(film);
    std::vector<double> lengths;
    double moving_seconds = 0;
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
        const double length = animation.camera()->length_after(i);
        lengths.push_back(length < 0.2 ? 0 : length);
        if (lengths.back() > 0) moving_seconds += times[i + 1] - times[i];
    }
    const double total = std::accumulate(lengths.begin(), lengths.end(), 0.0);
    std::vector<double> evened{times.front()};
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        evened.push_back(evened.back() + (lengths[i] > 0 ? moving_seconds * lengths[i] / total
                                                         : times[i + 1] - times[i]));
    }
    evened.back() = times.back();

    for (Track& track : film.tracks) {
        for (Key& key : track.keys) {
            if (key.seconds <= times.front() || key.seconds >= times.back()) continue;
            const auto leg = static_cast<std::size_t>(std::ranges::upper_bound(times, key.seconds) -
                                                      times.begin() - 1);
            key.seconds = std::lerp(evened[leg], evened[leg + 1],
                                    (key.seconds - times[leg]) / (times[leg + 1] - times[leg]));
        }
    }
}

}  // namespace juliascope
