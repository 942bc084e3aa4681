#include "render/marks/ink.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "render/paint/painting.h"

namespace juliascope {
namespace {

template <typename Part>
void cover(Part* pixel, bool has_opacity, Rgb colour, double share) {
    constexpr double full = std::numeric_limits<Part>::max();
    const double opacity = share + (1 - share) * (has_opacity ? pixel[3] / full : 1);
    for (int i = 0; const std::uint8_t part : {colour.r, colour.g, colour.b}) {
        pixel[i] = static_cast<Part>(
            std::lround(std::lerp(1.0 * pixel[i], part * full / 255, share / opacity)));
        ++i;
    }
    if (has_opacity) pixel[3] = static_cast<Part>(std::lround(opacity * full));
}

// Premultiplied linear colour needs no more than the "over" of compositing.
void cover(shading::LinearRgba& pixel, Rgb colour, float share) {
    const auto light = [](std::uint8_t part) {
        return shading::linear_of(static_cast<float>(part) / 255);
    };
    pixel = {weighted_sum(pixel.rgb, 1 - share, {light(colour.r), light(colour.g), light(colour.b)},
                          share),
             std::lerp(pixel.opacity, 1.0F, share)};
}

// Calls `ink` with each pixel in `rows` that the stroke touches, and the share that is covered.
template <typename Ink>
void each_pixel_of(const Stroke& stroke, Size picture, RowRange rows, Ink ink) {
    const auto in_pixels = [&](Offset place) {
        return Offset{(picture.width - 1) / 2.0 + place.x * picture.shorter(),
                      (picture.height - 1) / 2.0 - place.y * picture.shorter()};
    };
    const Offset from = in_pixels(stroke.from);
    const Offset to = in_pixels(stroke.to);
    const Offset way{to.x - from.x, to.y - from.y};
    const double reach = stroke.radius * picture.shorter() + 0.5;
    const auto whole = [](double value, int low, int high) {
        return static_cast<int>(std::clamp<double>(std::ceil(value), low, high));
    };

    const int last_row = rows.first + rows.count;
    const int end_row = whole(std::max(from.y, to.y) + reach, rows.first, last_row);
    for (int y = whole(std::min(from.y, to.y) - reach, rows.first, last_row); y < end_row; ++y) {
        const auto x_at = [&](double height, double otherwise) {
            return std::abs(way.y) < 1e-9
                       ? otherwise
                       : from.x + way.x * std::clamp((height - from.y) / way.y, 0.0, 1.0);
        };
        const auto [left, right] = std::minmax({x_at(y - reach, from.x), x_at(y + reach, to.x)});
        const int end = whole(right + reach, 0, picture.width);
        for (int x = whole(left - reach, 0, picture.width); x < end; ++x) {
            const Offset off{x - from.x, y - from.y};
            const double along = std::clamp(
                (off.x * way.x + off.y * way.y) / (way.x * way.x + way.y * way.y + 1e-12), 0.0,
                1.0);
            const double share = reach - std::hypot(off.x - along * way.x, off.y - along * way.y);
            if (share > 0) ink(x, y, std::min(share, 1.0));
        }
    }
}

}  // namespace

void draw_strokes(const Strokes& strokes, Size picture, const Surface& colours, int first_row) {
    const Channel channel = colour_channel(colours);
    const std::size_t bytes = bytes_of(channel);
    for (const Stroke& stroke : strokes) {
        each_pixel_of(
            stroke, picture, {first_row, colours.size().height}, [&](int x, int y, double share) {
                auto* pixel = static_cast<std::uint8_t*>(colours.address(channel, y - first_row)) +
                              static_cast<std::size_t>(x) * bytes;
                if (channel == Channel::linear) {
                    return cover(*reinterpret_cast<shading::LinearRgba*>(pixel), stroke.colour,
                                 static_cast<float>(share));
                }
                bytes > 4 ? cover(reinterpret_cast<std::uint16_t*>(pixel), bytes == 8,
                                  stroke.colour, share)
                          : cover(pixel, bytes == 4, stroke.colour, share);
            });
    }
}

}  // namespace juliascope
