// Progress in words, for the terminal and for the window.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace juliascope {

// Such as "42%, 3 min 10 s left". The first second is too little to go by.
inline std::string progress_text(double share, double elapsed_ms) {
    std::string text = fmt::format("{:.0f}%", std::floor(100 * share));
    if (share < 1e-6 || elapsed_ms < 1000) return text;
    const auto seconds = static_cast<long long>(std::ceil(elapsed_ms / 1000 * (1 - share) / share));
    if (seconds < 60) return text + fmt::format(", {} s left", seconds);
    if (seconds < 3600) return text + fmt::format(", {} min {} s left", seconds / 60, seconds % 60);
    return text + fmt::format(", {} h {} min left", seconds / 3600, seconds / 60 % 60);
}

}  // namespace juliascope
