// How the user left the window. It is no work of theirs, so what cannot be read takes its default.
#pragma once

#include <optional>

#include "render/base/size.h"

namespace juliascope {

constexpr int max_window_side = 16384;

// In units of the design, which are pixels at a scale of 1.
struct PanelWidths {
    static constexpr int least = 310;
    static constexpr int most = 2000;

    int usual = 340;
    int for_code = 770;  // The Kernel tab's, for 100 columns.

    bool operator==(const PanelWidths&) const = default;
};

struct Preferences {
    std::optional<Size> window_size;
    bool baseline_paused = false;
    bool timings_folded = false;
    bool side_by_side = false;
    PanelWidths panel_widths{};
    bool timeline_shown = false;

    bool operator==(const Preferences&) const = default;
};

Preferences load_preferences();
// Throws std::runtime_error.
void save_preferences(const Preferences& preferences);

}  // namespace juliascope
