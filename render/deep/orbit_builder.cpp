#include "render/deep/orbit_builder.h"

#include <algorithm>
#include <bit>

#include "render/base/error.h"
#include "render/base/stopwatch.h"
#include "render/base/with_fma.h"
#include "render/dynamics/growth.h"
#include "render/dynamics/traits.h"
#include "render/dynamics/trap.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// No pixel starts nearer to the reference orbit than the view's size / 2^innermost_bits, even in a
// poster or in a nearby view that borrows the orbit.
constexpr double innermost_bits = 64;
// Each step keeps this many bits below the innermost pixel's offset: more than a double's 53.
constexpr double guard_bits = 64;
// Where |Z|² is within this share of R², a double cannot be trusted to tell which pixels escape.
constexpr double grazing_share = 0x1p-20;

// Once an orbit may end, it still goes on for this much work, which takes a few milliseconds. That
// is usually long enough even for the pixel at the view's very centre.
constexpr double spare_work = 1 << 22;
// Pixels may go round the orbit of 0 many times, and are rounded at its end each time.
constexpr std::uint32_t least_steps_of_zero = 1 << 16;

// The trap at half its radius. With the reference orbit in here, any untrapped point is far off.
TrappingDisc<double> middle_of_trap(const RoundedOrbit& orbit) {
    TrappingDisc<double> trap = find_trap(orbit.c, orbit.radius_squared, 1 << 20);
    trap.radius_squared = trap.radius_squared > 1e-6 ? trap.radius_squared / 4 : 0;
    return trap;
}

RoundedOrbit with_no_points(const Scene& scene) {
    const Job job = plain_job(scene, {1, 1}, Precision::float64);
    RoundedOrbit orbit;
    orbit.power = perturbed_power(scene.formula);
    orbit.c = scene.formula.plane == Plane::parameter ? job.center : job.c;
    orbit.radius_squared = job.radius_squared;
    return orbit;
}

// Inside the set an offset shrinks for ever, so the bits need a cap.
long most_bits(int power, double log_innermost) {
    return static_cast<long>(2 * guard_bits - (power + 1) * log_innermost);
}

std::variant<FixedOrbit, BigOrbit> big_orbit(const Scene& scene, const RoundedOrbit& orbit,
                                             long bits) {
    const DecimalPoint& start = scene.view.center;
    const DecimalPoint& c = scene.formula.plane == Plane::parameter ? start : scene.c;
    const double start_norm = norm(Complex<double>{start.re.to_double(), start.im.to_double()});
    if (orbit.power == 2 && std::max(orbit.radius_squared, start_norm) < FixedOrbit::most_norm / 2)
        return FixedOrbit(c, start, bits);
    return BigOrbit(orbit.power, c, start, bits);
}

// The bits of accuracy that a view may give up, so that an orbit of `steps` steps can end early. A
// short orbit costs little, so that is none up to 4,096 steps, and then two for each doubling.
int bits_to_spare(std::uint32_t steps) {
    return std::clamp(2 * static_cast<int>(std::bit_width(steps)) - 26, 0, most_lost_bits);
}

}  // namespace

OrbitRequest OrbitRequest::of_center(const Scene& scene) {
    OrbitRequest request;
    if (scene.formula.plane == Plane::dynamic) request.scene.c = scene.c;
    request.scene.formula = scene.formula;
    request.scene.view.center = scene.view.center;
    request.scene.max_iter = scene.max_iter;
    request.scene.auto_iter = scene.auto_iter;
    request.scene.escape_radius = scene.escape_radius;
    request.log_radius = log_longest_span(scene.view);
    request.log_least_radius = log_shortest_span(scene.view);
    return request;
}

// The limit and the radii are rounded, so that the orbit is reused as the user moves about.
OrbitRequest OrbitRequest::of_zero(const Scene& scene, const ReferenceOrbit& center) {
    OrbitRequest request = of_center(scene);
    request.is_of_zero = true;
    request.scene.view.center = scene.c;
    const std::uint64_t limit = iteration_limit(scene, center.summary.small_steps);
    request.scene.max_iter = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::bit_ceil(limit), max_iteration_limit));
    const double log_radius = center.summary.log_radius_near_zero;
    request.log_radius = 2 * std::floor(log_radius / 2);
    request.log_least_radius =
        64 * std::floor((log_radius - 2 * scene.view.shear.octaves()) / 64 - 0.5);
    return request;
}

