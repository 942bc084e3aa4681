// How the user left the window. It is no work of theirs, so what cannot be read takes its default.
#pragma once

#include <optional>

#include "render/base/size.h"

namespace juliascope {

constexpr int max_window_side = 16384;

struct Preferences {
    std::optional<Size> window_size;
    bool baseline_paused = false;
    bool timings_folded = false;
    bool side_by_side = false;

    bool operator==(const Preferences&) const = default;
};

Preferences load_preferences();
// Throws std::runtime_error.
void save_preferences(const Preferences& preferences);

}  // namespace juliascope
