#include "render/deep/center_orbit.h"

#include <algorithm>
#include <utility>

#include "render/base/error.h"
#include "render/base/with_fma.h"
#include "render/dynamics/growth.h"
#include "render/numbers/big_float.h"
#include "render/orbit/perturbed_loop.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// Shows the orbit to a watcher, which has these members:
//
//     void see(Complex<double> z, int exponent, Wide d);
//     bool see_whole(const Skip&, Wide d);
//     bool is_done() const;
//
// see() gets the point z × 2^exponent and its offset. If see_whole() returns false, see() gets each
// of the skip's points. The orbit skips only while d is so small that the reference orbit's points
// will do for its own.
template <typename Watcher>
struct EveryPoint : CountObserver {
    Watcher& watcher;
    std::uint32_t budget;

    template <typename Orbit>
    void step(const Orbit& orbit, bool /*lanes*/, Wide z) const {
        const int exponent = z.exponent < tiny_exponent ? z.exponent : 0;
        watcher.see(scaled(z.digits, z.exponent - exponent), exponent, orbit.d);
    }

    template <typename Orbit>
    void step(const Orbit& orbit, bool /*lanes*/, Complex<double> z) const {
        watcher.see(z, 0, orbit.d);
    }

    static std::uint32_t choose_skip(const ReferenceView<double>& reference, std::uint32_t at,
                                     int d_exponent, int dc_exponent) {
        return reference.longest_skip(at, d_exponent + 16, dc_exponent);
    }

    template <typename Orbit>
    void skip(const Orbit& orbit, bool /*lanes*/, const ReferenceView<double>& reference,
              const Skip& skip, Wide d) const {
        const std::uint32_t left = budget - std::min(budget, orbit.count);
        if (skip.length <= left && watcher.see_whole(skip, d)) return;
        const std::uint32_t end = orbit.at + std::min(skip.length, left);
        for (std::uint32_t at = orbit.at; at < end && !watcher.is_done(); ++at)
            watcher.see(reference.points[at], reference.exponents[at], {});
    }

    template <typename Orbit>
    [[nodiscard]] bool has_seen_enough(const Orbit& /*orbit*/) const {
        return watcher.is_done();
    }
};

struct OrbitEnd {
    Complex<double> z;
    std::uint32_t count;
    bool escaped;
};

// In the parameter plane the first point is c.
template <typename Watcher>
OrbitEnd follow(const DeepPlan& plan, const Scene& scene, std::uint32_t budget, Watcher& watcher,
                const std::atomic<bool>* cancel) {
    Job job = plain_job(scene, {1, 1}, Precision::deep);
    job.budget = job.max_iter = std::max(budget, 1U);
    job.deep = std::make_shared<DeepPlan>(plan);
    const PerturbedSetup<double> setup = make_perturbed_setup<double>(job, job.rect, {});
    return with_family(plan, [&]<Family family>() {
        return with_fma([&] {
            const PerturbedLoop<double, family> loop{{setup}};
            Watcher own = watcher;  // A copy can stay in registers.
            EveryPoint<Watcher> observer{{}, own, job.budget};
            auto orbit = loop.start(0, 0);
            loop.go_to_first_point(orbit, loop.frame.point(0, 0), observer);
            while (!loop.run(orbit, 1 << 12, observer)) throw_if_cancelled(cancel);
            watcher = own;
            return OrbitEnd{scaled(orbit.d.digits, std::min(orbit.d.exponent, 400)), orbit.count,
                            orbit.count < job.budget && !own.is_done()};
        });
    });
}

// Feeds an orbit to a Growth. Growth::step() is slow, but most steps only multiply the view's
// radius, so those are gathered into one Growth::coast(). The first `points` points are seen one by
// one. After them whole skips are gathered too, which makes the steady origin a little rough, and
// after most_late_moves more points the watcher gives up.
class GrowthWatcher {
public:
    GrowthWatcher(Growth& growth, int power, double log_least, std::int64_t points,
                  std::uint32_t unsettled_steps)
        : growth_(&growth),
          power_(power),
          log_least_(log_least),
          points_left_(points),
          settles_below_(points - unsettled_steps) {}

