#include "render/export/basin_legend.h"

#include <algorithm>

#include "render/deep/deep_plan.h"
#include "render/dynamics/attractors.h"
#include "render/plan/trace_rules.h"

namespace juliascope {
namespace {

// Basins are numbered by a marked point or petal of their attractor: an orbit of the jth basin
// comes there after j steps, modulo the number of basins. So the jth basin's own point is j steps
// before the marked one.
class Legend {
public:
    explicit Legend(const Job& job)
        : job_(job),
          map_(job.program.get(), job.c, job.k),
          coordinates_(job.program ? job.program->coordinates : Coordinates()) {}

    void add_attractors_that_end_orbits() {
        const Attractors<double> attractors = attractors_of<double>(job_);
        for (std::uint32_t i = 0; i < attractors.count; ++i) {
            const Attractor<double>& own = attractors.list[i];
            const Basin first{.number = 1 + own.first_basin,
                              .kind = BasinKind::attracting,
                              .period = own.period,
                              .ends_orbits = true};
            if (i < attractors.cycles) {
                const Dynamics::Cycle& cycle = job_.attractors->cycles()[i];
                add(first, steps_before(cycle.point, cycle.before, own.period), cycle.multiplier);
                continue;
            }
            const Point point(own.point.re, own.point.im);
            const std::optional<Dynamics::Cycle> fixed = map_.cycle_near(point, 1);
            add(first, {point}, fixed ? std::optional(fixed->multiplier) : std::nullopt);
        }
    }

    void add_inside(const Attraction& inside) {
        const InsideRule& rule = inside.rule;
        const auto before = static_cast<std::uint32_t>(basins_.size());
        for (std::uint32_t i = 0; i < rule.disc_count; ++i) {
            const AttractorDisc disc = rule.disc_at(i);
            const Basin first{.number = before + 1 + disc.first_basin,
                              .kind = rule.kind == InsideKind::petals  ? BasinKind::parabolic
                                      : rule.kind == InsideKind::rings ? BasinKind::siegel
                                                                       : BasinKind::attracting,
                              .period = disc.period};
            if (inside.cycles.empty()) {
                add(first, tiny_cycle(disc), std::nullopt);
                continue;
            }
            // The discs of a parabolic point's families of petals share one cycle.
            const Dynamics::Cycle& cycle =
                inside.cycles.at(rule.kind == InsideKind::cycles ? i : 0);
            add(first, steps_before(cycle.point, cycle.before, disc.basins), cycle.multiplier);
            if (rule.kind == InsideKind::petals) mark_petals(disc, cycle);
        }
    }

    std::vector<Basin> take() {
        std::ranges::sort(basins_, {}, &Basin::number);
        return std::move(basins_);
    }

private:
    using Point = Dynamics::Point;

    // The points of an orbit that comes back to `start` after `count` steps. The jth is j steps
    // before `start`.
    std::vector<Point> steps_before(Point start, Point prev, std::uint32_t count) {
        std::vector<Point> points(count, start);
        map_.put(start, prev);
        for (std::size_t j = count - 1; j > 0; --j) points[j] = map_.step();
        return points;
    }

    // As steps_before(), for a cycle that needs more digits of c than a double has. Its marked
    // point is one of the last in the reference orbit of 0.
    [[nodiscard]] std::vector<Point> tiny_cycle(const AttractorDisc& disc) const {
        const RoundedOrbit& zero = job_.deep->zero->points;
        const auto at = [&](std::size_t i) {
            const Complex<double> z = narrowed(zero[i]);
            return Point(z.re, z.im);
        };
        std::size_t marked = zero.last();
        while (marked > disc.period && at(marked) != Point(disc.point.re, disc.point.im)) --marked;
        std::vector<Point> points(disc.period);
        for (std::size_t j = 0; j < points.size(); ++j) points[j] = at(marked - j);
        return points;
    }

    void add(const Basin& first, const std::vector<Point>& points,
             std::optional<Point> multiplier) {
        const auto count = static_cast<std::uint32_t>(points.size());
        const bool holomorphic =
            !job_.program || (!job_.program->two_directions && !job_.program->uses_prev);
        for (std::uint32_t j = 0; j < count; ++j) {
            Basin& basin = basins_.emplace_back(first);
            basin.number += j;
            basin.next = first.number + (j + count - 1) % count;
            basin.point = as_typed(points[j]);
            if (holomorphic) basin.multiplier = multiplier;
        }
    }

    // Gives each basin that was just added a point in its petal. A disc's scale takes its petal's
    // axis to 1.
    void mark_petals(const AttractorDisc& disc, const Dynamics::Cycle& cycle) {
        const Point on_axis = cycle.point + 1.0 / Point(disc.scale.re, disc.scale.im);
        const std::vector<Point> points = steps_before(on_axis, cycle.before, disc.basins);
        for (std::size_t j = 0; j < points.size(); ++j)
            basins_[basins_.size() - points.size() + j].in_petal = as_typed(points[j]);
    }

    [[nodiscard]] Point as_typed(Point w) const {
        const Complex<double> z = coordinates_.z_of(plain(w));
        return {z.re, z.im};
    }

    const Job& job_;
    Dynamics map_;
    Coordinates coordinates_;
    std::vector<Basin> basins_;
};

}  // namespace

std::vector<Basin> basins_of(const Job& job, const Scene& scene) {
    Legend legend(job);
    legend.add_attractors_that_end_orbits();
    legend.add_inside(inside_attraction(job, scene));
    return legend.take();
}

}  // namespace juliascope
