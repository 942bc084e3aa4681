#include "app/lab/short_launches.h"

#include <algorithm>
#include <cmath>

namespace juliascope {

// It starts with a picture that even the slowest card draws quickly, and doubles the sides.
Size size_for_watchdog(Size wanted, std::uint32_t max_iter,
                       const std::function<double(Size)>& naive_ms) {
    constexpr double safe_steps = 1e8;
    constexpr double budget_ms = 1000 * watchdog_limit_s / 4;
    const auto scaled_by = [&](double scale) {
        const auto side = [&](int length) { return std::max(1, static_cast<int>(length * scale)); };
        return Size{side(wanted.width), side(wanted.height)};
    };
    const double most_steps = static_cast<double>(wanted.area()) * max_iter;
    const int halvings = static_cast<int>(std::ceil(std::log2(most_steps / safe_steps) / 2));
    for (int left = halvings; left > 0; --left) {
        const double scale = std::exp2(-left);
        const double ms = naive_ms(scaled_by(scale));
        if (4 * ms > budget_ms) return scaled_by(scale * std::sqrt(budget_ms / ms));
    }
    return wanted;
}

// Both pictures have the same centre, and the same span along their shorter sides.
std::string enlarged(const std::string& pixels, Size from, Size to) {
    if (from == to) return pixels;
    const double scale = static_cast<double>(from.shorter()) / to.shorter();
    const auto nearest = [&](int index, int to_length, int from_length) {
        const double place = (index + 0.5 - to_length / 2.0) * scale + from_length / 2.0;
        return static_cast<std::size_t>(std::clamp(place, 0.0, from_length - 1.0));
    };
    const std::size_t bytes = pixels.size() / from.area();
    std::string result;
    result.reserve(to.area() * bytes);
    for (int y = 0; y < to.height; ++y) {
        const std::size_t row =
            nearest(y, to.height, from.height) * static_cast<std::size_t>(from.width);
        for (int x = 0; x < to.width; ++x)
            result.append(pixels, (row + nearest(x, to.width, from.width)) * bytes, bytes);
    }
    return result;
}

}  // namespace juliascope
