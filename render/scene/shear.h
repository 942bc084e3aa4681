// A view's shear: a stretch of the view that keeps its area. Deep views of a formula with no
// complex derivative, such as the Burning Ship, are often squashed, and a shear makes up for that.
#pragma once

#include <string>
#include <string_view>

namespace juliascope {

// Beyond this, a step along the short axis would be lost in the rounding of one along the long.
constexpr double max_shear_ratio = 1e9;

// The view is √ratio times as long in the direction `angle_deg` of the plane, and √ratio times as
// short across it. The angle is from the real axis, so the view's rotation does not change it.
struct Shear {
    double ratio = 1;      // From 1 to max_shear_ratio.
    double angle_deg = 0;  // Above -90 and up to 90. It is 0 if the ratio is 1.

    // From any angle, and any ratio above 0. One beyond the limit becomes the limit.
    static Shear of(double any_ratio, double any_angle_deg);

    [[nodiscard]] bool exists() const { return ratio != 1; }
    // log₂ √ratio: by how many octaves the two axes differ from the view's span.
    [[nodiscard]] double octaves() const;

    bool operator==(const Shear&) const = default;
};

// The shear a share `t` of the way. From no shear, the ratio grows by a steady factor.
Shear shear_between(const Shear& from, const Shear& to, double t);

// "none", "RATIO" or "RATIO,DEG". Throws InputError.
Shear parse_shear(std::string_view text);
std::string shear_text(const Shear& shear);

}  // namespace juliascope
