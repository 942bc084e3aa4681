// What the picture is. Each member but `inherited` is a setting, with a row in the table of
// scene_fields.h. How it gets computed is a separate value (compute_settings.h), which never
// changes the picture.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "render/numbers/decimal.h"
#include "render/numbers/letter_values.h"
#include "render/scene/colouring.h"
#include "render/scene/shear.h"

namespace juliascope {

enum class Precision { automatic, float32, float64, deep, deep_float, deep_2float };
constexpr std::array<std::string_view, 6> precision_names{"auto", "float",      "double",
                                                          "deep", "deep-float", "deep-2float"};

// Whether pixels follow a reference orbit.
constexpr bool is_deep(Precision precision) {
    return precision >= Precision::deep;
}

// Whether the pixels of a precision compute in float or in double.
constexpr Precision arithmetic_of(Precision precision) {
    const bool in_float = precision == Precision::float32 || precision >= Precision::deep_float;
    return in_float ? Precision::float32 : Precision::float64;
}

// The pair of precisions that lessons and benchmarks compare: first in float, then in double.
constexpr std::array<Precision, 2> float_and_double(bool deep) {
    return deep ? std::array{Precision::deep_float, Precision::deep}
                : std::array{Precision::float32, Precision::float64};
}

constexpr std::string_view name_of(Precision precision) {
    return precision_names.at(static_cast<std::size_t>(precision));
}

// Calls `function` with a float or a double, whose type it can then use.
template <typename Function>
decltype(auto) with_precision(Precision precision, Function&& function) {
    return arithmetic_of(precision) == Precision::float32 ? function(float{}) : function(double{});
}

// The part of the plane that is shown. An offset on the screen is multiplied by the span, turned by
// the rotation and then sheared, which gives its offset from the centre in the plane.
struct View {
    DecimalPoint center;
    Decimal span{"3.2"};  // The length of the picture's shorter side.
    double rotation_deg = 0;
    Shear shear{};

    bool operator==(const View&) const = default;
};

// What a point of the picture stands for: the first z, as in a Julia set, or c, as in the
// Mandelbrot set.
enum class Plane { dynamic, parameter };
constexpr std::array<std::string_view, 2> plane_names{"dynamic", "parameter"};

constexpr Plane other(Plane plane) {
    return plane == Plane::dynamic ? Plane::parameter : Plane::dynamic;
}

// What ends an orbit: leaving the escape circle, coming to rest on an attractor, or either.
enum class Ending { automatic, escape, converge, both };
constexpr std::array<std::string_view, 4> ending_names{"auto", "escape", "converge", "both"};

// The Riemann sphere, as a globe that fills the unit disc of the view; see render/formula/sphere.h.
struct Sphere {
    bool shown = false;
    double tilt_deg = 60;  // At 0 the globe faces z = 0, and at 180 infinity.
    double spin_deg = 0;   // About the axis through 0 and infinity.

    bool operator==(const Sphere&) const = default;
};

// What is iterated. The texts are as they were typed, and have been checked.
struct Formula {
    std::string step = "z^2+c";  // Or the name of a row of named_formulas.h.
    Plane plane = Plane::dynamic;
    std::string start = "auto";    // The first z in the parameter plane, from c and k.
    std::string projection = "z";  // Takes a point of the view to the point that it stands for.
    Ending ending = Ending::automatic;
    char variable = 'c';        // The letter that Scene::c is the value of; see parameters.h.
    LetterValues parameters{};  // The other letters, but for k.
    Sphere sphere{};            // If it is shown, a point goes through it before the projection.

    bool operator==(const Formula&) const = default;
};

struct MarkedOrbit {
    DecimalPoint start;
    std::optional<Rgb> colour{};  // In place of that of all the marks.

    bool operator==(const MarkedOrbit&) const = default;
};

// A line of text beside a point of the plane.
struct MarkedLabel {
    DecimalPoint point;
    std::string text;
    std::optional<Rgb> colour{};

