#include "render/rays/traced_ray.h"

#include <list>

#include "render/base/per_thread.h"
#include "render/rays/creeping_tail.h"
#include "render/rays/exact_orbits.h"
#include "render/rays/map_tail.h"

namespace juliascope {
namespace {

using End = TracedRay::End;

class RayTracer {
public:
    RayTracer(RayWalk& walk, const Sight& sight) : walk_(walk), sight_(sight), pen_(sight) {}

    End trace_on_map() {
        std::optional<Landing> landing = landing_of(walk_);
        if (!landing) return give_up();
        const long places = 20 + std::lround(-sight_.log_pixel * std::log10(2));
        landing->c = landing->to_places(std::max(places, landing->places), walk_.plane.cancel);
        for (std::size_t lap = landing->lap; draw_lap(lap); lap += (lap + 1) / 2) {
            if (draw_map_tail(pen_, walk_, *landing, lap)) return End::lands;
        }
        return give_up();
    }

    End trace_in_julia_set(const std::optional<Parabolic>& parabolic) {
        Wide last_excess;
        std::size_t next_try = 0;
        for (std::size_t lap = 1; draw_lap(lap); ++lap) {
            const RayPoint& end = walk_.points()[drawn_];
            const RepeatingStep step(walk_.plane, end.z, walk_.angle.preperiod,
                                     walk_.angle.period());
            // Towards a parabolic point, each lap changes the excess by about its square.
            const double log_excess = log2_size(step.excess);
            const bool is_linear =
                log2_size(step.excess - std::exchange(last_excess, step.excess)) <
                std::min(log_excess, 2 * log_excess) - 4;
            if (is_linear && finish_at(end.z + big_point(step.to_repeating_point())))
                return End::lands;
            if (log_excess > log_creeping_excess || lap < next_try) continue;
            const Creep creep = draw_creeping_tail(pen_, walk_, end, parabolic);
            if (creep != Creep::too_soon)
                return creep == Creep::landed ? End::lands : End::stops_short;
            next_try = lap + lap / 2;
        }
        return give_up();
    }

    Curves curves() { return pen_.curves(); }

private:
    End give_up() {
        draw_to(walk_.points().size() - 1);
        return walk_.has_crashed() ? End::crashes : End::stops_short;
    }

    bool draw_lap(std::size_t lap) {
        if (!walk_.reaches(walk_.end_of_lap(lap))) return false;
        draw_to(walk_.end_of_lap(lap));
        return true;
    }

    void draw_to(std::size_t index) {
        for (; drawn_ < index; ++drawn_) draw(walk_.points()[drawn_], walk_.points()[drawn_ + 1]);
    }

    // A cubic between two of the walk's points is right to a thousandth of its length, or less well
    // where it bends much. Each halving of it gains three bits or more.
    // NOLINTNEXTLINE(misc-no-recursion): `halvings` bounds the depth.
    void draw(const RayPoint& from, const RayPoint& to, int halvings = 0) {
        const CurveEnd first{sight_.offset_of(from.z), from.tangent};
        const CurveEnd last{sight_.offset_of(to.z), to.tangent};
        if (!sight_.nears(first.offset, last.offset)) return pen_.lift();
        const Wide chord = wide(to.z - from.z);
        const auto angle_from_chord = [&](const RayPoint& end) {
            return std::abs(wide_log(end.tangent / chord * Point(-1)).imag());
        };
        const double bend = angle_from_chord(from) + angle_from_chord(to);
        const double error = std::exp2(-10 - 3 * halvings) + bend * bend / 16;
        if (log2_size(chord) + std::log2(error) < sight_.log_pixel - 2 || halvings == 24)
            return pen_.bend(first, last);
        if (halvings == 0 && log2_size(chord) > sight_.log_radius + 20)
            return draw_straight_through(from, to);
        const std::optional<RayPoint> middle =
            walk_.walked_on(from, (from.log_potential + to.log_potential) / 2);
        if (!middle) return pen_.bend(first, last);
        draw(from, *middle, halvings + 1);
        draw(*middle, to, halvings + 1);
    }

