#include "render/find/landmarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/base/error.h"
#include "render/find/cycle.h"
#include "render/find/guesses.h"
#include "render/find/root_sweep.h"
#include "render/find/verify.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

// log₂ of the furthest that a landmark may be from the place. The whole set lies within 2 of 0.
constexpr double log_farthest = 1;

class Finder {
public:
    explicit Finder(const Search& search)
        : search_(search),
          orbit_(search.power, search.near, search.cancel),
          near_(BigPoint::of(search.near, BigFloat::bits_for(places_of(search.near)))) {}

    Landmark find() {
        if (search_.preperiod == 1U) {
            throw NotFound(
                "no point has preperiod 1: an orbit that comes back to c has come back to 0 just "
                "before. Use 0 for a centre, or 2 and up for a Misiurewicz point.");
        }
        if (search_.preperiod && search_.period)
            return finished(nearest_root({*search_.preperiod, *search_.period}));
        if (search_.preperiod > 0U) {
            const std::optional<Found> found = simplest();
            return finished(found ? found : nearest_of_short_periods(*search_.preperiod));
        }

        const std::optional<ExactCycle> cycle = cycle_of(orbit_);
        if (cycle && search_.preperiod) return finished(nearest_root({0, cycle->period}));
        if (cycle && !cycle->neutral) {
            throw NotFound(fmt::format(
                "that place is inside a component of period {}, and Misiurewicz points lie on the "
                "filaments outside. Start from a tip, a fork or the eye of a spiral.",
                with_commas(cycle->period)));
        }
        return finished(simplest());
    }

private:
    struct Found {
        Root root;
        Repetition repetition;
        double log_distance;
    };

    [[nodiscard]] std::optional<Found> from(const NewtonStart& start, Repetition repetition) const {
        const auto root = newton_root(search_.power, repetition, start, search_.cancel);
        if (!root) return std::nullopt;
        return Found{*root, repetition, (root->c - near_).log2()};
    }

    static void keep_nearer(std::optional<Found>& best, const std::optional<Found>& other) {
        if (other && (!best || other->log_distance < best->log_distance - 1e-9)) best = other;
    }

    // Newton's method can leap over a root, so the disc that it has crossed is searched as well.
    [[nodiscard]] std::optional<Found> nearest_root(Repetition repetition) {
        std::optional<Found> best = from({near_}, repetition);
        if (sweep_for_nearer(best, repetition)) return best;
        const std::uint32_t last = repetition.preperiod + repetition.period;
        const bool began_beside_it =
            best && orbit_.reaches(last) && best->log_distance + log_reach(last) < -3;
        if (began_beside_it) return best;
        may_not_be_nearest_ = true;
        try_rings_for_nearer(best, repetition);
        return best;
    }

    // Well inside a component, the orbit settles and gives no hint of any period to try.
    [[nodiscard]] std::optional<Found> nearest_of_short_periods(std::uint32_t preperiod) const {
        constexpr std::uint32_t longest_period = 6;
        std::optional<Found> best;
        for (std::uint32_t period = 1; period <= longest_period; ++period)
            sweep_for_nearer(best, {preperiod, period});
        return best;
    }

    // Returns whether `best` is now sure to be the nearest.
    bool sweep_for_nearer(std::optional<Found>& best, Repetition repetition) const {
        const double log_fine = std::log2(10 * RootSweep::resolution);
        RootSweep sweep(search_.power, repetition, {near_.re.to_double(), near_.im.to_double()},
                        search_.cancel);
        bool sure = true;
        while (const auto spot = sweep.next(
                   std::exp2(std::min(log_farthest, best ? best->log_distance : HUGE_VAL)))) {
            const BigPoint start{BigFloat(spot->c.re), BigFloat(spot->c.im)};
            keep_nearer(best, from({start}, repetition));
            if (spot->crowded) sure = false;
        }
        return sure && !sweep.gave_up() && (!best || best->log_distance >= log_fine);
    }

