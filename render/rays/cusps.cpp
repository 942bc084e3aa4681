#include "render/rays/cusps.h"

#include <deque>
#include <map>
#include <memory>
#include <queue>

#include "render/base/error.h"
#include "render/dynamics/remembered.h"
#include "render/find/landmarks.h"
#include "render/rays/landing_angles.h"
#include "render/rays/traced_ray.h"

namespace juliascope {
namespace {

constexpr double thin_room = 0.6;     // In pixels. A channel is about π times as wide as its room.
constexpr double least_length = 2.5;  // In pixels, of a thin part that is worth drawing.
// The rays at the cycle are traced no more finely than this for the whole set.
constexpr double log_finest_pixel = -18;
constexpr std::size_t most_pinch_points = 60'000;

// The part of a curve from its start to where its room is `room`, with points `spacing` apart or
// more.
Curve start_of(const Curve& curve, double room, double spacing) {
    Curve start;
    for (const CurvePoint& point : curve) {
        if (start.size() > 1 && std::abs(start.back().at - start[start.size() - 2].at) < spacing)
            start.pop_back();
        start.push_back(point);
        if (point.room > room) break;
    }
    return start;
}

// The cusps of the whole set, in the plane's own lengths. Those at the cycle are traced. Any other
// pinch point is a preimage of the cycle, and its cusps are preimages of those.
class CuspTree {
public:
    CuspTree(const Parabolic& parabolic, const ExternalAngle& angle, double log_pixel,
             const std::atomic<bool>* cancel)
        : power_(parabolic.power), c_(nearest_double(parabolic.c)), period_(parabolic.period) {
        trace_cycle(parabolic, angle, std::max(log_pixel, log_finest_pixel), cancel);
        find_pinch_points(std::exp2(log_pixel));
    }

    // Each runs from its pinch point outwards. Number i is at the cycle's point i modulo its
    // period.
    Curves of_cycle;

    // The other cusps that may have a thin part within `radius` of `centre`.
    [[nodiscard]] Curves others_near(Point centre, double radius, double pixel,
                                     const std::atomic<bool>* cancel) const {
        std::map<std::pair<std::size_t, int>, Curve> starts;  // By the cusp, and log₂ of its pixel.
        Curves curves;
        for (std::size_t pinch = period_; pinch < pinches_.size(); ++pinch) {
            throw_if_cancelled(cancel);
            const Pinch& at = pinches_[pinch];
            const int octave = std::ilogb(pixel / at.scale);
            for (std::size_t cusp = at.on_cycle; cusp < of_cycle.size(); cusp += period_) {
                Curve& start = starts[{cusp, octave}];
                // The scale changes along a cusp, so this takes more than should be thin.
                if (start.empty())
                    start =
                        start_of(of_cycle[cusp], std::ldexp(8.0, octave), std::ldexp(1.0, octave));
                const double length = at.scale * std::abs(start.back().at - start.front().at);
                if (length > least_length * pixel && std::abs(at.z - centre) < radius + 4 * length)
                    curves.push_back(preimage(start, pinch));
            }
        }
        return curves;
    }

private:
    struct Pinch {
        Point z;
        std::size_t image;     // The pinch point that one step takes it to.
        std::size_t on_cycle;  // The cycle's point that it first comes to...
        double scale;          // ...and its own size over that point's.
    };

    // The ray one step before the angle's lands nearest to 0. The set is largest there, so its
    // images lose no accuracy.
    void trace_cycle(const Parabolic& parabolic, const ExternalAngle& angle, double log_pixel,
                     const std::atomic<bool>* cancel) {
        RayWalk& walk = kept_walk({power_, Plane::dynamic, parabolic.c, cancel},
                                  stepped(angle, power_, parabolic.ray_period() - 1));
        TracedRay ray = trace_ray(walk, {{}, 2, log_pixel}, parabolic);
        while (ray.end != TracedRay::End::lands) {
            log_pixel += 2;
            if (log_pixel > -6) throw NotFound("a ray does not reach the parabolic cycle.");
            ray = trace_ray(walk, {{}, 2, log_pixel}, parabolic);
        }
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
    }

