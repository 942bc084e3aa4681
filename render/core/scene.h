// What the picture is. How it gets computed is a separate value (compute_settings.h), which never
// changes the picture.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "render/core/decimal.h"
#include "render/core/palette.h"

namespace juliascope {

enum class Precision { automatic, float32, float64 };
constexpr std::array<std::string_view, 3> precision_names{"auto", "float", "double"};

constexpr std::string_view name_of(Precision precision) {
    return precision_names.at(static_cast<std::size_t>(precision));
}

enum class ColourMode { smooth, banded };
constexpr std::array<std::string_view, 2> colour_mode_names{"smooth", "banded"};

struct Colouring {
    ColourMode mode = ColourMode::smooth;
    Palette palette = palettes().front();

    [[nodiscard]] bool needs_fractions() const { return mode != ColourMode::banded; }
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
    double escape_radius = 1000;
    Precision precision = Precision::automatic;
    int samples = 1;  // A pixel is the mean of samples × samples points.
    Colouring colouring;

    bool operator==(const Scene&) const = default;
};

}  // namespace juliascope
