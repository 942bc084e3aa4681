#include "render/rays/cusps.h"

#include <memory>

#include "render/base/error.h"
#include "render/dynamics/remembered.h"
#include "render/rays/exact_orbits.h"
#include "render/rays/landing_angles.h"
#include "render/rays/traced_ray.h"

namespace juliascope {
namespace {

constexpr double thin_room = 0.6;     // In pixels. A channel is about π times as wide as its room.
constexpr double least_length = 2.5;  // In pixels, of a thin part that is worth drawing.
constexpr double log_finest_pixel = -13;  // Of the whole set's cusps, which bounds their number.

// The cusps of the whole set, in the plane's own lengths. Each runs from its pinch point outwards.
class CuspTree {
public:
    CuspTree(const Parabolic& parabolic, const ExternalAngle& angle, double log_pixel,
             const std::atomic<bool>* cancel)
        : power_(parabolic.power), c_(point_of(parabolic.c)), pixel_(std::exp2(log_pixel)) {
        // The step that comes before the angle's own is nearest to 0, where the cycle is coarsest.
        RayWalk& walk = kept_walk({power_, Plane::dynamic, parabolic.c, cancel},
                                  stepped(angle, power_, parabolic.ray_period() - 1));
        const TracedRay ray = trace_ray(walk, {{}, 2, log_pixel - 1}, parabolic);
        if (ray.end != TracedRay::End::lands) return;
        Curve curve(ray.curves.back().rbegin(), ray.curves.back().rend());
        for (CurvePoint& point : curve) point = {4.0 * point.at, 4 * point.room};
        for (std::size_t step = 0; step < parabolic.ray_period(); ++step) {
            std::erase_if(curve, [](const CurvePoint& point) { return point.room > 1; });
            of_cycle.push_back(curve);
            for (auto& [z, room] : curve) {
                room *= stretch_at(z);
                z = std::pow(z, power_) + c_;
            }
        }

        all = of_cycle;
        for (std::size_t i = 0; i < all.size(); ++i) {
            throw_if_cancelled(cancel);
            for (int root = 0; root < power_; ++root) {
                Curve earlier = preimage(all[i], root);
                if (thin_length(earlier) > least_length * pixel_ &&
                    (i >= of_cycle.size() || !is_on_cycle(earlier.front().at)))
                    all.push_back(std::move(earlier));
            }
        }
    }

    Curves of_cycle;
    Curves all;

private:
    [[nodiscard]] double stretch_at(Point z) const {
        return power_ * std::pow(std::abs(z), power_ - 1);
    }

    [[nodiscard]] bool is_on_cycle(Point z) const {
        return std::ranges::any_of(
            of_cycle, [&](const Curve& curve) { return std::abs(curve.front().at - z) < 1e-9; });
    }

    // Along the curve, the root's angle changes by an n-th of that of z − c.
    [[nodiscard]] Curve preimage(const Curve& curve, int root) const {
        Curve earlier;
        double angle = std::arg(curve.front().at - c_) + full_turn * root;
        for (const auto& [z, room] : curve) {
            angle += std::remainder(std::arg(z - c_) - angle, full_turn);
            const Point at = std::polar(std::pow(std::norm(z - c_), 0.5 / power_), angle / power_);
            if (earlier.size() > 1 &&
                std::abs(earlier.back().at - earlier[earlier.size() - 2].at) < pixel_)
                earlier.pop_back();
            earlier.push_back({at, room / stretch_at(at)});
        }
        return earlier;
    }

    [[nodiscard]] double thin_length(const Curve& curve) const {
        double length = 0;
        for (std::size_t i = 1; i < curve.size() && curve[i - 1].room < thin_room * pixel_; ++i)
            length += std::abs(curve[i].at - curve[i - 1].at);
        return length;
    }

    int power_;
    Point c_;
    double pixel_;
};

// A close view is a small copy of the one that its orbits come to, so its cusps are found there and
// taken back.
class LeadIn {
public:
    // It ends where the view is large, or has 0 or the cycle in it. It has no end if it escapes.
    LeadIn(const Parabolic& parabolic, const Sight& sight, const std::atomic<bool>* cancel)
        : power_(parabolic.power) {
        constexpr std::size_t most_steps = 20'000;
        const long bits = sight.centre.re.bits();
        BigOrbit orbit(power_, parabolic.c.with_bits(bits), sight.centre);
        Wide radius = wide_exp2(sight.log_radius);
        for (;; orbit.step(bits)) {
            throw_if_cancelled(cancel);
            const BigPoint& z = orbit.exact_point();
            const double log_radius = log2_size(radius);
            if (log_radius > std::min(-4.0, z.log2() - 3) || shares_.size() == most_steps ||
                (z - cycle_point_near(parabolic, z)).log2() < log_radius + 2) {
                end = Sight{z, log_radius + (shares_.empty() ? 0 : 1),
                            log_radius + sight.log_pixel - sight.log_radius};
                unit_ = radius;
                return;
            }
            if (z.log2() > 2) return;
            shares_.push_back(point_of(radius / orbit.point()));
            for (int i = 1; i < power_; ++i) radius = radius * orbit.point();
            radius = radius * Point(power_);
        }
    }

