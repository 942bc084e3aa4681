#include "render/rays/sight.h"

#include <utility>

namespace juliascope {
namespace {

Point direction_of(Wide z) {
    const Point digits(z.digits.re, z.digits.im);
    return digits == 0.0 ? digits : digits / std::abs(digits);
}

// A cubic from 0 to 1, at the share `t` of its way. It leaves and arrives in those directions.
Point on_cubic(double t, Point leaving, Point arriving) {
    return t * t * (3 - 2 * t) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

}  // namespace

Sight Sight::of(const View& view, Size picture) {
    const double log_pixel = log_shortest_span(view) - std::log2(picture.shorter());
    const double reach = std::hypot(picture.width, picture.height) / picture.shorter() / 2;
    return {BigPoint::of(view.center, bits_to_resolve(log_pixel)),
            log_longest_span(view) + std::log2(1.05 * reach), log_pixel};
}

bool Sight::misses(Wide offset, double log_size) const {
    return log2_size(offset) > log_of_sum(log_radius, log_size);
}

bool Sight::nears(Wide from, Wide to) const {
    const Wide chord = to - from;
    const double log_length = log2_size(chord);
    if (misses(from, log_length + 1)) return false;
    if (log_length < log_radius - 4) return true;
    const Point centre_on_chord = -nearest_double(from / chord);
    const double aside = std::abs(centre_on_chord - std::clamp(centre_on_chord.real(), 0.0, 1.0));
    return aside < 0.25 + std::exp2(log_radius - log_length);
}

ViewMap sight_to_view(const View& view, const Sight& sight) {
    return map_between({view.center, BigFloat::exp2(sight.log_radius).to_decimal(17)}, view);
}

std::vector<std::vector<Offset>> lines_in_view(const Curves& curves, const Sight& sight,
                                               const View& view) {
    const ViewMap to_view = sight_to_view(view, sight);
    std::vector<std::vector<Offset>> lines;
    for (const Curve& curve : curves) {
        std::vector<Offset>& line = lines.emplace_back();
        for (const CurvePoint& point : curve)
            line.push_back(to_view({point.at.real(), point.at.imag()}));
    }
    return lines;
}

void CurvePen::bend(const CurveEnd& from, const CurveEnd& to) {
    const Wide chord = to.offset - from.offset;
    if (!sight.nears(from.offset, to.offset)) return lift();
    if (log2_size(chord) < sight.log_pixel) return line(from, to);
    const Wide unit = wide_exp2(-sight.log_radius);
    const Point leaving = -direction_of(from.tangent / chord);
    const Point arriving = -direction_of(to.tangent / chord);
    const double bent = std::abs(leaving - 1.0) + std::abs(arriving - 1.0);
    const double pixels = std::exp2(log2_size(chord) - sight.log_pixel);
    const int pieces = static_cast<int>(std::min(1 + std::sqrt(2 * pixels * bent), 256.0));
    const double first_room = std::abs(nearest_double(from.tangent * unit));
    const double last_room = std::abs(nearest_double(to.tangent * unit));
    for (int i = open_.empty() ? 0 : 1; i <= pieces; ++i) {
        const double t = static_cast<double>(i) / pieces;
        add({nearest_double((from.offset + chord * on_cubic(t, leaving, arriving)) * unit),
             std::lerp(first_room, last_room, t)});
    }
}

void CurvePen::line(const CurveEnd& from, const CurveEnd& to) {
    if (!sight.nears(from.offset, to.offset)) return lift();
    const Wide unit = wide_exp2(-sight.log_radius);
    const auto point = [&](Wide offset, const CurveEnd& end) {
        return CurvePoint{nearest_double(offset * unit),
                          std::abs(nearest_double(end.tangent * unit))};
    };
    const Wide back = from.offset - to.offset;
    const double log_enough = log_of_sum(sight.log_radius + 1, log2_size(to.offset));
    if (log2_size(back) > log_enough + 4) {
        lift();
        add(point(to.offset + wide_exp2(log_enough) * direction_of(back), to));
    } else if (open_.empty()) {
        add(point(from.offset, from));
    }
    add(point(to.offset, to));
}

// The last point is replaced for as long as it is close to the one before it.
void CurvePen::add(CurvePoint point) {
    const double close = std::exp2(sight.log_pixel - sight.log_radius) / 2;
    if (open_.size() > 1 && std::abs(open_.back().at - open_[open_.size() - 2].at) < close)
        open_.pop_back();
    open_.push_back(point);
}

void CurvePen::lift() {
    if (!open_.empty()) curves_.push_back(std::exchange(open_, {}));
}

Curves CurvePen::curves() {
    lift();
    return curves_;
}

}  // namespace juliascope
