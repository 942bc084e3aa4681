#include "render/scene/view.h"

#include <algorithm>
#include <numbers>

#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

constexpr long span_digits = 6;

// A moved centre is rounded this many digits below the span: far below a pixel, yet short to read.
constexpr long center_digits_below_span = 9;

long bits_for(const View& view) {
    return BigFloat::bits_for(std::max(0L, -view.span.magnitude()));
}

Offset turned(Offset p, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return ViewMap{std::cos(angle), std::sin(angle), {}}(p);
}

// center + length × offset, with the offset turned like the view.
DecimalPoint moved(const View& view, const BigFloat& length, Offset offset) {
    const Offset along = turned(offset, view.rotation_deg);
    const auto move = [&](const Decimal& start, double share) {
        if (share == 0) return start;
        const BigFloat sum = BigFloat(start, bits_for(view)) + length * BigFloat(share);
        return std::clamp(sum, BigFloat(-1e9), BigFloat(1e9))
            .to_place(view.span.magnitude() - center_digits_below_span);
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
    const auto part = [&](const Decimal& start, const Decimal& end) {
        if (start == end) return end;
        const BigFloat target(end, bits_for(narrow));
        return (target + (BigFloat(start, bits_for(narrow)) - target) * share)
            .to_place(view.span.magnitude() - center_digits_below_span);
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
    const long bits = std::max(bits_for(from), bits_for(to));
    const BigFloat span(to.span);
    const auto gap = [&](const Decimal& a, const Decimal& b) {
        return ((BigFloat(a, bits) - BigFloat(b, bits)) / span).to_double();
    };
    const double scale = (BigFloat(from.span) / span).to_double();
    const Offset factor = turned({scale, 0}, from.rotation_deg - to.rotation_deg);
    const Offset shift{gap(from.center.re, to.center.re), gap(from.center.im, to.center.im)};
    return {factor.x, factor.y, turned(shift, -to.rotation_deg)};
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
