#include "render/rays/rays_at_place.h"

#include <fmt/format.h>

#include <set>

#include "render/base/text.h"
#include "render/find/cycle.h"
#include "render/find/landmarks.h"
#include "render/rays/exact_orbits.h"
#include "render/rays/landing.h"
#include "render/rays/landing_angles.h"
#include "render/rays/ray_walk.h"

namespace juliascope {
namespace {

// The centres of the components at the place and around it, and of the simplest one nearby. The
// lowest period comes first.
std::vector<Landmark> components_around(const Search& search) {
    std::vector<Landmark> found;
    const auto add = [&](const Search& one) {
        try {
            const Landmark centre = find_landmark(one);
            if (std::ranges::count(found, centre.repetition, &Landmark::repetition) == 0)
                found.push_back(centre);
        } catch (const NotFound&) {
            return;
        }
    };
    const long places = 10 + std::lround(search.log_radius / log2_of_place(1));
    const BigPoint place = BigPoint::of(search.near, BigFloat::bits_for(places));
    for (int i = 0; i < 12; ++i) {
        const Wide aside =
            wide_exp2(search.log_radius - i % 2) * std::polar(1.0, full_turn * i / 12);
        Search around = search;
        around.near = (place + big_point(aside)).to_places(places);
        CriticalOrbit orbit(search.power, around.near, search.cancel);
        if (cycle_of(orbit)) add(around);
    }
    add(search);
    std::ranges::sort(found, {}, [](const Landmark& centre) { return centre.repetition.period; });
    return found;
}

// Of the roots and the Misiurewicz points in reach, it takes the one whose orbit repeats soonest.
// If there is neither, it takes the root of the component that the place is in.
RaysAtPlace rays_on_map(int power, const DecimalPoint& place, double log_reach,
                        const std::atomic<bool>* cancel) {
    Search search{.power = power, .near = place, .log_radius = log_reach, .cancel = cancel};
    const auto rays_of = [&](const Landmark& point) {
        const auto [preperiod, period] = point.repetition;
        return RaysAtPlace{angles_of_landmark(power, point.c, point.repetition, cancel),
                           preperiod > 0
                               ? point.name()
                               : "the root of a component of period " + with_commas(period)};
    };
    const std::vector<Landmark> centres = components_around(search);
    CriticalOrbit orbit(power, place, cancel);
    const bool is_inside = cycle_of(orbit).has_value();
    if (!is_inside) search.preperiod.reset();
    const Landmark otherwise = find_landmark(search);
    for (const Landmark& centre : centres) {
        const auto [preperiod, period] = otherwise.repetition;
        if (!is_inside && centre.repetition.period >= preperiod + period) break;
        RaysAtPlace rays = rays_of(centre);
        const BigPoint root = landing_of(power, rays.angles.front(), cancel).c;
        if ((root - BigPoint::of(place, root.re.bits())).log2() < log_reach) return rays;
    }
    return rays_of(otherwise);
}

std::string point_name(Repetition repetition) {
    if (repetition.preperiod == 0 && repetition.period == 1) return "a fixed point";
    if (repetition.preperiod == 0) return "a point of period " + with_commas(repetition.period);
    return fmt::format("a point of preperiod {} and period {}", with_commas(repetition.preperiod),
                       with_commas(repetition.period));
}

// Tries each preperiod and period, the least sum first, until the place's disc has grown as large
// as the set.
class PlaceInJuliaSet {
public:
    PlaceInJuliaSet(int power, const DecimalPoint& c, const DecimalPoint& place, double log_reach,
                    const std::atomic<bool>* cancel)
        : bits_(bits_to_resolve(power * log_reach)),
          parabolic_(as_parabolic(power, c, cancel)),
          plane_{power, Plane::dynamic, BigPoint::of(c, 2 * bits_), cancel},
          place_(BigPoint::of(place, bits_)),
          log_reach_(log_reach) {
        if (parabolic_) parabolic_ = refined(*parabolic_, 2 * bits_, cancel);
        if (parabolic_) plane_.c = parabolic_->c;
    }

    RaysAtPlace rays() {
        struct Step {
            BigPoint z;
            Wide derivative;
        };
        std::vector<Step> steps;
        for (DerivedOrbit orbit{place_}; steps.size() < max_angle_digits; orbit.step(plane_)) {
            const Wide derivative = wide(orbit.derivative);
            if (parabolic_ && (orbit.z - cycle_point_near(*parabolic_, orbit.z)).log2() <
                                  std::min(log_reach_ + log2_size(derivative), -3.0)) {
                if (const auto found = rays_at_pinch(steps.size())) return *found;
            }
            for (std::size_t early = 0; early < steps.size(); ++early) {
                if (log2_size(wide(orbit.z - steps[early].z)) >
                    log_reach_ + log2_size(derivative - steps[early].derivative))
                    continue;
                if (const auto found = rays_if_repeating(early, steps.size() - early))
                    return *found;
            }
            if (orbit.z.log2() > 8 || log_reach_ + log2_size(derivative) > 8 || tries_ > 64) break;
            steps.push_back({orbit.z, derivative});
        }
        throw NotFound("no ray lands there. Choose a point on the edge of the set.");
    }

private:
    [[nodiscard]] bool is_in_reach(const BigPoint& z) const {
        return (z - place_).log2() < log_reach_ + 1;
    }

