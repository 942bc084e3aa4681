// What the timeline does to a film. Each function may throw InputError.
#pragma once

#include <span>

#include "render/film/animation.h"

namespace juliascope {

// A letter that moves further than this makes another set, and no longer the same one reshaped.
constexpr double little_change = 0.05;

// The times of the camera's keys. The timeline shows a picture at each, and calls it a view.
std::vector<double> view_times(const Film& film);
double last_key_time(const Film& film);

// Makes the film show that scene at that time, and keeps what it shows at its other views. The film
// grows if need be.
void add_view(Film& film, const Scene& shown, double seconds);
struct Stop {
    Scene scene;
    double seconds;
    Ease ease;
};
// Replaces all the tracks by views, whose times must rise, with any detours that they need.
void set_views(Film& film, std::span<const Stop> stops);
// Gives one track a key with the scene's value.
void add_key(Film& film, const std::string& setting, const Scene& scene, double seconds);

// A close view would show nothing while the set changes by much. Between two such views this adds
// keys that take the camera out to the whole set, change the set, and come in again.
void add_detour_if_needed(Film& film, double from_seconds, double to_seconds);

// A time after the last view that gives an easy pace on the way to `scene`.
double time_for_next_view(const Film& film, const Scene& scene);

// One key, or with no setting all the keys at that time.
struct KeyChoice {
    std::string setting;
    double seconds = 0;

    bool operator==(const KeyChoice&) const = default;
};

// Null if there is none. For a view it is the camera's key.
const Key* chosen_key(const Film& film, const KeyChoice& choice);
// Whether a chosen key would land on another of its track.
bool would_replace(const Film& film, const KeyChoice& choice, double seconds);
void copy_keys(Film& film, const KeyChoice& choice, double seconds);
// If the film ended at the chosen keys, these two functions make it end at its new last key.
void move_keys(Film& film, const KeyChoice& choice, double seconds);
void remove_keys(Film& film, const KeyChoice& choice);
void set_ease(Film& film, const KeyChoice& choice, Ease ease);

// Moves all keys in proportion.
void set_length(Film& film, double seconds);
// A loop gets time after its last view, in which it returns to its first.
void set_loops(Film& film, bool loops);
// Moves the views between the first and the last, so that the camera has one speed throughout.
void even_out(Film& film);

}  // namespace juliascope