    void see(Complex<double> z, int exponent, Wide /*d*/) {
        --points_left_;
        const double size = norm(z);
        double next = gain_ * (power_ * power_ * size);
        for (int i = 2; i < power_; ++i) next *= size;
        if (exponent == 0 && size > clear_ * gain_ && next > least_ && next < most_) {
            gain_ = next;
            ++gathered_;
        } else {
            *this = stepped(*this, exponent + std::log2(size) / 2);
        }
    }

    bool see_whole(const Skip& skip, Wide d) {
        if (points_left_ > 0) return false;
        flush();
        if (growth_->log_radius() > skip.unit) {
            points_left_ += skip.length - 1;
            return false;
        }
        growth_->coast(skip.length, log2_size(skip.factor_at<true>(d)), log2_size(skip.shift));
        return true;
    }

    [[nodiscard]] bool has_its_fate() const { return has_its_fate_; }
    [[nodiscard]] bool is_done() const { return has_its_fate_ || points_left_ < -most_late_moves; }

    void flush() {
        growth_->coast(std::exchange(gathered_, 0), std::log2(gain_) / 2);
        gain_ = least_ = most_ = 1;
    }

private:
    static constexpr std::int64_t most_late_moves = 1 << 18;

    [[gnu::noinline]] static GrowthWatcher stepped(GrowthWatcher watcher, double log_distance) {
        Growth& growth = *watcher.growth_;
        watcher.flush();
        growth.step(log_distance);
        watcher.has_its_fate_ =
            growth.grown() || (watcher.points_left_ <= watcher.settles_below_ &&
                               (growth.settled() || growth.log_radius() < watcher.log_least_));
        const auto as_gain = [&](double log_radius) {
            return std::exp2(std::clamp(2 * (log_radius - growth.log_radius()), -600.0, 600.0));
        };
        const Growth::Coasting range = growth.coasting();
        watcher.least_ = as_gain(range.least_log_radius);
        watcher.most_ = as_gain(range.most_log_radius);
        watcher.clear_ = std::exp2(2 * (growth.log_radius() + Growth::clear_bits));
        return watcher;
    }

    Growth* growth_;
    int power_;
    double log_least_;
    std::int64_t points_left_;
    // A view shrinks in a narrow gate (see render/dynamics/gate.cpp) just as it does on a cycle.
    // The reference orbit can tell the two apart, so a view counts as settled only after that
    // orbit's last step, when `points_left_` is down to this.
    std::int64_t settles_below_;
    bool has_its_fate_ = false;
    std::uint32_t gathered_ = 0;
    double gain_ = 1;   // The gathered steps have multiplied the radius squared by this...
    double least_ = 1;  // ...which must stay between these two.
    double most_ = 1;
    double clear_ = 0;  // Each |z|² must be above this times the gain.
};

// Follows a disc that holds the true orbits of all pixels, and the computed ones too. While the
// disc is far smaller than z, a step is taken to stretch it evenly.
struct DiscWatcher {
    void see(Complex<double> z, int exponent, Wide d) {
        const double rounding = 0x1p-52 * (std::abs(d.digits.re) + std::abs(d.digits.im));
        const double size = std::sqrt(norm(z));
        // Wide numbers are slow, so the radius is left as an ordinary number while it can be.
        if (exponent == 0 && d.exponent == 0 && orbit->power == 2 && radius.exponent > -500) {
            const double r = narrowed(radius).re + rounding;
            radius = {{r * 2 * (r < size * 0x1p-10 ? size : size + r) + narrowed(dc).re, 0}, 0};
            return;
        }
        radius = sum(widened(radius.digits, radius.exponent), widened({rounding, 0}, d.exponent));
        Wide outer = widened({size, 0}, exponent);
        if (radius.exponent > outer.exponent - 10) outer = sum(outer, radius);
        radius = sum(product(radius, orbit->factor(outer)), dc);
    }

