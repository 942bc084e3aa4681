#include "render/marks/ink.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "render/marks/font.h"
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

// Calls `ink` with each pixel in `rows` that a straight stroke with round ends touches, and the
// share that is covered.
template <typename Ink>
void each_pixel_of(Offset start, Offset stop, double radius, Size picture, RowRange rows, Ink ink) {
    const auto in_pixels = [&](Offset place) {
        return Offset{(picture.width - 1) / 2.0 + place.x * picture.shorter(),
                      (picture.height - 1) / 2.0 - place.y * picture.shorter()};
    };
    const Offset from = in_pixels(start);
    const Offset to = in_pixels(stop);
    const Offset way{to.x - from.x, to.y - from.y};
    const double reach = radius * picture.shorter() + 0.5;
    const double most =
        std::min(2 * radius * picture.shorter(), 1.0);  // A hairline fills no pixel.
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
            if (share > 0) ink(x, y, std::min(share, most));
        }
    }
}

// The parts of one shape overlap, as at the joints of a line. So each pixel first gathers the most
// that any part covers, and is then inked once.
class Inker {
public:
    Inker(Size picture, const Surface& colours, int first_row)
        : picture_(picture),
          rows_{first_row, colours.size().height},
          channel_(colour_channel(colours)),
          pixels_(static_cast<std::uint8_t*>(colours.address(channel_))),
          shares_(colours.size().area()) {}

    void operator()(const Drawing::Line& line) {
        for (std::size_t i = 1; i < line.points.size(); ++i)
            gather_stroke(line.points[i - 1], line.points[i], line.width / 2);
        ink(line.colour);
    }

    void operator()(const Drawing::Dot& dot) {
        gather_stroke(dot.place, dot.place, dot.radius);
        ink(dot.colour);
    }

    void operator()(const Drawing::Text& text) {
        if (!font_) font_.emplace();
        const auto take = [&](int x, int y, double share) { gather(x, y, share); };
        if (text.rim > 0) font_->each_pixel_of(text, text.rim, picture_, rows_, take);
        ink(text.rim_colour);
        font_->each_pixel_of(text, 0, picture_, rows_, take);
        ink(text.colour);
    }

private:
    static constexpr double whole_share = 255;

    void gather_stroke(Offset from, Offset to, double radius) {
        each_pixel_of(from, to, radius, picture_, rows_,
                      [&](int x, int y, double share) { gather(x, y, share); });
    }

    void gather(int x, int y, double share) {
        const std::size_t at = Size{picture_.width, y - rows_.first}.area() + x;
        const auto rounded = static_cast<std::uint8_t>(std::lrint(share * whole_share));
        if (shares_[at] == 0 && rounded > 0) touched_.push_back(at);
        shares_[at] = std::max(shares_[at], rounded);
    }

    void ink(Rgb colour) {
        const std::size_t bytes = bytes_of(channel_);
        for (const std::size_t at : touched_) {
            std::uint8_t* pixel = pixels_ + at * bytes;
            const double share = std::exchange(shares_[at], 0) / whole_share;
            if (channel_ == Channel::linear) {
                cover(*reinterpret_cast<shading::LinearRgba*>(pixel), colour,
                      static_cast<float>(share));
            } else if (bytes > 4) {
                cover(reinterpret_cast<std::uint16_t*>(pixel), bytes == 8, colour, share);
            } else {
                cover(pixel, bytes == 4, colour, share);
            }
        }
        touched_.clear();
    }

    Size picture_;
    RowRange rows_;
    Channel channel_;
    std::uint8_t* pixels_;
    std::vector<std::uint8_t> shares_;  // For each pixel. Between two shapes, all are 0.
    std::vector<std::size_t> touched_;  // The pixels whose shares are not.
    std::optional<MarkFont> font_;
};

}  // namespace

void ink_shapes(const Drawing& drawing, Size picture, const Surface& colours, int first_row) {
    if (drawing.shapes.empty()) return;
    Inker inker(picture, colours, first_row);
    for (const Drawing::Shape& shape : drawing.shapes) std::visit(inker, shape);
}

void ink_drawing(const Drawing& drawing, Size picture, PixelFormat format, const Surface& colours,
                 int first_row) {
    if (drawing.globe) {
        light_globe(*drawing.globe, picture, colours, first_row,
                    format.transparent != Transparent::none);
    }
    ink_shapes(drawing, picture, colours, first_row);
}

}  // namespace juliascope
