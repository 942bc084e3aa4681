// What the picture is. How it gets computed is a separate value (compute_settings.h), which never
// changes the picture.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "render/core/channels.h"
#include "render/numbers/decimal.h"
#include "render/scene/palette.h"

namespace juliascope {

enum class Precision { automatic, float32, float64, deep };
constexpr std::array<std::string_view, 4> precision_names{"auto", "float", "double", "deep"};

constexpr std::string_view name_of(Precision precision) {
    return precision_names.at(static_cast<std::size_t>(precision));
}

// Calls `function` with a float or a double, whose type it can then use. Deep counts as double.
template <typename Function>
decltype(auto) with_precision(Precision precision, Function&& function) {
    return precision == Precision::float32 ? function(float{}) : function(double{});
}

enum class ColourMode { smooth, banded, histogram, distance };
constexpr std::array<std::string_view, 4> colour_mode_names{"smooth", "banded", "histogram",
                                                            "distance"};

struct Colouring {
    ColourMode mode = ColourMode::smooth;
    Palette palette = palettes().front();
    double density = 1;  // How fast the colours go around the palette.
    double offset = 0;   // Where in the palette they start, in turns.
    double relief = 0;   // The strength of the shading, up to 1.
    Rgb interior;

    [[nodiscard]] bool needs_neighbours() const {
        return mode == ColourMode::distance || relief > 0;
    }
    [[nodiscard]] Channels channels() const {
        return mode != ColourMode::banded || relief > 0 ? counts_and_fractions : counts_only;
    }
    bool operator==(const Colouring&) const = default;
};

// The part of the plane that is shown.
struct View {
    DecimalPoint center;
    Decimal span{"3.2"};  // The length of the picture's shorter side.
    double rotation_deg = 0;

    bool operator==(const View&) const = default;
};

constexpr std::uint32_t max_iteration_limit = 100'000'000;
constexpr int max_samples = 8;
constexpr std::string_view min_span = "1e-10000";
constexpr std::string_view max_span = "1e6";

struct Scene {
    DecimalPoint c{Decimal("-0.4"), Decimal("0.6")};
    View view;
    std::uint32_t max_iter = 1000;
    bool auto_iter = false;  // Whether the limit is raised above max_iter as the zoom deepens.
    double escape_radius = 1000;
    Precision precision = Precision::automatic;
    int samples = 1;  // A pixel is the mean of samples × samples points.
    Colouring colouring;

    bool operator==(const Scene&) const = default;
};

}  // namespace juliascope