    // Across a disc of radius r, a skip's derivative is at most 1 + r / 2^unit times that at the
    // centre.
    bool see_whole(const Skip& skip, Wide d) {
        const auto size = [](Wide z) {
            return widened({std::sqrt(norm(z.digits)), 0}, z.exponent);
        };
        const Wide shifted =
            sum(widened(radius.digits, radius.exponent), product(size(skip.shift), dc));
        if (shifted.exponent >= skip.unit) return false;
        const Wide stretch =
            widened({1 + scaled(shifted.digits, shifted.exponent - skip.unit).re, 0});
        radius = product(product(shifted, stretch), size(skip.factor_at<true>(d)));
        return true;
    }

    [[nodiscard]] bool is_done() const { return !(narrowed(radius).re < 0x1p-14); }

    const RoundedOrbit* orbit;
    Wide radius;
    Wide dc;
};

struct Recorder {
    void see(Complex<double> z, int exponent, Wide /*d*/) {
        if (count++ >= first) points->push_back(scaled(z, exponent));
    }

    bool see_whole(const Skip& skip, Wide /*d*/) {
        if (count + skip.length > first) return false;
        count += skip.length;
        return true;
    }

    static bool is_done() { return false; }

    std::vector<Complex<double>>* points;
    std::uint32_t count;
    std::uint32_t first;
};

}  // namespace

ViewGrowth growth_of(const DeepPlan& plan, const Scene& scene, const std::atomic<bool>* cancel) {
    const ReferenceOrbit::Summary& center = plan.center->summary;
    const bool never_grows =
        center.ending == OrbitEnding::cycle || center.ending == OrbitEnding::cut;
    const std::uint32_t limit = scene.auto_iter ? max_iteration_limit : scene.max_iter;

    const int power = plan.center->points.power;
    const double log_radius = log_longest_span(scene.view);
    Growth growth(power, log_radius, scene.formula.plane);
    // A view whose radius falls below 2^log_least is taken to be attracted by a cycle.
    const double log_least = 2 * power * std::min({log_radius, center.log_radius_near_zero, -32.0});
    GrowthWatcher watcher(growth, power, log_least,
                          4 * (std::int64_t{center.steps} + plan.zero->summary.steps) + (1 << 20),
                          center.steps);
    const OrbitEnd end =
        follow(plan, scene, never_grows ? std::min(limit, center.steps) : limit, watcher, cancel);
    watcher.flush();

    const bool grows = growth.grown() || end.escaped;
    return {grows ? growth.lead_in() : 0, growth.steady_origin(),
            !grows && (watcher.has_its_fate() || center.ending == OrbitEnding::cycle),
            end.count < limit ? end.count : UINT32_MAX};
}

bool stays_tiny(const DeepPlan& plan, const Scene& scene, std::uint32_t steps,
                const std::atomic<bool>* cancel) {
    const Wide radius = widened({4, 0}, plan.exponent + 2);  // Room for a picture of any shape.
    DiscWatcher watcher{&plan.center->points, radius, plan.c_varies ? radius : Wide{}};
    follow(plan, scene, steps, watcher, cancel);
    return !watcher.is_done();
}

std::vector<Complex<double>> center_points(const DeepPlan& plan, const Scene& scene,
                                           std::uint32_t first, std::uint32_t last,
                                           const std::atomic<bool>* cancel) {
    std::vector<Complex<double>> points;
    const bool starts_at_zero = plan.c_varies && !plan.starts_at_c;
    if (starts_at_zero && first == 0) points.emplace_back();
    Recorder recorder{&points, starts_at_zero ? 1U : 0U, first};
    const OrbitEnd end = follow(plan, scene, last + 1, recorder, cancel);
    if (end.escaped) points.push_back(end.z);
    points.resize(std::min<std::size_t>(points.size(), last + 1 - first));
    return points;
}

}  // namespace juliascope
