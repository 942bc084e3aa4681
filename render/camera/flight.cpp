#include "render/camera/flight.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/numbers/big_point.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr double typical_radius = 0.6;  // How far a point of the picture is from its centre.
constexpr double radians_a_degree = std::numbers::pi / 180;

double log_cosh(double x) {
    return std::abs(x) + std::log1p(std::exp(-2 * std::abs(x))) - std::numbers::ln2;
}

double asinh_of(BigFloat x) {
    mpfr_asinh(x.get(), x.get(), MPFR_RNDN);
    return x.to_double();
}

// The shortest way as the eye measures it, which van Wijk and Nuij derived: a half circle of the
// span over the place, with the span R / cosh(s) at the place R tanh(s), where s grows steadily.
View arc_between(const View& from, const View& to, const BigPoint& gap, double t) {
    const BigFloat length = BigFloat::exp2(gap.log2());
    const BigFloat apart = length / BigFloat(typical_radius);
    const BigFloat first_span(from.span);
    const BigFloat last_span(to.span);
    const BigFloat growth = last_span * last_span - first_span * first_span;
    const double first = -asinh_of((apart * apart + growth) / (BigFloat(2.0) * apart * first_span));
    const double last = asinh_of((apart * apart - growth) / (BigFloat(2.0) * apart * last_span));
    const double s = std::lerp(first, last, t);

    // The place is measured from the end on this side of the summit, which has the digits for it.
    const bool descends = last <= 0 || first >= 0 ? first >= 0 : s > 0;
    const View& end = descends ? to : from;
    const double s_at_end = descends ? last : first;
    const double log_ratio = log_cosh(s_at_end) - log_cosh(s);
    const double spans_from_end = typical_radius * std::tanh(s - s_at_end) *
                                  std::exp(log_cosh(s - s_at_end) - log_cosh(s_at_end));
    View view = end;
    view.span = clamped_span(
        (BigFloat(end.span) * BigFloat::exp2(log_ratio / std::numbers::ln2)).to_decimal(12));
    view.shear = first < 0 && last > 0 ? shear_between({}, end.shear, s / s_at_end)
                                       : shear_between(from.shear, to.shear, t);
    view.rotation_deg = 0;
    view = panned(view, unsheared({spans_from_end * (gap.re / length).to_double(),
                                   spans_from_end * (gap.im / length).to_double()},
                                  view.shear));
    view.rotation_deg =
        from.rotation_deg + t * std::remainder(to.rotation_deg - from.rotation_deg, 360);
    return view;
}

}  // namespace

CameraMove move_between(const View& from, const View& to) {
    const Offset shift = map_between(to, from).shift;
    const double octaves = (BigFloat(to.span) / BigFloat(from.span)).log2();
    return {shift.x, shift.y, typical_radius * octaves * std::numbers::ln2,
            typical_radius * std::remainder(to.rotation_deg - from.rotation_deg, 360) *
                radians_a_degree};
}

View after_move(const View& view, const CameraMove& move) {
    View moved = panned(view, {move[0], move[1]});
    if (move[2] != 0) {
        moved.span = clamped_span(
            (BigFloat(view.span) * BigFloat(std::exp(move[2] / typical_radius))).to_decimal(12));
    }
    moved.rotation_deg += move[3] / typical_radius / radians_a_degree;
    return moved;
}

View flight(const View& from, const View& to, double t) {
    if (t <= 0 || t >= 1 || from == to) return t <= 0 ? from : to;
    const bool inwards = !(BigFloat(from.span) < BigFloat(to.span));
    const View& wide = inwards ? from : to;
    const View& narrow = inwards ? to : from;
    if (map_between(narrow, wide).distance() < 0.5)
        return view_between(wide, narrow, inwards ? t : 1 - t);
    const long bits = BigFloat::bits_for(std::max(0L, -narrow.span.magnitude()));
    return arc_between(from, to, BigPoint::of(to.center, bits) - BigPoint::of(from.center, bits),
                       t);
}

std::array<CameraMove, 2> flight_velocities(const View& from, const View& to) {
    const double moment =
        0.01 / (1 + std::abs(BigFloat(from.span).log2()) + std::abs(BigFloat(to.span).log2()));
    std::array moves{move_between(from, flight(from, to, moment)),
                     move_between(flight(from, to, 1 - moment), to)};
    for (CameraMove& move : moves) {
        for (double& part : move) part /= moment;
    }
    return moves;
}

}  // namespace juliascope
