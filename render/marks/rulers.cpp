// The axes and the scale.
#include "render/marks/marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/marks/lettering.h"
#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

constexpr Rgb white{255, 255, 255};
constexpr double letter_height = 0.021;
constexpr double tick_length = 0.008;

double length_of(Offset offset) {
    return std::hypot(offset.x, offset.y);
}

// 1, 2 or 5 times a power of ten, for a ruler that the view's shear magnifies by `gain`.
struct RoundLength {
    RoundLength(const View& view, double most_share, double gain) {
        const double decades =
            (BigFloat(view.span).log2() + std::log2(most_share / gain)) * std::log10(2);
        exponent = std::lround(std::floor(decades));
        const double most = std::pow(10, decades - std::floor(decades));
        digit = most >= 5 ? 5 : most >= 2 ? 2 : 1;
        share = most_share * digit / most;
    }

    [[nodiscard]] Decimal times(int count) const {
        return Decimal(fmt::format("{}e{}", count * digit, exponent));
    }

    long exponent;
    int digit;
    double share;  // Of the picture's shorter side.
};

// Its numbers stand to the right of `along` if `side` is 1, and to the left if that is -1.
void add_axis(Strokes& strokes, Offset crossing, Offset along, double side, const RoundLength& step,
              const Decimal& at_crossing, bool absolute, const char* unit, Offset corner) {
    const double reach = 2 * std::hypot(corner.x, corner.y);
    const auto place = [&](double distance, double aside = 0) {
        return Offset{crossing.x + distance * along.x + side * aside * along.y,
                      crossing.y + distance * along.y - side * aside * along.x};
    };
    strokes.push_back({place(-reach), place(reach), thin_stroke, white});
    const int ticks = std::min(1000, static_cast<int>(reach / step.share));
    for (int tick = -ticks; tick <= ticks; ++tick) {
        const double distance = tick * step.share;
        if (tick == 0 && (!absolute || at_crossing == Decimal())) continue;
        strokes.push_back(
            {place(distance, -tick_length), place(distance, tick_length), thin_stroke, white});

        const Decimal moved = step.times(tick);
        const std::string text =
            (absolute ? (BigFloat(at_crossing) + BigFloat(moved)).to_place(step.exponent).text()
                      : (tick > 0 ? "+" : "") + moved.text()) +
            unit;
        const Offset half{width_of_number(text, letter_height) / 2, letter_height / 2};
        // The number at the crossing is moved aside, to clear the other axis.
        const double beside = tick_length + std::abs(along.x) * half.x + std::abs(along.y) * half.y;
        const Offset middle =
            place(tick == 0 ? beside : distance,
                  2 * tick_length + std::abs(along.y) * half.x + std::abs(along.x) * half.y);
        if (std::abs(middle.x) + half.x < corner.x && std::abs(middle.y) + half.y < corner.y)
            add_number(strokes, text, middle, letter_height, white);
    }
}

// A line with a tick at each end, which reaches as far as `tick` to either side.
void add_bar(Strokes& strokes, Offset from, Offset to, Offset tick) {
    strokes.push_back({from, to, 1.5 * thin_stroke, white});
    for (const Offset end : {from, to})
        strokes.push_back({{end.x - tick.x, end.y - tick.y},
                           {end.x + tick.x, end.y + tick.y},
                           1.5 * thin_stroke,
                           white});
}

}  // namespace

// Where 0 is out of sight, the axes cross at a round number near the middle. Where such numbers
// would be too long, they cross at the centre and are labelled with offsets from it.
void add_axes(Strokes& strokes, const View& view, Offset corner) {
    const double re_gain = length_of(unsheared({1, 0}, view.shear));
    const double im_gain = length_of(unsheared({0, 1}, view.shear));
    const RoundLength re_step(view, 0.36, re_gain);
    const RoundLength im_step(view, 0.36, im_gain);
    const bool absolute = std::max({view.center.re.magnitude(), view.center.im.magnitude(), 0L}) -
                              std::min(re_step.exponent, im_step.exponent) <=
                          7;
    const auto place_of = [&](const DecimalPoint& point) {
        return map_between({point, view.span}, view);
    };
    DecimalPoint crossing = absolute ? DecimalPoint{} : view.center;
    if (const Offset zero = place_of(crossing).shift;
        std::abs(zero.x) > corner.x || std::abs(zero.y) > corner.y) {
        const auto nearest = [](const Decimal& part, const RoundLength& step) {
            return step.times(
                static_cast<int>(std::lround(part.to_double() / step.times(1).to_double())));
        };
        crossing = {nearest(view.center.re, re_step), nearest(view.center.im, im_step)};
    }
    const ViewMap map = place_of(crossing);
    const auto unit = [](Offset way, double gain) { return Offset{way.x / gain, way.y / gain}; };
    const Offset re_way = unit(map.rightwards(), re_gain);
    const Offset im_way = unit(map.upwards(), im_gain);
    // A shear can make the axes run nearly the same way. Their numbers then take opposite sides.
    const double im_side = re_way.x * im_way.x + re_way.y * im_way.y > 0.5 ? -1 : 1;
    add_axis(strokes, map.shift, re_way, 1, re_step, crossing.re, absolute, "", corner);
    add_axis(strokes, map.shift, im_way, im_side, im_step, crossing.im, absolute, "i", corner);
}

// A sheared view has a different scale in each direction, so it gets an upright bar as well.
void add_scale(Strokes& strokes, const View& view, Offset corner) {
    const bool has_two = view.shear.exists();
    const ViewMap to_plane = map_between(view, {view.center, view.span});
    const RoundLength length(view, 0.3, has_two ? 1 / length_of(to_plane.rightwards()) : 1);
    const Offset left{0.05 - corner.x, 0.05 - corner.y};
    const Offset right{left.x + length.share, left.y};
    add_bar(strokes, left, right, {0, tick_length});
    add_number(strokes, length.times(1).text(),
               {(left.x + right.x) / 2, left.y + 1.3 * letter_height}, letter_height, white);
    if (!has_two) return;

    const RoundLength height(view, 0.3, 1 / length_of(to_plane.upwards()));
    const Offset top{left.x, left.y + height.share};
    const std::string text = height.times(1).text();
    add_bar(strokes, left, top, {tick_length, 0});
    add_number(strokes, text,
               {top.x + 2 * tick_length + width_of_number(text, letter_height) / 2, top.y},
               letter_height, white);
}

}  // namespace juliascope
