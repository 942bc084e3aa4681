// Holds an imported scene to the other program's own definition of a count.
#pragma once

#include <complex>
#include <functional>
#include <numbers>

#include "render/formats/open.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

using Point = std::complex<double>;

inline Document imported(const std::string& text) {
    return open_text(text).entries.at(0).load();
}

inline Point turn_by(double degrees) {
    return std::polar(1.0, degrees * std::numbers::pi / 180);
}

inline Point stretched_along(Point offset, double degrees, double factor) {
    const Point on_axes = offset / turn_by(degrees);
    return Point(on_axes.real() * factor, on_axes.imag() / factor) * turn_by(degrees);
}

// In the Burning Ship's parameter plane, with an escape radius of 1000.
inline int ship_count(Point c, int limit) {
    int count = 0;
    for (Point z; count < limit && std::norm(z) < 1e6; ++count) {
        const Point folded(std::abs(z.real()), std::abs(z.imag()));
        z = folded * folded + c;
    }
    return count;
}

// `count_at` takes a pixel's place from the middle of the screen, rightwards and upwards, in screen
// heights. It gives `limit` for a point inside the set. Our counts may be `late` by so many steps.
inline void expect_counts(const std::string& text, int limit,
                          const std::function<int(Point)>& count_at, int late = 0) {
    constexpr Size size{32, 24};
    const Scene scene = imported(text).scene;
    const std::vector<std::uint32_t> counts = reference_counts(scene, size, Precision::float64);
    int wrong = 0;
    std::map<int, int> seen;
    auto count = counts.begin();
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column, ++count) {
            const int expected = count_at(Point(column - 15.5, 11.5 - row) / 24.0);
            const int got = *count == scene.max_iter ? limit : static_cast<int>(*count) - late;
            wrong += got == expected ? 0 : 1;
            ++seen[expected];
        }
    }
    EXPECT_LE(wrong, 2) << text << "\n" << describe(scene);  // Rounding may tip an orbit.
    EXPECT_GE(seen.size(), 4) << text << " is too plain a picture to tell anything";
}

}  // namespace juliascope::test
