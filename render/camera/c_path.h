// Ways for c to go from where it is.
#pragma once

#include "render/scene/scene.h"

namespace juliascope {

// On the straight line, with the digits of both ends. `t` runs from 0 to 1.
DecimalPoint point_between(const DecimalPoint& from, const DecimalPoint& to, double t);
// In double, so it is 0 for two points that differ only in their later digits.
double rough_distance(const DecimalPoint& from, const DecimalPoint& to);

struct CPath {
    enum class Shape { line, circle, cardioid };
    static constexpr std::array<std::string_view, 3> shape_names{"line", "circle", "cardioid"};

    Shape shape = Shape::cardioid;
    DecimalPoint point{};  // The line's end, or the circle's centre.

    // `t` runs from 0 to 1. The cardioid starts at its point nearest to `start`.
    [[nodiscard]] DecimalPoint at(const DecimalPoint& start, double t) const;
    [[nodiscard]] bool closed() const { return shape != Shape::line; }

    bool operator==(const CPath&) const = default;
};

}  // namespace juliascope
