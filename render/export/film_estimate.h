// How long a film would take to compute and paint, from small trials of a few of its frames.
#pragma once

#include "render/engine/engine.h"
#include "render/film/film.h"

namespace juliascope {

// Neither time includes encoding.
struct FilmEstimate {
    double direct_ms = 0;
    std::optional<double> strip_ms;
    std::string obstacle;  // Why there can be no strip.
};

// Throws Cancelled, or InputError for a film that cannot be made.
FilmEstimate estimate_film(const Film& film, Engine& engine, const std::atomic<bool>& cancel);

}  // namespace juliascope