    // Starts Newton's method from rings around the place, for as long as that finds nearer roots.
    void try_rings_for_nearer(std::optional<Found>& best, Repetition repetition) const {
        constexpr std::uint32_t affordable_steps = 20'000;
        constexpr int most_rings = 12;
        constexpr int spokes = 7;
        const std::uint32_t last = repetition.preperiod + repetition.period;
        const int rings = std::min(most_rings, static_cast<int>(affordable_steps / spokes / last));
        constexpr std::array log_shares{-0.1, -0.7, -2.0};
        for (int ring = 0, fruitless = 0; ring < rings && fruitless < 3; ++ring) {
            const double before = best ? best->log_distance : 0;
            const BigFloat radius =
                BigFloat::exp2(before + log_shares.at(static_cast<std::size_t>(fruitless)));
            for (int spoke = 0; spoke < spokes; ++spoke) {
                const double degrees = 360.0 * spoke / spokes + 19.6 * ring + 5;
                const BigPoint way{BigFloat::cos_degrees(degrees), BigFloat::sin_degrees(degrees)};
                keep_nearer(best, from({near_ + way.times(radius), radius.log2() - 2}, repetition));
            }
            fruitless = best && best->log_distance < before ? 0 : fruitless + 1;
        }
    }

    // log₂ of the largest |dz/dc| / |z| before step `last`.
    [[nodiscard]] double log_reach(std::uint32_t last) const {
        double most = 0;
        for (std::uint32_t step = 1; step < last; ++step)
            most = std::max(most, log2_size(orbit_[step].dz_dc) - log2_size(orbit_[step].z));
        return most;
    }

    // From well outside the set, the orbit is too short to guess much from. So if the first try
    // finds nothing near, there is another from most of the way to the set. That way may lead into
    // a cusp, where orbits creep, so the last tries begin with a step to one side.
    std::optional<Found> simplest() {
        std::optional<Found> best = simplest_nearby();
        if (!orbit_.escape()) return best;
        const BigPoint way = way_to_set(orbit_);
        if (best && best->log_distance < std::max(way.log2(), search_.log_radius) + 2.5)
            return best;

        for (const double aside : {0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0}) {
            keep_nearer(best, simplest_towards_set(way, aside));
            if (best && best->log_distance < log_farthest - 1) break;
            // Close to the set, orbits are long and each try is slow.
            if (way.log2() < -5 && aside != 0) break;
        }
        return best;
    }

    // `aside` is a first step at right angles to `first_way`, as a share of its length.
    [[nodiscard]] std::optional<Found> simplest_towards_set(const BigPoint& first_way,
                                                            double aside) const {
        const double log_way = first_way.log2();
        Search closer = search_;
        closer.log_radius = log_way - 3;
        const long places = 10 + std::lround(log_way / log2_of_place(1));
        const auto go = [&](const BigPoint& way) {
            closer.near =
                (BigPoint::of(closer.near, BigFloat::bits_for(places)) + way).to_places(places);
        };
        if (aside != 0) go({first_way.im * BigFloat(-aside), first_way.re * BigFloat(aside)});
        for (int move = 0; move < 16; ++move) {
            CriticalOrbit orbit(search_.power, closer.near, search_.cancel);
            const BigPoint way = way_to_set(orbit);
            if (!orbit.escape() || way.log2() < log_way - 5) break;
            go(way);
        }
        std::optional<Found> found = Finder(closer).simplest_nearby();
        if (found) found->log_distance = (found->root.c - near_).log2();
        return found;
    }

    // A step from c towards the set that does not overshoot, by the distance estimate. The orbit
    // must have escaped.
    static BigPoint way_to_set(CriticalOrbit& orbit) {
        orbit.reaches(max_period);
        const CriticalOrbit::Point& end = orbit[orbit.last()];
        return big_point(quotient(end.z, end.dz_dc)).times(BigFloat(-0.3 * log2_size(end.z)));
    }

