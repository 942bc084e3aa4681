#include "render/rays/creeping_tail.h"

#include "render/rays/exact_orbits.h"

namespace juliascope {
namespace {

class Flow {
public:
    Flow(const Sight& sight, const RayWalk& walk, const std::optional<Parabolic>& parabolic)
        : sight_(sight), plane_(walk.plane), angle_(walk.angle) {
        if (!parabolic || parabolic->ray_period() != angle_.period()) return;
        // The flow is followed to 2^-50 from the cycle at most, where a lap is that to the q + 1.
        const auto for_flow = static_cast<long>(56 * (parabolic->petals + 1));
        parabolic_ = refined(*parabolic, for_flow + sight.centre.re.bits() + parabolic->c.re.bits(),
                             plane_.cancel);
        plane_.c = parabolic_->c;
    }

    // Steps are this share of the way that Newton's method would go to the landing point.
    Creep follow(const RayPoint& start, double share) {
        constexpr int most_steps = 40'000;
        points.clear();
        crosses_sight = false;
        BigPoint z = start.z;
        double log_step = HUGE_VAL;
        double log_move = log2_size(start.tangent);
        for (int i = 0; i < most_steps; ++i) {
            z = z.with_bits(std::max(start.z.re.bits(), bits_to_resolve(log_move) + 64));
            const RepeatingStep lap = lap_at(z);
            log_move = log2_size(lap.move);
            if (!(log2_size(lap.excess) < log_creeping_excess + 3)) return Creep::too_soon;
            const double lap_in_levels =
                static_cast<double>(angle_.period()) * std::log(plane_.power);
            points.push_back({sight_.offset_of(z), velocity_of(lap) * Point(1 / lap_in_levels)});
            if (i > 0 && sight_.nears(points[points.size() - 2].offset, points.back().offset)) {
                crosses_sight = true;
                if (log_move > sight_.log_pixel) return Creep::too_soon;
            }
            const double log_way = log2_size(lap.to_repeating_point());
            if (arrives(z, log_way)) return Creep::landed;
            log_step = std::min(log_step + 1, log_way + std::log2(share));
            z = z + big_point(runge_kutta_step(z, lap, wide_exp2(log_step)));
        }
        return Creep::lost;
    }

    std::vector<CurveEnd> points;
    bool crosses_sight = false;  // Before the straight last piece.
    Wide landing;                // From the sight's centre.

private:
    [[nodiscard]] RepeatingStep lap_at(const BigPoint& z) const {
        return {plane_, z, angle_.preperiod, angle_.period()};
    }

    // The series of log(1 + x) / x.
    static Wide velocity_of(const RepeatingStep& lap) {
        const Point x = nearest_double(lap.excess);
        return lap.move * (1.0 - x * (1 / 2.0 - x * (1 / 3.0 - x / 4.0)));
    }

    [[nodiscard]] Wide runge_kutta_step(const BigPoint& z, const RepeatingStep& lap,
                                        Wide length) const {
        const auto against = [&](const RepeatingStep& at) {
            return length * -std::polar(1.0, wide_log(velocity_of(at)).imag());
        };
        const Wide first = against(lap);
        const Wide second = against(lap_at(z + big_point(first * Point(0.5))));
        const Wide third = against(lap_at(z + big_point(second * Point(0.5))));
        const Wide fourth = against(lap_at(z + big_point(third)));
        return (first + fourth + (second + third) * Point(2)) * Point(1 / 6.0);
    }

    // A point with q petals is q + 1 times as far away as Newton's method goes.
    bool arrives(const BigPoint& z, double log_way) {
        const double log_rest = log_way + std::log2(angle_.period() + 1);
        landing = points.back().offset;
        if (sight_.misses(landing, log_rest + 2)) return true;
        if (parabolic_ && !exact_landing_ && std::log2(3 * angle_.period()) + log_way < 0)
            exact_landing_ = landing_near(z, log_rest);
        if (!exact_landing_) return log_rest < sight_.log_pixel - 3;

        // The rest is a straight line, once the ray points at its landing point.
        landing = sight_.offset_of(*exact_landing_);
        const Wide rest = wide(z - *exact_landing_);
        const double aim = std::abs(wide_log(points.back().tangent / rest).imag());
        const double worst_aim = std::max({aim, std::exchange(last_aim_, aim), 0x1p-50});
        const double log_seen =
            std::min(log2_size(rest), log_of_sum(log2_size(landing), sight_.log_radius));
        const double log_lap_there =
            log2_size(points.back().tangent) + std::log2(angle_.period()) +
            static_cast<double>(parabolic_->petals + 1) * (log_seen - log2_size(rest));
        return worst_aim < 0.01 && log_seen + std::log2(worst_aim) < sight_.log_pixel - 3 &&
               log_lap_there < sight_.log_pixel;
    }

    // The point near z that the angle's preperiod takes onto the parabolic cycle.
    [[nodiscard]] std::optional<BigPoint> landing_near(const BigPoint& z, double log_reach) const {
        BigPoint found = z.with_bits(parabolic_->c.re.bits());
        for (int round = 0; round < 40; ++round) {
            DerivedOrbit orbit{found};
            orbit.step(plane_, angle_.preperiod);
            const BigPoint step =
                (orbit.z - cycle_point_near(*parabolic_, orbit.z)) / orbit.derivative;
            found = found - step;
            if (!((found - z).log2() < log_reach + 1)) break;
            if (step.log2() <
                    32 - static_cast<double>(sight_.centre.re.bits() + z.re.bits()) / 2 - 64 &&
                step.log2() < sight_.log_pixel - 32)
                return found;
        }
        return std::nullopt;
    }

    const Sight& sight_;
    RayPlane plane_;
    const AngleDigits& angle_;
    std::optional<Parabolic> parabolic_;
    std::optional<BigPoint> exact_landing_;
    double last_aim_ = 1;
};

}  // namespace

// Steps of a quarter of the way put the line within 2^-16 of its distance from the landing point.
// A view that is far smaller than that distance needs shorter ones.
Creep draw_creeping_tail(CurvePen& pen, const RayWalk& walk, const RayPoint& start,
                         const std::optional<Parabolic>& parabolic) {
    const Sight& sight = pen.sight;
    Flow flow(sight, walk, parabolic);
    Creep result = flow.follow(start, 0.25);
    const double log_error = log2_size(flow.landing) - 16;
    if (result == Creep::landed && flow.crosses_sight && log_error > sight.log_pixel - 2)
        result = flow.follow(start, std::exp2((sight.log_pixel - 2 - log_error) / 4 - 2));
    if (result != Creep::landed) return result;
    for (std::size_t i = 1; i < flow.points.size(); ++i)
        pen.bend(flow.points[i - 1], flow.points[i]);
    pen.line(flow.points.back(), {flow.landing, {}});
    return result;
}

}  // namespace juliascope