bool OrbitRequest::is_met_by(const ReferenceOrbit& orbit, OrbitRequest other) const {
    const ReferenceOrbit::Summary& summary = orbit.summary;
    // An orbit that ended by itself is the same for any limit that it would not have reached.
    const bool ended_by_itself =
        summary.ending != OrbitEnding::limit && summary.ending != OrbitEnding::cut;
    if (ended_by_itself && iteration_limit(scene, summary.small_steps) > summary.steps) {
        other.scene.max_iter = scene.max_iter;
        other.scene.auto_iter = scene.auto_iter;
    }
    // The view's size ends an orbit of 0 only after least_steps_of_zero, or by way of `auto_iter`.
    if (is_of_zero && summary.steps < least_steps_of_zero && (ended_by_itself || !scene.auto_iter))
        other.log_radius = log_radius;
    return *this == other;
}

// The first step from 0 takes an offset d to dⁿ.
OrbitBuilder::OrbitBuilder(const OrbitRequest& request, std::uint32_t most_steps)
    : request_(request),
      most_steps_(most_steps),
      c_varies_(request.scene.formula.plane == Plane::parameter),
      points_(with_no_points(request.scene)),
      log_radius_(request.log_radius * (request.is_of_zero ? points_.power : 1)),
      log_innermost_((std::min(0.0, request.log_least_radius) - innermost_bits) *
                     (request.is_of_zero ? points_.power : 1)),
      limit_(iteration_limit(request.scene, 0)),
      trap_(points_.power == 2 && !c_varies_ ? middle_of_trap(points_) : TrappingDisc<double>{}),
      orbit_(big_orbit(request.scene, points_, most_bits(points_.power, log_innermost_))) {
    if (c_varies_ || request.is_of_zero) points_.add({});
}

bool OrbitBuilder::run(std::uint32_t steps, OrbitProgress& progress,
                       const std::atomic<bool>* cancel) {
    was_stalled_ = summary_.steps > 0 && has_stalled();
    most_gain_before_ = most_gain_;
    const Stopwatch stopwatch;
    const double ms_before = progress.elapsed_ms;
    const auto run_with = [&](auto& orbit) {
        for (double report_at = 0; points_.points.size() <= steps;) {
            if (summary_.work >= report_at) {
                throw_if_cancelled(cancel);
                report_at = summary_.work + (1 << 18);
                progress.steps = summary_.steps;
                progress.share = share_done();
                progress.elapsed_ms = ms_before + stopwatch.elapsed_ms();
            }
            if (const std::optional<OrbitEnding> ending = add_point_and_step(orbit)) {
                summary_.ending = *ending;
                return true;
            }
        }
        return false;
    };
    return std::visit([&](auto& orbit) { return with_fma([&] { return run_with(orbit); }); },
                      orbit_);
}

template <typename Orbit>
std::optional<OrbitEnding> OrbitBuilder::add_point_and_step(Orbit& orbit) {
    const Wide point = orbit.point();
    points_.add(point);
    const std::uint32_t count = summary_.steps = points_.last();
    const Complex<double> z = points_.points.back();
    const double beyond = norm(z) - points_.radius_squared;
    if (std::abs(beyond) < grazing_share * points_.radius_squared) {
        grazes_.emplace_back(
            count, orbit.margin(request_.scene.radius_of_powers(), request_.scene.formula.plane));
    } else if (beyond > 0) {
        return OrbitEnding::escape;
    }
    if (count > 0 && trap_.holds(z)) return OrbitEnding::cycle;
    if (may_end_near_zero(point)) return OrbitEnding::near_zero;

    most_gain_ = std::max(most_gain_, gain_.exponent);
    if (log_radius_ + most_gain_ < -2) summary_.small_steps = count;
    if (count >= limit_) limit_ = iteration_limit(request_.scene, summary_.small_steps);
    if (count >= limit_) return OrbitEnding::limit;

    const Wide factor = points_.factor(point);
    if (settling_.has_settled(count, point, factor)) return OrbitEnding::cycle;
    gain_ = c_varies_ ? sum(loose_product(gain_, factor), {{1, 0}, 0}) : product(gain_, factor);
    const long step_bits = bits();
    summary_.work += static_cast<double>(step_bits);
    orbit.step(step_bits);
    return std::nullopt;
}

