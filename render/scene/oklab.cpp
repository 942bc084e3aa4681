#include "render/scene/oklab.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace juliascope {
namespace {

using Matrix = std::array<Triple, 3>;

// From amounts of red, green and blue to the responses of the eye's three cones, and from the cube
// roots of those to Oklab.
constexpr Matrix to_cones{{{0.4122214708, 0.5363325363, 0.0514459929},
                           {0.2119034982, 0.6806995451, 0.1073969566},
                           {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix to_lab{{{0.2104542553, 0.7936177850, -0.0040720468},
                         {1.9779984951, -2.4285922050, 0.4505937099},
                         {0.0259040371, 0.7827717662, -0.8086757660}}};

constexpr Matrix inverted(const Matrix& m) {
    Matrix result{};
    for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            result[j][i] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                           m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
        }
    }
    const double determinant =
        m[0][0] * result[0][0] + m[0][1] * result[1][0] + m[0][2] * result[2][0];
    for (Triple& row : result) {
        for (double& entry : row) entry /= determinant;
    }
    return result;
}

Triple applied(const Matrix& m, const Triple& x) {
    const auto row = [&](std::size_t i) {
        return m[i][0] * x[0] + m[i][1] * x[1] + m[i][2] * x[2];
    };
    return {row(0), row(1), row(2)};
}

Triple light_from_oklab(const Triple& lab) {
    constexpr Matrix from_lab = inverted(to_lab);
    constexpr Matrix from_cones = inverted(to_cones);
    Triple cones = applied(from_lab, lab);
    for (double& cone : cones) cone *= cone * cone;
    return applied(from_cones, cones);
}

constexpr double degree = std::numbers::pi / 180;

}  // namespace

Triple oklab_of(Rgb colour) {
    const auto light = [](double byte) {
        return byte <= 10.31 ? byte / 255 / 12.92 : std::pow((byte / 255 + 0.055) / 1.055, 2.4);
    };
    Triple cones = applied(to_cones, {light(colour.r), light(colour.g), light(colour.b)});
    for (double& cone : cones) cone = std::cbrt(cone);
    return applied(to_lab, cones);
}

Triple srgb_from_oklab(const Triple& lab) {
    Triple parts = light_from_oklab(lab);
    for (double& part : parts) {
        const double light = std::clamp(part, 0.0, 1.0);
        part =
            255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
    }
    return parts;
}

Rgb nearest_rgb(const Triple& srgb) {
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    return {byte(srgb[0]), byte(srgb[1]), byte(srgb[2])};
}

Rgb from_lightness(double lightness, double chroma, double hue_deg) {
    Triple lab{lightness, chroma * std::cos(hue_deg * degree), chroma * std::sin(hue_deg * degree)};
    const auto can_show = [](double light) { return light > -1e-4 && light < 1.001; };
    for (int tries = 0; tries < 100 && !std::ranges::all_of(light_from_oklab(lab), can_show);
         ++tries)
        lab = {lightness, 0.96 * lab[1], 0.96 * lab[2]};
    return nearest_rgb(srgb_from_oklab(lab));
}

Rgb with_hue_turned(Rgb colour, double degrees) {
    const auto [lightness, a, b] = oklab_of(colour);
    return from_lightness(lightness, std::hypot(a, b), std::atan2(b, a) / degree + degrees);
}

}  // namespace juliascope
