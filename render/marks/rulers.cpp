#include "render/marks/rulers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "render/base/text.h"
#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

double tick_length_of(const Pen& pen) {
    return 0.004 * (1 + pen.boldness());
}

double length_of(Offset offset) {
    return std::hypot(offset.x, offset.y);
}

// With a true minus sign, which is as wide as a plus.
std::string typeset(const std::string& number) {
    return replaced(number, "-", "−");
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
void add_axis(Pen& pen, Offset crossing, Offset along, double side, const RoundLength& step,
              const Decimal& at_crossing, bool absolute, const char* unit) {
    const Offset corner = pen.corner();
    const double tick_length = tick_length_of(pen);
    const double reach = 2 * std::hypot(corner.x, corner.y);
    const auto place = [&](double distance, double aside = 0) {
        return Offset{crossing.x + distance * along.x + side * aside * along.y,
                      crossing.y + distance * along.y - side * aside * along.x};
    };
    pen.line(std::array{place(-reach), place(reach)}, {});
    const int ticks = std::min(1000, static_cast<int>(reach / step.share));
    for (int tick = -ticks; tick <= ticks; ++tick) {
        const double distance = tick * step.share;
        if (tick == 0 && (!absolute || at_crossing == Decimal())) continue;
        pen.line(std::array{place(distance, -tick_length), place(distance, tick_length)}, {});

        const Decimal moved = step.times(tick);
        const std::string text =
            typeset(absolute
                        ? (BigFloat(at_crossing) + BigFloat(moved)).to_place(step.exponent).text()
                        : (tick > 0 ? "+" : "") + moved.text()) +
            unit;
        const Offset half{pen.width_of(text) / 2, pen.letter_height() / 2};
        // The number at the crossing is moved aside, to clear the other axis.
        const double beside = tick_length + std::abs(along.x) * half.x + std::abs(along.y) * half.y;
        const Offset middle =
            place(tick == 0 ? beside : distance,
                  2 * tick_length + std::abs(along.y) * half.x + std::abs(along.x) * half.y);
        if (std::abs(middle.x) + half.x < corner.x && std::abs(middle.y) + half.y < corner.y)
            pen.text(text, middle, Drawing::Align::middle, {});
    }
}

// A line with a tick at each end, which reaches as far as `tick` to either side.
void add_bar(Pen& pen, Offset from, Offset to, Offset tick) {
    constexpr double weight = 1.5;
    pen.line(std::array{from, to}, {}, weight);
    for (const Offset end : {from, to}) {
        pen.line(std::array{Offset{end.x - tick.x, end.y - tick.y},
                            Offset{end.x + tick.x, end.y + tick.y}},
                 {}, weight);
    }
}

}  // namespace

// Where 0 is out of sight, the axes cross at a round number near the middle. Where such numbers
// would be too long, they cross at the centre and are labelled with offsets from it.
void add_axes(Pen& pen, const View& view) {
    const Offset corner = pen.corner();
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
    add_axis(pen, map.shift, re_way, 1, re_step, crossing.re, absolute, "");
    add_axis(pen, map.shift, im_way, im_side, im_step, crossing.im, absolute, "i");
}

// A sheared view has a different scale in each direction, so it gets an upright bar as well.
void add_scale(Pen& pen, const View& view) {
    const Offset corner = pen.corner();
    const double tick_length = tick_length_of(pen);
    const bool has_two = view.shear.exists();
    const ViewMap to_plane = map_between(view, {view.center, view.span});
    const RoundLength length(view, 0.3, has_two ? 1 / length_of(to_plane.rightwards()) : 1);
    const Offset left{0.05 - corner.x, 0.05 - corner.y};
    const Offset right{left.x + length.share, left.y};
    add_bar(pen, left, right, {0, tick_length});
    pen.text(typeset(length.times(1).text()),
             {(left.x + right.x) / 2, left.y + 1.3 * pen.letter_height()}, Drawing::Align::middle,
             {});
    if (!has_two) return;

    const RoundLength height(view, 0.3, 1 / length_of(to_plane.upwards()));
    const Offset top{left.x, left.y + height.share};
    add_bar(pen, left, top, {tick_length, 0});
    pen.text(typeset(height.times(1).text()), {top.x + 2 * tick_length, top.y},
             Drawing::Align::left, {});
}

}  // namespace juliascope