// Pixels leave an orbit's end with z rounded to double. That loses log₂(|Z| / the view's radius) of
// their bits, so none if the view is as large as Z by then. `best_end_` is the point so far at
// which the fewest are lost.
//
// A view may be very slow to get so large: beside a small copy of the Mandelbrot set, where the
// orbit repeats the copy's period many times, or where its growth has stalled. There a long orbit
// may lose a few bits; see bits_to_spare().
bool OrbitBuilder::may_end_near_zero(Wide point) {
    const std::uint32_t count = points_.last();
    const double log_view = log_radius_ + gain_.exponent;
    const double lost_bits = point.exponent - log_view;
    if (!work_at_good_end_) {
        if (lost_bits <= most_lost_bits) {
            summary_.log_radius_near_zero = std::min(summary_.log_radius_near_zero, log_view);
            // At a copy's period, this is log₂|c| in the copy's own plane, where the set is
            // within 2.
            const int log_c_in_copy = point.exponent + gain_.exponent / (points_.power - 1);
            if (lost_bits < best_end_.lost_bits &&
                (lost_bits <= 0 || log_c_in_copy < 4 || was_stalled_))
                best_end_ = {count, lost_bits};
        }
        if (best_end_.lost_bits > (count < most_steps_ ? bits_to_spare(count) : most_lost_bits))
            return false;
        work_at_good_end_ = summary_.work;
    }
    if (log_innermost_ + gain_.exponent >= point.exponent) return true;
    const bool wants_more = summary_.work < *work_at_good_end_ + spare_work ||
                            (request_.is_of_zero && count < least_steps_of_zero);
    if (wants_more && count < most_steps_) return false;

    // A later end that is about as near to 0 is better, since pixels come to it less often. Each
    // octave further from 0 loses a bit, which is allowed up to 8 bits in all.
    const std::uint32_t latest = std::min(count, best_end_.at + 2 * least_steps_of_zero);
    const std::uint32_t later = nearest_to_zero((best_end_.at + latest) / 2, latest);
    summary_.lost_bits = std::max(0.0, best_end_.lost_bits);
    const int further = points_[later].exponent - points_[best_end_.at].exponent;
    points_.end_at(further <= std::max(1.0, 8 - summary_.lost_bits) ? later : best_end_.at);
    return true;
}

long OrbitBuilder::bits() const {
    const double zoom_bits = std::max(innermost_bits, -log_innermost_ - gain_.exponent);
    return std::min(static_cast<long>(guard_bits + zoom_bits),
                    most_bits(points_.power, log_innermost_));
}

// This assumes that the view goes on growing at the pace so far. A step with b bits takes a time of
// about 1 + (b / 600)^1.6, and the bits fall as the view grows.
double OrbitBuilder::share_done() const {
    const auto time_from = [](double bits) { return bits * (1 + std::pow(bits / 600, 1.6) / 2.6); };
    const double depth = std::max(1.0, -log_radius_);
    const double by_growth = 1 - time_from(std::max(0.0, depth - most_gain_)) / time_from(depth);
    const double by_limit = request_.scene.auto_iter ? 0 : 1.0 * summary_.steps / limit_;
    return std::min(0.99, std::max(by_growth, by_limit));
}

std::uint32_t OrbitBuilder::nearest_to_zero(std::uint32_t from, std::uint32_t to) const {
    std::uint32_t nearest = to;
    for (std::uint32_t at = nearest; at-- > from;) {
        if (smaller(points_[at], points_[nearest])) nearest = at;
    }
    return nearest;
}

std::shared_ptr<const ReferenceOrbit> OrbitBuilder::finished(
    RoundedOrbit points, ReferenceOrbit::Summary summary, const std::atomic<bool>* cancel) const {
    if (summary.ending != OrbitEnding::near_zero) {
        // Pixels leave the end with their z for their offset from the orbit of 0.
        const double log_z =
            std::max<double>(points[points.last()].exponent, log_radius_ + gain_.exponent);
        summary.log_radius_near_zero = std::min(summary.log_radius_near_zero, log_z);
    }
    if (!grazes_.empty() && grazes_.front().first <= points.last()) {
        std::vector<Wide> margins(points.points.size());
        for (std::size_t at = 0; at < margins.size(); ++at) margins[at] = points.margin(at);
        for (const auto& [at, margin] : grazes_) {
            if (at < margins.size()) margins[at] = margin;
        }
        points.margins = std::move(margins);
    }
    const std::optional<int> dc_exponent =
        c_varies_ ? std::optional(static_cast<int>(log_radius_)) : std::nullopt;
    return std::make_shared<const ReferenceOrbit>(std::move(points), summary, dc_exponent, cancel);
}

std::shared_ptr<const ReferenceOrbit> OrbitBuilder::finish(const std::atomic<bool>* cancel) {
    return finished(std::move(points_), summary_, cancel);
}

std::shared_ptr<const ReferenceOrbit> OrbitBuilder::cut(const std::atomic<bool>* cancel) {
    const std::uint32_t end = nearest_to_zero(points_.last() / 2, points_.last());
    const bool may_go_on = points_.last() < most_steps_;
    RoundedOrbit points = may_go_on ? RoundedOrbit(points_) : std::move(points_);
    points.end_at(end);
    ReferenceOrbit::Summary summary = summary_;
    summary.ending = OrbitEnding::cut;
    return finished(std::move(points), summary, cancel);
}

}  // namespace juliascope
