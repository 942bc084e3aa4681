#include "render/marks/pen.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "render/base/text.h"
#include "render/paint/white_ground.h"

namespace juliascope {
namespace {

constexpr Rgb dark_rim{12, 14, 22};
constexpr Rgb white_rim{255, 255, 255};

// Cuts a segment down to its part within ±corner. Returns false if there is none.
bool clip_segment(Offset& from, Offset& to, Offset corner) {
    if (!std::isfinite(from.x - to.x) || !std::isfinite(from.y - to.y)) return false;
    for (const auto& [along, across] :
         {std::pair{&Offset::x, &Offset::y}, std::pair{&Offset::y, &Offset::x}}) {
        for (const double side : {-1.0, 1.0}) {
            const double edge = corner.*along;
            const bool from_is_out = side * from.*along > edge;
            const bool to_is_out = side * to.*along > edge;
            if (from_is_out && to_is_out) return false;
            if (!from_is_out && !to_is_out) continue;
            // It is measured from the inner end, since the outer may be too far off to have digits
            // to spare.
            Offset& outer = from_is_out ? from : to;
            const Offset inner = from_is_out ? to : from;
            const double slope = (outer.*across - inner.*across) / (outer.*along - inner.*along);
            outer.*across = inner.*across + slope * (side * edge - inner.*along);
            outer.*along = side * edge;
        }
    }
    return std::isfinite(from.x + from.y + to.x + to.y);
}

// The stretches of a line that could show in the picture, if it had that width.
std::vector<std::vector<Offset>> stretches_in_view(std::span<const Offset> points, Offset corner,
                                                   double width) {
    const double margin = width + 0.01;
    const auto same = [](Offset a, Offset b) { return a.x == b.x && a.y == b.y; };
    std::vector<std::vector<Offset>> stretches;
    bool goes_on = false;
    for (std::size_t i = 1; i < points.size(); ++i) {
        Offset from = points[i - 1];
        Offset to = points[i];
        const bool shows = clip_segment(from, to, {corner.x + margin, corner.y + margin});
        if (shows && !goes_on) stretches.push_back({from});
        if (shows) stretches.back().push_back(to);
        goes_on = shows && same(to, points[i]);
    }
    return stretches;
}

}  // namespace

Pen::Pen(const Scene& scene, Size picture)
    : corner_(offset_of(picture.width, 0, picture)),
      width_(scene.marks.width),
      text_size_(scene.marks.text_size),
      colour_(scene.marks.colour),
      on_white_(has_white_ground(scene.colouring)) {}

Rgb Pen::colour_of(const Colour& colour) const {
    return colour.own.value_or(colour_.value_or(on_white_ ? Rgb() : colour.usual));
}

Rgb Pen::rim_of(Rgb colour) const {
    const double lightness = 0.3 * colour.r + 0.59 * colour.g + 0.11 * colour.b;
    return lightness < (on_white_ ? 200 : 70) ? white_rim : dark_rim;
}

bool Pen::is_near(Offset place, double reach) const {
    return std::abs(place.x) < corner_.x + reach && std::abs(place.y) < corner_.y + reach;
}

void Pen::line(std::span<const Offset> points, const Colour& colour, double weight) {
    const Rgb ink = colour_of(colour);
    const double with_rim = (weight + 1) * width_;
    for (std::vector<Offset>& stretch : stretches_in_view(points, corner_, with_rim)) {
        drawing_.shapes.emplace_back(Drawing::Line{stretch, with_rim, rim_of(ink)});
        layer_.emplace_back(Drawing::Line{std::move(stretch), weight * width_, ink});
    }
}

void Pen::bare_line(std::span<const Offset> points, double width, Rgb colour) {
    for (std::vector<Offset>& stretch : stretches_in_view(points, corner_, width))
        layer_.emplace_back(Drawing::Line{std::move(stretch), width, colour});
}

void Pen::dot(Offset place, double radius, const Colour& colour, bool hollow) {
    const Rgb ink = colour_of(colour);
    radius *= boldness();
    if (!is_near(place, radius + width_)) return;
    drawing_.shapes.emplace_back(Drawing::Dot{place, radius + width_ / 2, rim_of(ink)});
    layer_.emplace_back(Drawing::Dot{place, radius, ink});
    if (hollow) layer_.emplace_back(Drawing::Dot{place, 0.6 * radius, rim_of(ink)});
}

void Pen::text(const std::string& text, Offset place, Drawing::Align align, const Colour& colour) {
    if (const std::optional<char32_t> code = font_.first_lacking(text)) {
        warn(
            fmt::format("The font, DejaVu Sans, lacks {} (U+{:04X}), so {} has a box in its place.",
                        quote(utf8::utf32to8(std::u32string(1, *code))),
                        static_cast<std::uint32_t>(*code), quote(text)));
    }
    if (!is_near(place, width_of(text) + text_size_)) return;
    const Rgb ink = colour_of(colour);
    layer_.emplace_back(Drawing::Text{text,
                                      {place.x, place.y - letter_height() / 2},
                                      align,
                                      text_size_,
                                      ink,
                                      0.06 * text_size_,
                                      rim_of(ink)});
}

double Pen::letter_height() const {
    return MarkFont::capital_height * text_size_;
}

double Pen::width_of(const std::string& text) const {
    return font_.width_of(text) * text_size_;
}

void Pen::next_layer() {
    std::move(layer_.begin(), layer_.end(), std::back_inserter(drawing_.shapes));
    layer_.clear();
}

Drawing Pen::finish() {
    next_layer();
    return std::exchange(drawing_, {});
}

}  // namespace juliascope
