#include "render/find/formula_guesses.h"

#include <map>
#include <utility>

#include "render/find/guesses.h"

namespace juliascope {
namespace {

using Point = std::complex<double>;

// Finds pairs of an orbit's points that some c of the disc makes equal. It works in double.
class Meetings {
public:
    // `miss` is the step's point as its offset from a twin, which keeps the digits of a close
    // return. Its Jacobian takes the unit disc to the images of the disc's orbits.
    void add(std::uint32_t step, std::size_t twin, const MovingPoint& miss,
             std::vector<Repetition>& guesses) {
        // A disc this small is lost in the rounding of the point.
        const bool is_seen = miss.by_c.log_most() > miss.value.log2() - 40;
        const Visit late{twin, nearest_double(miss.value), nearest_double(miss.by_c.of_one),
                         nearest_double(miss.by_c.of_i)};
        for (std::uint32_t early = step - 1; is_seen && pairs_left_ > 0 && early >= 1; --early) {
            --pairs_left_;
            if (!can_meet(visits_[early - 1], late)) continue;
            // Two points that have met go on together, which is the same landmark again.
            const std::uint32_t before = std::exchange(last_meeting_[step - early], step);
            if (before + 1 != step && guesses.size() < most_guesses)
                guesses.push_back({early, step - early});
        }
        visits_.push_back(late);
    }

private:
    struct Visit {
        std::size_t twin;
        Point z;
        Point of_one;
        Point of_i;
    };

    // By Cramer's rule, in units that keep the products from underflowing.
    static bool can_meet(const Visit& a, const Visit& b) {
        const auto size = [](Point p) { return std::abs(p.real()) + std::abs(p.imag()); };
        const auto cross = [](Point p, Point q) { return (conj(p) * q).imag(); };
        const double unit = size(b.of_one - a.of_one) + size(b.of_i - a.of_i);
        if (a.twin != b.twin || !(size(b.z - a.z) < unit)) return false;
        const Point gap = (b.z - a.z) / unit;
        const Point of_one = (b.of_one - a.of_one) / unit;
        const Point of_i = (b.of_i - a.of_i) / unit;
        return std::hypot(cross(gap, of_i), cross(of_one, gap)) < std::abs(cross(of_one, of_i));
    }

    std::vector<Visit> visits_;
    std::map<std::uint32_t, std::uint32_t> last_meeting_;  // The later step, for each period.
    long pairs_left_ = 100'000'000;
};

}  // namespace

FormulaGuesses guess_landmarks(FreeOrbit& orbit, LandmarkKind kind, double log_radius,
                               const Shear& shear, std::uint32_t last_step) {
    // Once the disc's image is this much larger than a set, as log₂, its shape tells nothing.
    constexpr double log_overgrown = 8;
    const Jacobian disc = Jacobian::of(shear).times(BigFloat::exp2(log_radius));
    FormulaGuesses guesses;
    Meetings meetings;
    do {
        const std::size_t twin = orbit.nearest_twin();
        MovingPoint miss = orbit.miss(twin);
        miss.by_c = miss.by_c * disc;
        const double log_way = miss.way_to_zero().log2();
        guesses.log_nearest = std::min(guesses.log_nearest, log_way + log_radius);
        if (kind == LandmarkKind::tip)
            meetings.add(orbit.steps(), twin, miss, guesses.repetitions);
        else if (log_way < 0)
            guesses.repetitions.push_back({0, orbit.steps()});
        if (miss.by_c.log_gain() > log_overgrown) break;
    } while (guesses.repetitions.size() < most_guesses && orbit.steps() < last_step &&
             orbit.advance());
    return guesses;
}

}  // namespace juliascope
