#include "render/scene/colouring_between.h"

#include <algorithm>
#include <cmath>

namespace juliascope {
namespace {

double offset_between(double from, double to, double t) {
    return turned_offset(from, t * std::remainder(to - from, 1));
}

// Between two kinds, the first fades out and then the second fades in.
Texturing texture_between(const Texturing& from, const Texturing& to, double t) {
    Texturing texture = t < 0.5 ? from : to;
    if (from.kind != to.kind || from.waves != to.waves) {
        texture.strength *= std::abs(2 * t - 1);
        return texture;
    }
    const auto part = [&](const Decimal& a, const Decimal& b) {
        return a == b ? a : Decimal::shortest(std::lerp(a.to_double(), b.to_double(), t));
    };
    texture.strength = std::lerp(from.strength, to.strength, t);
    texture.trap = {part(from.trap.re, to.trap.re), part(from.trap.im, to.trap.im)};
    texture.trap_size = std::lerp(from.trap_size, to.trap_size, t);
    return texture;
}

Lighting lighting_between(const Lighting& from, const Lighting& to, double t) {
    const double turned = from.angle_deg + t * std::remainder(to.angle_deg - from.angle_deg, 360);
    return {std::lerp(from.strength, to.strength, t), std::remainder(turned, 360),
            std::lerp(from.height_deg, to.height_deg, t), std::lerp(from.gloss, to.gloss, t)};
}

Palette palette_between(const Colouring& from, const Colouring& to, double t) {
    const auto count =
        std::max<std::size_t>({128, from.palette.stops.size(), to.palette.stops.size()});
    std::vector<Rgb> colours = sample_palette(from.palette, from.style, count);
    const std::vector<Rgb> later = sample_palette(to.palette, to.style, count);
    for (std::size_t i = 0; i < count; ++i) colours[i] = mixed(colours[i], later[i], t);
    return even_palette("custom", colours);
}

}  // namespace

Colouring colouring_between(const Colouring& from, const Colouring& to, double t) {
    Colouring colouring = t < 0.5 ? from : to;
    colouring.density = std::lerp(from.density, to.density, t);
    colouring.relief = std::lerp(from.relief, to.relief, t);
    colouring.offset = offset_between(from.offset, to.offset, t);
    colouring.interior = mixed(from.interior, to.interior, t);
    colouring.texture = texture_between(from.texture, to.texture, t);
    colouring.lighting = lighting_between(from.lighting, to.lighting, t);
    colouring.outline = {std::lerp(from.outline.width, to.outline.width, t),
                         mixed(from.outline.colour, to.outline.colour, t)};
    colouring.inside.density = std::lerp(from.inside.density, to.inside.density, t);
    colouring.inside.offset = offset_between(from.inside.offset, to.inside.offset, t);
    if (from.palette.stops != to.palette.stops || from.style != to.style) {
        colouring.palette = palette_between(from, to, t);
        colouring.style = {colouring.style.blend};
    }
    return colouring;
}

}  // namespace juliascope
