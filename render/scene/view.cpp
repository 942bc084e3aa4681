#include "render/scene/view.h"

#include <algorithm>
#include <numbers>

#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

constexpr long span_digits = 6;

// A moved centre is rounded this many digits below the span: far below a pixel, yet short to read.
constexpr long center_digits_below_span = 9;

// The power of ten of the view's size along its shortest axis.
long finest_magnitude(const View& view) {
    return view.span.magnitude() - std::lround(std::ceil(std::log10(view.shear.ratio) / 2));
}

long bits_for(const View& view) {
    return BigFloat::bits_for(std::max(0L, -finest_magnitude(view)));
}

Offset turned(Offset p, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return ViewMap{std::cos(angle), std::sin(angle), {}}(p);
}

// Longer by `factor` in the direction `degrees`, and as much shorter across it.
Offset stretched(Offset p, double factor, double degrees) {
    if (factor == 1) return p;
    const Offset on_axes = turned(p, -degrees);
    return turned({on_axes.x * factor, on_axes.y / factor}, degrees);
}

// a - b in units of `length`.
Offset gap_between(const View& a, const View& b, const BigFloat& length) {
    const long bits = std::max(bits_for(a), bits_for(b));
    const auto gap = [&](const Decimal& of_a, const Decimal& of_b) {
        return ((BigFloat(of_a, bits) - BigFloat(of_b, bits)) / length).to_double();
    };
    return {gap(a.center.re, b.center.re), gap(a.center.im, b.center.im)};
}

// center + length × offset, with the offset turned and sheared like the view.
DecimalPoint moved(const View& view, const BigFloat& length, Offset offset) {
    const Offset along = sheared(turned(offset, view.rotation_deg), view.shear);
    const auto move = [&](const Decimal& start, double share) {
        if (share == 0) return start;
        const BigFloat sum = BigFloat(start, bits_for(view)) + length * BigFloat(share);
        return std::clamp(sum, BigFloat(-1e9), BigFloat(1e9))
            .to_place(finest_magnitude(view) - center_digits_below_span);
    };
    return {move(view.center.re, along.x), move(view.center.im, along.y)};
}

// The image's span over the screen's, where the image is as large as fits on the screen.
double share_of_span(Size screen, Size image) {
    const Offset share = crop_share(screen, image);
    return std::min(share.x * screen.width, share.y * screen.height) / screen.shorter();
}

}  // namespace

Offset offset_of(double x, double y, Size size) {
    return {(x - size.width / 2.0) / size.shorter(), (size.height / 2.0 - y) / size.shorter()};
}

Offset sheared(Offset offset, const Shear& shear) {
    return stretched(offset, std::sqrt(shear.ratio), shear.angle_deg);
}

Offset unsheared(Offset offset, const Shear& shear) {
    return stretched(offset, 1 / std::sqrt(shear.ratio), shear.angle_deg);
}

double log_longest_span(const View& view) {
    return BigFloat(view.span).log2() + view.shear.octaves();
}

double log_shortest_span(const View& view) {
    return BigFloat(view.span).log2() - view.shear.octaves();
}

DecimalPoint point_at(const View& view, Offset offset) {
    return moved(view, BigFloat(view.span), offset);
}

View panned(const View& view, Offset offset) {
    View result = view;
    result.center = point_at(view, offset);
    return result;
}

View zoomed(const View& view, double factor, Offset fixed) {
    View result = view;
    result.span = clamped_span((BigFloat(view.span) * BigFloat(factor)).to_decimal(span_digits));
    if (result.span == view.span) return view;
    result.center = moved(result, BigFloat(view.span) - BigFloat(result.span), fixed);
    return result;
}

View rotated(const View& view, double degrees) {
    View result = view;
    result.rotation_deg =
        std::round(1000 * std::remainder(view.rotation_deg + degrees, 360)) / 1000 + 0.0;
    return result;
}

View view_between(const View& wide, const View& narrow, double t) {
    if (t <= 0) return wide;
    if (t >= 1) return narrow;
    const BigFloat from(wide.span);
    const BigFloat to(narrow.span);
    const double octaves = (from / to).log2();
    const BigFloat span = to * BigFloat::exp2(octaves * (1 - t));
    const BigFloat share = std::abs(octaves) < 1e-6 ? BigFloat(1 - t) : (span - to) / (from - to);

    View view;
    view.span = clamped_span(span.to_decimal(2 * span_digits));
    view.rotation_deg =
        wide.rotation_deg + t * std::remainder(narrow.rotation_deg - wide.rotation_deg, 360);
    view.shear = shear_between(wide.shear, narrow.shear, t);
    if (wide.shear != narrow.shear) {
        // The narrow view's centre takes the way over the screen that it would with no shear.
        view.center = moved({narrow.center, view.span, 0, view.shear}, from * share,
                            unsheared(gap_between(wide, narrow, from), wide.shear));
        return view;
    }
    const auto part = [&](const Decimal& start, const Decimal& end) {
        if (start == end) return end;
        const BigFloat target(end, bits_for(narrow));
        return (target + (BigFloat(start, bits_for(narrow)) - target) * share)
            .to_place(finest_magnitude(view) - center_digits_below_span);
    };
    view.center = {part(wide.center.re, narrow.center.re), part(wide.center.im, narrow.center.im)};
    return view;
}

Decimal clamped_span(const Decimal& span) {
    static const Decimal lowest(min_span);
    static const Decimal highest(max_span);
    if (span.is_zero() || span.is_negative() || span.magnitude() < lowest.magnitude())
        return lowest;
    return span.magnitude() >= highest.magnitude() ? highest : span;
}

ViewMap map_between(const View& from, const View& to) {
    const BigFloat span(to.span);
    const auto on_screen = [&](Offset in_plane) {
        return turned(unsheared(in_plane, to.shear), -to.rotation_deg);
    };
    const Offset shift = on_screen(gap_between(from, to, span));
    const double scale = (BigFloat(from.span) / span).to_double();
    if (from.shear == to.shear) {
        const Offset factor = turned({scale, 0}, from.rotation_deg - to.rotation_deg);
        return {factor.x, factor.y, shift};
    }
    const Offset right = on_screen(sheared(turned({scale, 0}, from.rotation_deg), from.shear));
    const Offset up = on_screen(sheared(turned({0, scale}, from.rotation_deg), from.shear));
    return {(right.x + up.y) / 2, (right.y - up.x) / 2, shift, (right.x - up.y) / 2,
            (right.y + up.x) / 2};
}

Offset crop_share(Size screen, Size image) {
    const double wider = static_cast<double>(image.width) * screen.height /
                         (static_cast<double>(image.height) * screen.width);
    return wider > 1 ? Offset{1, 1 / wider} : Offset{wider, 1};
}

View cropped(const View& view, Size screen, Size image) {
    const double factor = share_of_span(screen, image);
    return factor == 1 ? view : zoomed(view, factor);
}

View uncropped(const View& view, Size screen, Size image) {
    const double factor = share_of_span(screen, image);
    return factor > 0.995 ? view : zoomed(view, 1 / factor);
}

}  // namespace juliascope