    // At a critical point Newton's method gains only a bit or so in each round.
    template <typename StepFrom>
    std::optional<BigPoint> solved(StepFrom step_from) {
        ++tries_;
        BigPoint z = place_;
        for (long round = 0; round < plane_.power * bits_ && is_in_reach(z); ++round) {
            const Wide step = step_from(z);
            if (!(log2_size(step) > static_cast<double>(-bits_) / plane_.power)) {
                // The last digits come at once, unless the point is critical.
                for (int more = 0; more < 16 && log2_size(step_from(z)) < log2_size(step) - 8;
                     ++more)
                    z = z + big_point(step_from(z));
                return z;
            }
            z = z + big_point(step);
        }
        return std::nullopt;
    }

    std::optional<RaysAtPlace> rays_if_repeating(std::size_t preperiod, std::size_t period) {
        const std::optional<BigPoint> point = solved([&](const BigPoint& z) {
            return RepeatingStep(plane_, z, preperiod, period).to_repeating_point();
        });
        if (!point) return std::nullopt;
        // The point may repeat sooner than was guessed.
        const auto repeats = [&](std::size_t from, std::size_t lap) {
            DerivedOrbit early{*point};
            early.step(plane_, from);
            DerivedOrbit late = early;
            late.step(plane_, lap);
            return (late.z - early.z).log2() < -40 + std::min(0.0, early.z.log2());
        };
        std::size_t least = 1;
        while (period % least != 0 || (least < period && !repeats(preperiod, least))) ++least;
        while (preperiod > 0 && repeats(preperiod - 1, least)) --preperiod;
        const Wide excess = RepeatingStep(plane_, *point, preperiod, least).excess;
        if (log2_size(excess + wide(1.0)) < 1e-6) return std::nullopt;
        const Repetition repetition{static_cast<std::uint32_t>(preperiod),
                                    static_cast<std::uint32_t>(least)};
        return RaysAtPlace{angles_of_point(plane_, *point, repetition), point_name(repetition)};
    }

    // The rays of the parameter, and their images, land on the cycle's points in turn.
    std::optional<RaysAtPlace> rays_at_pinch(std::size_t preperiod) {
        BigPoint target;
        const std::optional<BigPoint> point = solved([&](const BigPoint& z) {
            DerivedOrbit orbit{z};
            orbit.step(plane_, preperiod);
            target = cycle_point_near(*parabolic_, orbit.z);
            return wide((target - orbit.z) / orbit.derivative);
        });
        if (!point) return std::nullopt;
        std::set<ExternalAngle> at_target;
        for (const ExternalAngle& angle : angles_of_parabolic(*parabolic_, plane_.cancel)) {
            RayWalk walk(plane_, angle.in_base(plane_.power));
            walk.reaches(walk.end_of_lap(64));
            DerivedOrbit landing{cycle_point_near(*parabolic_, walk.points().back().z)};
            for (std::size_t step = 0; step < parabolic_->ray_period(); ++step) {
                if ((landing.z - target).log2() < -100)
                    at_target.insert(stepped(angle, plane_.power, step));
                landing.step(plane_);
            }
        }
        return RaysAtPlace{
            angles_pulled_back(plane_, *point, preperiod, {at_target.begin(), at_target.end()}),
            preperiod == 0 ? "a parabolic point" : "a preimage of a parabolic point"};
    }

    long bits_;
    std::optional<Parabolic> parabolic_;
    RayPlane plane_;
    BigPoint place_;
    double log_reach_;
    int tries_ = 0;
};

ExternalAngles angles_of_c(int power, const DecimalPoint& c,
                           const std::optional<Repetition>& landmark,
                           const std::atomic<bool>* cancel) {
    if (const auto parabolic = as_parabolic(power, c, cancel))
        return angles_of_parabolic(*parabolic, cancel);
    constexpr double most_bits = 32;  // Of an angle that is short enough to read.
    if (!landmark || (landmark->preperiod + landmark->period) * std::log2(power) > most_bits)
        return {};
    return angles_of_landmark(power, c, *landmark, cancel);
}

}  // namespace

RaysAtPlace rays_at_place(int power, Plane plane, const DecimalPoint& c, const DecimalPoint& place,
                          double log_reach, const std::atomic<bool>* cancel) {
    return plane == Plane::parameter ? rays_on_map(power, place, log_reach, cancel)
                                     : PlaceInJuliaSet(power, c, place, log_reach, cancel).rays();
}

std::string rays_of_c_text(int power, const DecimalPoint& c,
                           const std::optional<Repetition>& landmark,
                           const std::atomic<bool>* cancel) {
    constexpr std::size_t longest_text = 56;
    try {
        const ExternalAngles angles = angles_of_c(power, c, landmark, cancel);
        const std::string words = angles_in_words(angles);
        if (words.size() > longest_text) return fmt::format("{} rays land here", angles.size());
        return angles.empty() ? "" : (angles.size() == 1 ? "Ray " : "Rays ") + words;
    } catch (const NotFound&) {
        return "Its rays were not found";
    }
}

std::string angles_in_words(const ExternalAngles& angles) {
    std::string text = angles_text(angles, ", ");
    if (angles.size() > 1) text.replace(text.rfind(", "), 2, " and ");
    return text;
}

}  // namespace juliascope
