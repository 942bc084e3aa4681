// A scene that changes with time. A frame depends on nothing but its number.
#pragma once

#include <optional>
#include <vector>

#include "render/scene/scene.h"

namespace juliascope {

// A way for c to go from where it is.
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

// Whether a motion starts from rest, and whether it comes to rest.
enum class Easing { none, in, out, both };
constexpr std::array<std::string_view, 4> easing_names{"none", "in", "out", "both"};

// The motions can be combined.
struct Animation {
    std::vector<Scene> keyframes;  // One scene, or the stops of a tour.
    int frames = 300;
    bool loop = false;                   // The tour returns to its start.
    std::optional<Decimal> zoom_from{};  // The first frame's span.
    std::optional<CPath> path{};
    bool cycle = false;              // The colours go once around the palette.
    double spin_deg = 0;             // The view turns by this much, and ends at its own rotation.
    std::optional<Easing> easing{};  // None: both for each leg of a tour, and else none.
    std::vector<double> leg_lengths{};  // In any unit. If there are none, the legs are equal.

    [[nodiscard]] std::size_t legs() const { return keyframes.size() - (loop ? 0 : 1); }

    [[nodiscard]] bool moves() const;
    // Whether every frame can be painted from the same computed samples.
    [[nodiscard]] bool only_recolours() const;
    // Whether the frame after the last would be the first again.
    [[nodiscard]] bool closed() const;
    // The scene of frame `number`, which may have a fraction, for a moment between two frames.
    [[nodiscard]] Scene frame(double number) const;
};

}  // namespace juliascope
