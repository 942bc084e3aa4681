#include "render/paint/globe.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

#include "render/colour/globe_light.h"
#include "render/paint/painting.h"
#include "render/paint/white_ground.h"

namespace juliascope {
namespace {

using shading::GlobeLight;
using GlobeBackground = std::optional<std::array<float, 3>>;  // In sRGB. None is transparent.

float lit_part(float part, std::size_t which, GlobeLight light, const GlobeBackground& background) {
    const float lit = part * light.keep + light.shine;
    return background ? lit * light.cover + (*background)[which] * (1 - light.cover) : lit;
}

template <typename Part>
void light_pixel(Part* pixel, GlobeLight light, const GlobeBackground& background) {
    constexpr float full = std::numeric_limits<Part>::max();
    const auto rounded = [](float value) { return static_cast<Part>(std::lrint(value)); };
    if (!background) pixel[3] = rounded(pixel[3] * light.cover);
    const bool shows = background || pixel[3] > 0;  // A transparent pixel is all zeros.
    for (std::size_t i = 0; i < 3; ++i)
        pixel[i] = shows ? rounded(full * lit_part(pixel[i] / full, i, light, background)) : 0;
}

// Linear colour may be brighter than white, where the polynomials of linear_rgb.h do not hold.
void light_pixel(shading::LinearRgba* pixel, GlobeLight light, const GlobeBackground& background) {
    const float opacity = background ? 1 : pixel->opacity * light.cover;
    for (std::size_t i = 0; float* part : {&pixel->rgb.r, &pixel->rgb.g, &pixel->rgb.b}) {
        const float own = pixel->opacity > 0 ? *part / pixel->opacity : 0;
        const float srgb =
            own > 0.0031308F ? 1.055F * std::pow(own, 1 / 2.4F) - 0.055F : 12.92F * own;
        const float lit = lit_part(srgb, i++, light, background);
        *part = opacity * (lit > 0.04045F ? std::pow((lit + 0.055F) / 1.055F, 2.4F) : lit / 12.92F);
    }
    pixel->opacity = opacity;
}

template <typename Part>
void light_rows(const Globe& globe, Size picture, const Surface& colours, int first_row,
                const GlobeBackground& background) {
    const Channel channel = colour_channel(colours);
    const std::size_t parts = bytes_of(channel) / sizeof(Part);
    const float width = globe.pixel_width(picture);
    const double step = 1.0 / picture.shorter();
    std::array<Part, 4> off_globe{};
    light_pixel(off_globe.data(), {}, background);
    for (int row = 0; row < colours.size().height; ++row) {
        auto* pixel = static_cast<Part*>(colours.address(channel, row));
        const Offset first = offset_of(0.5, first_row + row + 0.5, picture);
        for (int x = 0; x < picture.width; ++x, pixel += parts) {
            const Offset p = globe.to_disc({first.x + x * step, first.y});
            if (p.x * p.x + p.y * p.y > (1.0 + width) * (1.0 + width)) {
                std::copy_n(off_globe.begin(), parts, pixel);
                continue;
            }
            light_pixel(pixel,
                        shading::globe_light(static_cast<float>(p.x), static_cast<float>(p.y),
                                             width, static_cast<float>(globe.lamp.x),
                                             static_cast<float>(globe.lamp.y)),
                        background);
        }
    }
}

}  // namespace

float Globe::pixel_width(Size picture) const {
    return static_cast<float>(std::max(to_disc.zoom() / picture.shorter(), 1e-30));
}

std::optional<Globe> globe_of(const Scene& scene) {
    if (!scene.formula.sphere.shown) return std::nullopt;
    // The lamp stays at the picture's upper left, however the view is rotated.
    const std::complex<double> lamp =
        std::polar(0.6, (130 + scene.view.rotation_deg) * std::numbers::pi / 180);
    return Globe{map_between(scene.view, {{}, Decimal("1")}),
                 {lamp.real(), lamp.imag()},
                 has_white_ground(scene.colouring) ? Rgb{255, 255, 255} : Rgb{22, 24, 32}};
}

void light_globe(const Globe& globe, Size picture, const Surface& colours, int first_row,
                 bool transparent) {
    const auto share = [](std::uint8_t part) { return static_cast<float>(part) / 255; };
    GlobeBackground background;
    if (!transparent)
        background = {share(globe.background.r), share(globe.background.g),
                      share(globe.background.b)};
    const Channel channel = colour_channel(colours);
    if (channel == Channel::linear) {
        light_rows<shading::LinearRgba>(globe, picture, colours, first_row, background);
    } else if (bytes_of(channel) > 4) {
        light_rows<std::uint16_t>(globe, picture, colours, first_row, background);
    } else {
        light_rows<std::uint8_t>(globe, picture, colours, first_row, background);
    }
}

}  // namespace juliascope