    // So small a view shows a ray as a straight line. The angle of the view's centre says where.
    void draw_straight_through(const RayPoint& from, const RayPoint& to) {
        const RayPlane& plane = walk_.plane;
        const BigPoint centre = sight_.centre.with_bits(sight_.centre.re.bits() + to.z.re.bits());
        const std::size_t most_steps = walk_.level_of(drawn_) + 16;
        const std::optional<Escape> rough = NearbyOrbits(plane, centre, most_steps).escape({});
        const std::optional<ExactEscape> exact = exact_escape(plane, centre, most_steps);
        if (!rough || !exact) return;
        const double log_potential = std::log2(rough->log_phi.real()) -
                                     static_cast<double>(rough->steps) * std::log2(plane.power);
        if (log_potential > from.log_potential || log_potential <= to.log_potential) return;
        const double rough_miss =
            rough->log_phi.imag() / full_turn - walk_.angle.after(rough->steps);
        if (std::abs(std::remainder(rough_miss, 1)) > 1e-6) return;

        const long bits = centre.re.bits();
        BigFloat turns(0.0, bits);
        for (std::size_t place = exact->steps + static_cast<std::size_t>(bits);
             place-- > exact->steps;)
            turns = (turns + BigFloat(walk_.angle.digit(place))) / BigFloat(plane.power);
        BigFloat turn(0.0, bits);
        mpfr_const_pi(turn.get(), MPFR_RNDN);
        turn = turn + turn;
        BigFloat miss = turn * turns - exact->radians;
        mpfr_remainder(miss.get(), miss.get(), turn.get(), MPFR_RNDN);
        const Wide outwards = wide(std::pow(plane.power, static_cast<double>(rough->steps) -
                                                             static_cast<double>(exact->steps))) /
                              rough->derivative;
        const Wide nearest = wide(BigPoint{BigFloat(0.0), miss}) * outwards;
        const Wide half = outwards * wide_exp2(sight_.log_radius + 1 - log2_size(outwards));
        pen_.lift();
        pen_.line({nearest + half, to.tangent}, {nearest - half, to.tangent});
    }

    // The rest of the ray spirals into `landing`, and no lap of it is further out than the last.
    bool finish_at(const BigPoint& landing) {
        double log_rest = -HUGE_VAL;
        for (std::size_t i = drawn_ - walk_.points_in_lap(); i <= drawn_; ++i)
            log_rest = std::max(log_rest, log2_size(wide(walk_.points()[i].z - landing)));
        const Wide offset = sight_.offset_of(landing);
        if (sight_.misses(offset, log_rest + 1)) return true;
        if (log_rest > sight_.log_pixel - 2) return false;
        pen_.line({sight_.offset_of(walk_.points()[drawn_].z), {}}, {offset, {}});
        return true;
    }

    RayWalk& walk_;
    const Sight& sight_;
    CurvePen pen_;
    std::size_t drawn_ = 0;  // The index of the last point that has been drawn.
};

}  // namespace

TracedRay trace_ray(RayWalk& walk, const Sight& sight, const std::optional<Parabolic>& parabolic) {
    RayTracer tracer(walk, sight);
    const End end =
        walk.plane.is_map() ? tracer.trace_on_map() : tracer.trace_in_julia_set(parabolic);
    return {tracer.curves(), end};
}

RayWalk& kept_walk(const RayPlane& plane, const ExternalAngle& angle) {
    constexpr std::size_t most_kept_points = 200'000;
    auto& walks = per_thread<std::list<RayWalk>>();  // The latest is first.
    const AngleDigits digits = angle.in_base(plane.power);
    const auto known = std::ranges::find_if(walks, [&](const RayWalk& walk) {
        return walk.angle == digits && walk.plane.plane == plane.plane &&
               (plane.is_map() || (walk.plane.c - plane.c).is_zero());
    });
    if (known == walks.end()) {
        walks.emplace_front(plane, digits);
    } else {
        walks.splice(walks.begin(), walks, known);
    }
    std::size_t points = 0;
    auto kept = std::next(walks.begin());
    while (kept != walks.end() && (points += kept->points().size() + 200) < most_kept_points)
        ++kept;
    walks.erase(kept, walks.end());
    walks.front().plane.cancel = plane.cancel;
    return walks.front();
}

}  // namespace juliascope