    // Searches ever wider discs around the place, of which the first reaches the set.
    std::optional<Found> simplest_nearby() {
        constexpr int most_discs = 40;
        double log_first = search_.log_radius;
        if (orbit_.escape()) log_first = std::max(log_first, way_to_set(orbit_).log2() - 1);
        std::vector<Repetition> tried;
        std::optional<Found> best;
        for (int disc = 0; disc < most_discs && log_first + disc < log_farthest + 1; ++disc) {
            const double log_radius = log_first + disc;
            const auto is_near = [&] { return best && best->log_distance < log_radius + 1; };
            for (const Repetition guess :
                 search_.preperiod ? guess_periods(orbit_, *search_.preperiod, log_radius)
                                   : guess_misiurewicz_points(orbit_, log_radius, pairs_left_)) {
                if (is_near()) break;
                if (std::ranges::count(tried, guess) > 0 ||
                    guess.period != search_.period.value_or(guess.period))
                    continue;
                tried.push_back(guess);
                // Newton's method never leaves the real axis if it starts there.
                const BigPoint aside{BigFloat(0.0), BigFloat::exp2(log_radius - 6)};
                keep_nearer(best, from({near_.im.is_zero() ? near_ + aside : near_, log_radius - 1},
                                       guess));
            }
            if (is_near()) break;
        }
        return best;
    }

    [[nodiscard]] Landmark finished(const std::optional<Found>& found) const {
        const char* kind = search_.preperiod == 0U ? "centre" : "Misiurewicz point";
        if (found && found->log_distance > log_farthest) {
            throw NotFound(fmt::format(
                "no such {} was found near that place. The nearest that was found is {:.3g} away.",
                kind, std::exp2(found->log_distance)));
        }
        if (!found) {
            throw NotFound(fmt::format(
                "Newton's method found no such {} near that place. Start nearer to one.", kind));
        }
        // Inside a small copy of the set, a point needs up to twice the digits that its derivative
        // suggests.
        for (const long own_places : {found->root.places, 2 * found->root.places}) {
            const long places = search_.places.value_or(std::max(search_.least_places, own_places));
            const long checked_places = std::max(places, own_places);
            const auto root = newton_root(search_.power, found->repetition,
                                          {found->root.c, 0, checked_places}, search_.cancel);
            if (root && repeats_as(search_.power, root->c.to_places(checked_places), checked_places,
                                   found->repetition, search_.cancel))
                return {root->c.to_places(places), found->repetition, may_not_be_nearest_};
        }
        throw NotFound(fmt::format(
            "Newton's method ended at a point whose orbit does not repeat as that of such a {} "
            "must. Start nearer to one.",
            kind));
    }

    const Search& search_;
    CriticalOrbit orbit_;
    BigPoint near_;
    double pairs_left_ = 4e8;
    bool may_not_be_nearest_ = false;
};

}  // namespace

std::string Landmark::name() const {
    if (repetition.preperiod == 0)
        return "the centre of a component of period " + with_commas(repetition.period);
    return fmt::format("a Misiurewicz point of preperiod {} and period {}",
                       with_commas(repetition.preperiod), with_commas(repetition.period));
}

Landmark find_landmark(const Search& search) {
    return Finder(search).find();
}

// The fixed point z has the multiplier n zⁿ⁻¹, and c = z - zⁿ.
DecimalPoint cardioid_point(int power, std::string_view angle, long places) {
    const std::string word = plain_spelling(angle);
    const bool golden = word == "golden" || word == "golden mean";
    const DecimalPoint turns = parse_point(golden ? "phi - 1" : angle, places + 10);
    if (!turns.im.is_zero() || angle.find(',') != std::string_view::npos) {
        throw InputError(fmt::format(
            "{} is not one real number. Give turns, as 1/3, 0.4 or golden.", quote(angle)));
    }
    if (std::abs(turns.re.to_double()) > power) {
        throw InputError(fmt::format("{} is more than {} turns. For 120 degrees, write 1/3.",
                                     quote(angle), power));
    }
    const long bits = BigFloat::bits_for(places);
    const BigFloat share = BigFloat(turns.re, bits) / BigFloat(power - 1);
    BigPoint z{share, share};
    mpfr_cosu(z.re.get(), share.get(), 1, MPFR_RNDN);
    mpfr_sinu(z.im.get(), share.get(), 1, MPFR_RNDN);
    BigFloat size = BigFloat(1.0, bits) / BigFloat(power);
    mpfr_rootn_ui(size.get(), size.get(), static_cast<unsigned long>(power - 1), MPFR_RNDN);
    z = z.times(size);
    return (z - z.raised(power)).to_places(places);
}

}  // namespace juliascope
