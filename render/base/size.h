// Sizes and rectangles in pixels.
#pragma once

#include <cstddef>

namespace juliascope {

struct Size {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t area() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    [[nodiscard]] int shorter() const { return width < height ? width : height; }
    bool operator==(const Size&) const = default;
};

struct Rect {
    int x = 0;
    int y = 0;  // From the top.
    Size size;
};

struct RowRange {
    int first;
    int count;
};

template <typename T>
constexpr T divide_up(T amount, T unit) {
    return (amount + unit - 1) / unit;
}

}  // namespace juliascope