    // The largest come first. Sizes are measured at the cycle's first point.
    void find_pinch_points(double pixel) {
        std::priority_queue<std::pair<double, std::size_t>> waiting;
        double size = 1;
        for (std::size_t i = 0; i < period_; ++i) {
            pinches_.push_back({of_cycle[i].front().at, i, i, 1});
            waiting.emplace(size, i);
            size *= stretch_at(pinches_.back().z);
        }
        while (!waiting.empty() && pinches_.size() < most_pinch_points) {
            const auto [image_size, image] = waiting.top();
            waiting.pop();
            const Pinch later = pinches_[image];
            const Point before_on_cycle = pinches_[(image + period_ - 1) % period_].z;
            for (int root = 0; root < power_; ++root) {
                const Point z = std::pow(later.z - c_, 1.0 / power_) *
                                std::polar(1.0, full_turn * root / power_);
                const bool is_on_cycle =
                    image < period_ && std::abs(z - before_on_cycle) < std::abs(z) / power_;
                if (is_on_cycle || image_size / stretch_at(z) < 4 * pixel) continue;
                waiting.emplace(image_size / stretch_at(z), pinches_.size());
                pinches_.push_back({z, image, later.on_cycle, later.scale / stretch_at(z)});
            }
        }
    }

    [[nodiscard]] double stretch_at(Point z) const {
        return power_ * std::pow(std::abs(z), power_ - 1);
    }

    // Takes a cusp from the cycle back to that pinch point. Each point's root is the one beside the
    // root of the point before it.
    [[nodiscard]] Curve preimage(Curve curve, std::size_t pinch) const {
        std::deque<Point> way;
        for (; pinch >= period_; pinch = pinches_[pinch].image) way.push_front(pinches_[pinch].z);
        for (Point root : way) {
            Point last = curve.front().at - c_;
            for (auto& [z, room] : curve) {
                const Point ratio = (z - c_) / last;
                last = z - c_;
                z = root *= power_ == 2 ? std::sqrt(ratio) : std::pow(ratio, 1.0 / power_);
                room *= std::sqrt(std::norm(z) / std::norm(last)) / power_;
            }
        }
        return curve;
    }

    int power_;
    Point c_;
    std::size_t period_;
    std::vector<Pinch> pinches_;  // The cycle's own come first.
};

// A close view is a small copy of the one that its orbits come to, so its cusps are found there and
// taken back.
class LeadIn {
public:
    // Follows the view until it is large, or has 0 or a point of the cycle in it. `end` is that
    // later view, or nothing if the whole view escapes first.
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
            shares_.push_back(nearest_double(radius / orbit.point()));
            for (int i = 1; i < power_; ++i) radius = radius * orbit.point();
            radius = radius * Point(power_);
        }
    }

    // From an offset in units of end's radius to one in the first sight's.
    [[nodiscard]] CurvePoint taken_back(CurvePoint point) const {
        const Point scale = nearest_double(wide_exp2(end->log_radius) / unit_);
        point = {point.at * scale, point.room * std::abs(scale)};
        for (std::size_t step = shares_.size(); step-- > 0;) {
            // A step takes the offset u to ((1 + s u)ⁿ − 1) / (n s), for the share s.
            const Point x = shares_[step] * point.at * static_cast<double>(power_);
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
        if (!std::isfinite(half + nearest.real()) || first >= last) continue;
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
    const double log_pixel = std::max(std::floor(later.log_pixel), 2 * log_finest_pixel);
    const auto tree = remembered(std::pair(name, log_pixel), [&] {
        return std::make_shared<const CuspTree>(parabolic, angle, log_pixel, cancel);
    });

    const Point centre = nearest_double(later.centre);
    const double radius = std::exp2(later.log_radius);
    const double pixel = std::exp2(later.log_pixel - later.log_radius);
    Curves parts;
    const auto add = [&](Curve curve) {
        for (CurvePoint& point : curve) point = {(point.at - centre) / radius, point.room / radius};
        add_thin_parts(parts, curve, pixel);
    };
    if (later.log_pixel >= log_pixel) {
        for (Curve& curve : tree->others_near(centre, radius, pixel * radius, cancel))
            add(std::move(curve));
    }
    for (std::size_t i = 0; i < tree->of_cycle.size(); ++i) {
        if (later.log_pixel >= log_finest_pixel) {
            add(tree->of_cycle[i]);
        } else if (gap_between(tree->of_cycle[i], centre) < radius + 1e-3) {
            RayWalk& walk =
                kept_walk({parabolic.power, Plane::dynamic, parabolic.c, cancel},
                          stepped(angle, parabolic.power, parabolic.ray_period() - 1 + i));
            for (const Curve& curve : trace_ray(walk, later, parabolic).curves)
                add_thin_parts(parts, {curve.rbegin(), curve.rend()}, pixel);
        }
    }
    for (Curve& part : parts) {
        throw_if_cancelled(cancel);
        for (CurvePoint& point : part) point = lead_in.taken_back(point);
    }
    return parts;
}

}  // namespace juliascope
