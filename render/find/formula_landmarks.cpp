#include "render/find/formula_landmarks.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/dynamics/sampler.h"
#include "render/dynamics/traits.h"
#include "render/find/critical_orbit.h"
#include "render/find/formula_guesses.h"

namespace juliascope {
namespace {

// Searches ever wider discs around the place. In each it tries the place's own orbits, and then
// those of other points: a fold or an early escape can hide a landmark from one orbit.
class FormulaFinder {
public:
    FormulaFinder(const Scene& scene, const Search& search)
        : search_(search),
          map_(scene, search.cancel),
          kind_(search.preperiod == 0U ? LandmarkKind::nucleus : LandmarkKind::tip),
          stretch_(Jacobian::of(map_.scene.view.shear)),
          near_(BigPoint::of(search.near,
                             BigFloat::bits_for(std::max(places_of(search.near),
                                                         places_to_search(search.log_radius))))),
          starts_(starts_near(map_, near_)),
          last_step_(most_steps_for(places_to_search(search.log_radius) / 2)) {
        if (kind_ == LandmarkKind::nucleus) require_critical_point(starts_);
    }

    Landmark find() {
        constexpr int most_discs = 10;
        constexpr int probes = 6;
        const double log_widest = std::max(1.0, search_.log_radius + 6);
        double log_radius = search_.log_radius;
        for (int disc = 0; disc < most_discs && log_radius < log_widest; ++disc) {
            for (int probe = 0; probe <= probes; ++probe) {
                const double share = std::sqrt(1.0 * probe / probes);
                const BigPoint aside = big_point(spiral_point(share, disc * probes + probe));
                try_from(near_ + stretch_(aside).times(BigFloat::exp2(log_radius)), log_radius);
                if (best_ && log_distance(*best_) < log_radius + 1) return finished();
                // The other points need not be followed for much longer than the place was.
                last_step_ = std::min(last_step_, 1000 + 4 * longest_);
            }
            // From far outside the set, the discs that fall short of it are passed over.
            log_radius = std::max(log_radius + 1, std::min(log_nearest_, log_widest) - 2);
        }
        return finished();
    }

private:
    [[nodiscard]] double log_distance(const FormulaLandmark& landmark) const {
        return stretch_.inverse()(landmark.c - near_).log2();
    }

    [[nodiscard]] bool is_wanted(Repetition repetition) const {
        return repetition.period == search_.period.value_or(repetition.period) &&
               repetition.preperiod == search_.preperiod.value_or(repetition.preperiod);
    }

    // For all starts, the shortest orbits first.
    std::vector<FormulaLandmark> guesses_at(const BigPoint& c, double log_radius) {
        const long places = places_to_search(log_radius - map_.scene.view.shear.octaves());
        std::vector<FormulaLandmark> all;
        const bool have_moved =
            (c - near_).log2() > -12 && std::ranges::any_of(starts_, &FreeStart::moves);
        for (const FreeStart& start : have_moved ? starts_near(map_, c) : starts_) {
            if (kind_ == LandmarkKind::nucleus && start.critical.empty()) continue;
            FreeOrbit orbit(map_, start, c, places, FreeOrbit::Tracks::c_and_z1);
            FormulaGuesses guesses =
                guess_landmarks(orbit, kind_, log_radius, map_.scene.view.shear, last_step_);
            log_nearest_ = std::min(log_nearest_, guesses.log_nearest);
            longest_ = std::max(longest_, orbit.steps());
            if (search_.period && search_.preperiod)
                guesses.repetitions = {{*search_.preperiod, *search_.period}};
            for (const Repetition repetition : guesses.repetitions)
                all.push_back({orbit.start(), c, repetition, places});
        }
        std::ranges::stable_sort(all, {}, [](const FormulaLandmark& guess) {
            return guess.repetition.preperiod + guess.repetition.period;
        });
        return all;
    }

    void try_from(const BigPoint& c, double log_radius) {
        const double log_reach = log_radius + 3 + map_.scene.view.shear.octaves();
        for (const FormulaLandmark& guess : guesses_at(c, log_radius)) {
            if (best_ && log_distance(*best_) < log_radius + 1) return;
            const std::optional<FormulaLandmark> found = landmark_from(map_, guess, log_reach);
            if (found && is_wanted(found->repetition) &&
                (!best_ || log_distance(*found) < log_distance(*best_)))
                best_ = found;
        }
    }

    [[nodiscard]] Landmark finished() const {
        if (best_) {
            const long places =
                search_.places.value_or(std::max(search_.least_places, best_->places));
            if (const auto exact = landmark_from(map_, *best_, 0, places + 4)) {
                return {exact->c.to_places(places), exact->repetition,
                        search_.period && search_.preperiod};
            }
        }
        throw NotFound(
            fmt::format("Newton's method found no such {} near that place. Start nearer to one.",
                        kind_ == LandmarkKind::nucleus ? "centre" : "Misiurewicz point"));
    }

    const Search& search_;
    FormulaMap map_;
    LandmarkKind kind_;
    Jacobian stretch_;
    BigPoint near_;
    std::vector<FreeStart> starts_;
    std::uint32_t last_step_;
    std::uint32_t longest_ = 0;
    double log_nearest_ = HUGE_VAL;
    std::optional<FormulaLandmark> best_;
};

}  // namespace

Landmark find_landmark_of(const Scene& scene, Search search) {
    search.power = map_power(scene.formula);
    return search.power > 0 ? find_landmark(search) : FormulaFinder(scene, search).find();
}

}  // namespace juliascope
