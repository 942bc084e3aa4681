#include "render/rays/parabolic.h"

#include <numeric>

#include "render/base/error.h"
#include "render/dynamics/remembered.h"
#include "render/find/critical_orbit.h"
#include "render/find/newton.h"

namespace juliascope {
namespace {

// A lap of a cycle, with its first and second derivatives by z and c.
struct CycleLap {
    CycleLap(const Parabolic& at, const std::atomic<bool>* cancel) : end(at.z) {
        const BigPoint one = big_point(1.0);
        const BigFloat power(at.power);
        for (std::size_t step = 0; step < at.period && end.log2() < 8; ++step) {
            throw_if_cancelled(cancel);
            const BigPoint lower = at.power == 2 ? one : end.raised(at.power - 2);
            const BigPoint first = (lower * end).times(power);
            const BigPoint second_by_z = (lower * by_z).times(power * BigFloat(at.power - 1));
            by_zz = second_by_z * by_z + first * by_zz;
            by_zc = second_by_z * by_c + first * by_zc;
            by_z = first * by_z;
            by_c = first * by_c + one;
            end = lower * end * end + at.c;
        }
    }

    BigPoint end;
    BigPoint by_z = big_point(1.0);
    BigPoint by_c;
    BigPoint by_zz;
    BigPoint by_zc;
};

BigPoint root_of_unity(const Parabolic& at) {
    const BigFloat turns = BigFloat(static_cast<double>(at.turns), at.c.re.bits()) /
                           BigFloat(static_cast<double>(at.petals));
    BigPoint result{turns, turns};
    mpfr_cosu(result.re.get(), turns.get(), 1, MPFR_RNDN);
    mpfr_sinu(result.im.get(), turns.get(), 1, MPFR_RNDN);
    return result;
}

// Newton's method in z and c together, for a cycle with that multiplier.
std::optional<Parabolic> with_multiplier(Parabolic at, const BigPoint& multiplier,
                                         const std::atomic<bool>* cancel) {
    for (int round = 0; round < 48; ++round) {
        const CycleLap lap(at, cancel);
        const BigPoint miss = lap.end - at.z;
        const BigPoint multiplier_miss = lap.by_z - multiplier;
        const BigPoint slope = lap.by_z - big_point(1.0);
        const BigPoint determinant = slope * lap.by_zc - lap.by_c * lap.by_zz;
        if (determinant.is_zero() || !(lap.end.log2() < 8)) break;
        const BigPoint c_step = (slope * multiplier_miss - lap.by_zz * miss) / determinant;
        at.z = at.z - (lap.by_zc * miss - lap.by_c * multiplier_miss) / determinant;
        at.c = at.c - c_step;
        if (c_step.log2() < 24 - static_cast<double>(at.c.re.bits()) &&
            multiplier_miss.log2() < -60)
            return at;
    }
    return std::nullopt;
}

// Moves z onto the cycle of this c, and gives the multiplier.
std::optional<Point> settle_on_cycle(Parabolic& at, const std::atomic<bool>* cancel) {
    for (int round = 0; round < 32; ++round) {
        const CycleLap lap(at, cancel);
        const BigPoint slope = lap.by_z - big_point(1.0);
        if (slope.is_zero() || !(lap.end.log2() < 8)) break;
        const BigPoint step = (lap.end - at.z) / slope;
        at.z = at.z - step;
        if (step.log2() + lap.by_zz.log2() < -30) return nearest_double(lap.by_z);
    }
    return std::nullopt;
}

}  // namespace

// A lap of the ray period visits each petal once, so the mean of those points is near the cycle.
std::vector<Parabolic> parabolics_near(int power, const BigPoint& c, std::size_t ray_period,
                                       std::size_t lap, const std::atomic<bool>* cancel) {
    BigOrbit orbit(power, c, BigPoint().with_bits(c.re.bits()));
    std::vector<BigPoint> points;
    for (std::size_t step = 0; points.size() < ray_period; ++step) {
        throw_if_cancelled(cancel);
        if (orbit.point().exponent > 1) return {};
        if (step >= lap * ray_period) points.push_back(orbit.exact_point());
        orbit.step(c.re.bits());
    }

    std::vector<Parabolic> found;
    for (std::size_t period = 1; period <= ray_period; ++period) {
        if (ray_period % period != 0) continue;
        Parabolic guess{power, c, {}, period, 0, ray_period / period};
        for (std::size_t i = 0; i < ray_period; i += period) guess.z = guess.z + points[i];
        guess.z = guess.z.times(BigFloat(1 / static_cast<double>(guess.petals)));
        if (guess.petals > 1) {
            const std::optional<Point> multiplier = settle_on_cycle(guess, cancel);
            if (!multiplier || std::abs(std::abs(*multiplier) - 1) > 0.5) continue;
            const double turns = std::arg(*multiplier) / full_turn + 1;
            guess.turns =
                static_cast<std::size_t>(std::lround(turns * static_cast<double>(guess.petals))) %
                guess.petals;
            if (std::gcd(guess.turns, guess.petals) != 1) continue;
        }
        if (const auto solved = with_multiplier(guess, root_of_unity(guess), cancel))
            found.push_back(*solved);
    }
    return found;
}

Parabolic refined(const Parabolic& rough, long bits, const std::atomic<bool>* cancel) {
    Parabolic fine = rough;
    while (fine.c.re.bits() < bits) {
        const long more = std::min(bits, 4 * fine.c.re.bits());
        fine.c = fine.c.with_bits(more);
        fine.z = fine.z.with_bits(more);
        const std::optional<Parabolic> solved = with_multiplier(fine, root_of_unity(fine), cancel);
        if (!solved) throw std::runtime_error("a parabolic point's further digits were not found.");
        fine = *solved;
    }
    return fine;
}

namespace {

std::optional<Parabolic> find_parabolic(int power, const DecimalPoint& c,
                                        const std::atomic<bool>* cancel) {
    const auto period = creeping_period(power, c);
    if (!period) return std::nullopt;
    // The last digits of a c that has been a double are not those of a rounded point.
    const long places = places_of(c) <= 17 ? 15 : places_of(c);
    const long bits = BigFloat::bits_for(places);
    const BigPoint given = BigPoint::of(c, bits);
    for (const Parabolic& rough : parabolics_near(power, given.with_bits(BigFloat::default_bits),
                                                  *period, creeping_steps / *period, cancel)) {
        if ((rough.c - given).log2() > log2_of_place(15) + 1) continue;
        Parabolic exact = refined(rough, bits, cancel);
        if ((exact.c - given).log2() < log2_of_place(places) + 1) return exact;
    }
    return std::nullopt;
}

}  // namespace

// One drawing asks up to three times: for its cusps, its rays and its periodic points.
std::optional<Parabolic> as_parabolic(int power, const DecimalPoint& c,
                                      const std::atomic<bool>* cancel) {
    return remembered(std::pair(power, c), [&] { return find_parabolic(power, c, cancel); });
}

BigPoint cycle_point_near(const Parabolic& parabolic, const BigPoint& z) {
    BigPoint nearest = parabolic.z;
    BigPoint point = parabolic.z;
    for (std::size_t step = 1; step < parabolic.period; ++step) {
        point = point.raised(parabolic.power) + parabolic.c;
        if ((point - z).log2() < (nearest - z).log2()) nearest = point;
    }
    return nearest;
}

// From a cusp, the way in lowers the cycle's own multiplier. From a bulb's root it raises that of
// the parent's cycle, and the bulb's multiplier then falls from 1 about petals² times as fast.
std::optional<BigPoint> centre_beside(const Parabolic& parabolic, const std::atomic<bool>* cancel) {
    const BigPoint unity = root_of_unity(parabolic);
    const auto petals = static_cast<double>(parabolic.petals);
    std::optional<Parabolic> inside = parabolic;
    for (int tenth = 1; tenth <= 8 && inside; ++tenth) {
        const double size = petals > 1 ? 1 + 0.1 * tenth / (petals * petals) : 1 - 0.1 * tenth;
        inside = with_multiplier(*inside, unity.times(BigFloat(size)), cancel);
    }
    if (!inside) return std::nullopt;
    const auto root = newton_root(
        parabolic.power, {0, static_cast<std::uint32_t>(parabolic.ray_period())},
        {inside->c, (inside->c - parabolic.c).log2() + std::log2(parabolic.power - 1)}, cancel);
    return root ? std::optional(root->c) : std::nullopt;
}

}  // namespace juliascope