    bool operator==(const MarkedLabel&) const = default;
};

enum class OrbitStyle { lines, points };
constexpr std::array<std::string_view, 2> orbit_style_names{"lines", "points"};

// What is drawn over the picture, as for lecture notes. Sizes are shares of its shorter side.
struct Marks {
    std::vector<MarkedOrbit> orbits;
    bool fixed_points = false;  // And the attracting cycle.
    bool axes = false;
    bool scale = false;
    std::vector<MarkedLabel> labels{};
    std::string rays{};            // The angles of external rays. Empty for none.
    std::string equipotentials{};  // Their levels. Empty for none.
    int periodic = 0;              // The period of the periodic points to draw, or 0.
    bool cusps = true;  // Whether a parabolic set gets hairlines; see render/rays/cusps.h.

    OrbitStyle orbit_style = OrbitStyle::lines;
    std::optional<Rgb> colour{};  // With none, each kind of mark has one that suits the picture.
    double width = 0.0026;        // Of a line. Dots and rims grow with it.
    double text_size = 0.029;     // The font's size. A capital is about three quarters as high.

    // Whether any mark has been asked for.
    [[nodiscard]] bool any() const {
        return !orbits.empty() || fixed_points || axes || scale || !labels.empty() ||
               !rays.empty() || !equipotentials.empty() || periodic > 0;
    }

    bool operator==(const Marks&) const = default;
};

constexpr std::uint32_t first_iteration_limit = 1000;
// A count has 32 bits. The values above this one are room for a batch of steps to overshoot, and
// for marks such as caught_count.
constexpr std::uint32_t max_iteration_limit = 4'000'000'000;
constexpr double usual_escape_radius = 1000;
constexpr double plain_tolerance = 0.001;  // That of other programs' files and of earlier formats.
constexpr int max_samples = 8;
constexpr std::string_view min_span = "1e-100000";
constexpr std::string_view max_span = "1e9";

// The values that a preset or an earlier scene format gave a scene to suit its formula, and that
// the user did not choose. They are not stored, and scenes that differ only in them are equal.
struct InheritedSettings {
    std::string start = "auto";
    Ending ending = Ending::automatic;
    std::optional<double> escape_radius;
    std::optional<double> tolerance;

    bool operator==(const InheritedSettings& /*other*/) const { return true; }
};

struct Scene {
    DecimalPoint c{Decimal("-0.4"), Decimal("0.6")};
    Formula formula;
    DecimalPoint k;  // A second parameter, for the formulas that have one.
    View view;
    std::optional<View> other_view;  // Of the other plane, if zoomed in; see two_planes.h.
    std::uint32_t max_iter = first_iteration_limit;
    // Whether the Planner raises max_iter until escaping points no longer show as inside.
    bool chooses_limit = true;
    bool auto_iter = false;  // Whether the limit rises above max_iter as the zoom deepens.
    // Where these are not given, they are worked out from the formula.
    std::optional<double> escape_radius;
    std::optional<double> tolerance;  // An orbit has converged after a step that is shorter.
    Precision precision = Precision::automatic;
    int samples = 1;  // A pixel is the mean of samples × samples points.
    Colouring colouring;
    Marks marks;
    InheritedSettings inherited;

    // The escape radius, if the formula is zⁿ + c.
    [[nodiscard]] double radius_of_powers() const {
        return escape_radius.value_or(usual_escape_radius);
    }

    void fix_limit(std::uint32_t steps) {
        max_iter = steps;
        chooses_limit = false;
    }

    // As fix_limit(), and nothing is added for the depth.
    void fix_limit_at_any_depth(std::uint32_t steps) {
        fix_limit(steps);
        auto_iter = false;
    }

    void leave_limit_open() {
        max_iter = first_iteration_limit;
        chooses_limit = true;
        auto_iter = false;
    }

    // A copy with only the settings that the counts and the traced channels depend on, as the rows
    // of scene_fields.h and Colouring::for_orbits() tell. The others have their defaults.
    [[nodiscard]] Scene unpainted() const;

    bool operator==(const Scene&) const = default;
};

// Whether two scenes are views of one fractal. The parameter plane holds every c.
inline bool same_set(const Scene& a, const Scene& b) {
    return a.formula == b.formula && a.k == b.k &&
           (a.formula.plane == Plane::parameter || a.c == b.c);
}

}  // namespace juliascope