    // From an offset in units of end's radius to one in the first sight's.
    [[nodiscard]] CurvePoint taken_back(CurvePoint point) const {
        const Point scale = point_of(wide_exp2(end->log_radius) / unit_);
        point = {point.at * scale, point.room * std::abs(scale)};
        for (std::size_t step = shares_.size(); step-- > 0;) {
            // A step takes the offset u to ((1 + s u)ⁿ − 1) / (n s), for the share s.
            const Point x = shares_[step] * point.at * double(power_);
            const double root = 1.0 / power_;
            if (std::norm(x) < 1e-24) continue;
            point.at = std::norm(x) < 1e-8
                           ? point.at * (1.0 + x * (root - 1) / 2.0 * (1.0 + x * (root - 2) / 3.0))
                           : (std::pow(1.0 + x, root) - 1.0) / shares_[step];
        }
        return point;
    }

    std::optional<Sight> end;

private:
    int power_;
    Wide unit_;                  // What the first sight's radius has become.
    std::vector<Point> shares_;  // That radius at each step, over the centre's z.
};

// The curve's distance from a point.
double gap_between(const Curve& curve, Point z) {
    double least = HUGE_VAL;
    for (std::size_t i = 1; i < curve.size(); ++i) {
        const Point chord = curve[i].at - curve[i - 1].at;
        const double along =
            std::clamp(((z - curve[i - 1].at) / (chord + 1e-300)).real(), 0.0, 1.0);
        least = std::min(least, std::abs(curve[i - 1].at + along * chord - z));
    }
    return least;
}

// The parts that are both thin and in sight. A curve that comes into sight is cut where it does.
void add_thin_parts(Curves& parts, const Curve& curve, double pixel) {
    Curve part;
    const auto end_part = [&] {
        if (part.size() > 1 && std::abs(part.back().at - part.front().at) > least_length * pixel)
            parts.push_back(part);
        part.clear();
    };
    for (std::size_t i = 1; i < curve.size() && curve[i - 1].room < thin_room * pixel; ++i) {
        const auto& [from, to] = std::tie(curve[i - 1], curve[i]);
        const Point chord = to.at - from.at;
        // The shares of the chord at which it crosses the unit circle.
        const Point nearest = -from.at / chord;
        const double half = std::sqrt(1 / std::norm(chord) - nearest.imag() * nearest.imag());
        const double widens = to.room < thin_room * pixel
                                  ? 1
                                  : (thin_room * pixel - from.room) / (to.room - from.room);
        const double first = std::max(0.0, nearest.real() - half);
        const double last = std::min(widens, nearest.real() + half);
        if (!(half > 0 && first < last)) continue;
        if (first > 0) end_part();
        if (part.empty()) part.push_back({from.at + first * chord, from.room});
        part.push_back({from.at + last * chord, to.room});
    }
    end_part();
}

}  // namespace

Curves thin_cusps(const Parabolic& parabolic, const Sight& sight, const std::atomic<bool>* cancel) {
    const Parabolic exact = refined(parabolic, sight.centre.re.bits(), cancel);
    const LeadIn lead_in(exact, sight, cancel);
    if (!lead_in.end) return {};
    const Sight& later = *lead_in.end;

    const auto name = std::pair(parabolic.power, parabolic.c.to_places(40));
    const ExternalAngle angle =
        remembered(name, [&] { return angles_of_parabolic(parabolic, cancel).front(); });
    const double log_pixel = std::max(std::floor(2 * later.log_pixel) / 2, log_finest_pixel);
    const auto tree = remembered(std::pair(name, log_pixel), [&] {
        return std::make_shared<const CuspTree>(parabolic, angle, log_pixel, cancel);
    });

    const Point centre = point_of(later.centre);
    const double radius = std::exp2(later.log_radius);
    const double pixel = std::exp2(later.log_pixel - later.log_radius);
    const bool is_close = later.log_pixel < log_finest_pixel;
    Curves parts;
    for (std::size_t i = 0; i < tree->all.size(); ++i) {
        if (gap_between(tree->all[i], centre) > radius + std::exp2(log_pixel + 2)) continue;
        if (i < tree->of_cycle.size() && is_close) {
            RayWalk& walk =
                kept_walk({parabolic.power, Plane::dynamic, parabolic.c, cancel},
                          stepped(angle, parabolic.power, parabolic.ray_period() - 1 + i));
            for (const Curve& curve : trace_ray(walk, later, parabolic).curves)
                add_thin_parts(parts, {curve.rbegin(), curve.rend()}, pixel);
        } else if (later.log_pixel > log_finest_pixel - 2) {
            Curve curve = tree->all[i];
            for (auto& [z, room] : curve)
                std::tie(z, room) = std::pair((z - centre) / radius, room / radius);
            add_thin_parts(parts, curve, pixel);
        }
    }
    for (Curve& part : parts) {
        throw_if_cancelled(cancel);
        for (CurvePoint& point : part) point = lead_in.taken_back(point);
    }
    return parts;
}

}  // namespace juliascope
