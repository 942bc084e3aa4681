// The colouring of orbits that never escape. The host finds their attractors (see
// render/dynamics/attraction.h), and this file follows one orbit to its attractor. The results are
// a basin, and a level that goes up by 1 from one ring of the picture to the next.
#pragma once

#include "render/core/escape.h"
#include "render/core/portable_maths.h"
#include "render/orbit/wide.h"

namespace juliascope {

enum class InsideKind {
    none,
    cycles,     // The level is the time that an orbit takes to arrive at an attracting cycle.
    shrinking,  // The cycle is not known. The level is the time that |z'| takes to become small.
    rings,      // In a Siegel disc, the level tells which invariant curve the orbit stays on.
    petals,     // The level tells along which curve the orbit creeps to a parabolic point.
};

// A disc around one point of a cycle.
struct AttractorDisc {
    Complex<double> point{};
    Complex<double> scale{};  // (z - point) × scale is in the unit disc; a petal's axis goes to +1.
    std::uint32_t period = 1;
    std::uint32_t first_basin = 0;
    std::uint32_t basins = 1;

    // A deep job's disc may be too small for a float, so the floats are in units of 2^-float_bits.
    int float_bits = 0;
    // Rounded on the host, since on a GPU even the conversion is a slow instruction in double.
    Complex<float> float_point = rounded<float>(scaled(point, float_bits));
    Complex<float> float_scale = rounded<float>(scaled(scale, -float_bits));

    template <typename T>
    [[nodiscard]] JULIASCOPE_HD Complex<T> point_in() const {
        return sizeof(T) == sizeof(float) ? rounded<T>(float_point) : rounded<T>(point);
    }

    template <typename T>
    [[nodiscard]] JULIASCOPE_HD Complex<T> scale_in() const {
        return sizeof(T) == sizeof(float) ? rounded<T>(float_scale) : rounded<T>(scale);
    }
};

// An orbit's progress towards its attractor. Once it has arrived, later points change nothing.
struct Arrival {
    float least = 3e38F;  // Its least gap_to() any disc so far, or its least |z'|².
    // When and where `least` was reached: (count << disc_bits) + the disc's number.
    std::uint32_t mark = 0;
    float time = 0;
    Complex<float> product{1, 0};  // Of w = from_disc(first_disc, z) at its visit to each petal.
    std::uint32_t next = 0;        // The count at which it is in the next petal.
};

struct InsideRule {
    static constexpr std::uint32_t no_limit = 0xffffffff;

    InsideKind kind = InsideKind::none;
    std::uint32_t steps = 0;  // The most steps that an orbit is followed for.
    AttractorDisc first_disc;
    const AttractorDisc* discs = nullptr;  // All of them, if there are several. The Job owns them.
    std::uint32_t disc_bits = 0;           // Enough to number them.
    std::uint32_t disc_count = 0;
    std::uint32_t basins = 1;  // Of all the discs.
    float arrived = -1;        // An orbit has arrived once `least` is down to this.
    float per_bit = 0;         // 1 over the difference between the bits of 1 and of `arrived`.
    float levels_a_step = 0;
    float levels_a_doubling = 0;  // Per doubling of the time, so that all periods look alike.

    // If `least` ends above this, the orbit may be going to another attractor, and gets no basin.
    float most_gap_for_basin = 3e38F;

    // An orbit is in a petal if cos θ |cos θ| > petal_width, where θ is its angle from the petal's
    // axis. From the count `sector_from_count` on, steps are running out, and the wider sector will
    // do.
    float petal_width = 0;
    float sector_width = 0;
    std::uint32_t sector_from_count = no_limit;
    std::uint32_t lap = 1;  // The steps that take an orbit through all the petals.
    Complex<float> fatou{};
    // The level is 0 where the Fatou coordinate, fatou / product, has this imaginary part.
    float middle_curve = 0;

    [[nodiscard]] JULIASCOPE_HD AttractorDisc disc_at(std::uint32_t number) const {
        if (number == 0) return first_disc;
        return discs[number];
    }

    // |z - point|² in units of the disc's radius. The disc's scale must be real.
    template <typename T>
    JULIASCOPE_HD static float gap_to(const AttractorDisc& disc, Complex<T> z) {
        const Complex<T> point = disc.point_in<T>();
        const T scale = disc.scale_in<T>().re;
        return static_cast<float>(
            norm(Complex<T>{(z.re - point.re) * scale, (z.im - point.im) * scale}));
    }

    template <typename T>
    JULIASCOPE_HD static Complex<float> from_disc(const AttractorDisc& disc, Complex<T> z) {
        const Complex<T> point = disc.point_in<T>();
        return rounded<float>(
            product(Complex<T>{z.re - point.re, z.im - point.im}, disc.scale_in<T>()));
    }

    // Records `gap`, its count and its disc if the gap, clamped to `arrived`, is the least so far.
    JULIASCOPE_HD void approach(Arrival& orbit, float gap, std::uint32_t count,
                                std::uint32_t disc) const {
        const float held = greater(arrived, gap);
        orbit.mark = held < orbit.least ? (count << disc_bits) + disc : orbit.mark;
        orbit.least = lesser(held, orbit.least);
    }

    // As approach(), for the centre of a Siegel disc, at which no orbit arrives.
    JULIASCOPE_HD static void pass_by(Arrival& orbit, float gap, std::uint32_t count) {
        orbit.mark = gap < orbit.least ? count : orbit.mark;
        orbit.least = lesser(gap, orbit.least);
    }

    // Adds `count` steps to the time, weighted by min(1, 1 - log least / log arrived). The weight
    // fades to 0 within the disc, so the time has no seams. A float's bits serve as its logarithm.
    JULIASCOPE_HD void wait(Arrival& orbit, float count) const {
        const auto share = static_cast<float>(bits_of(orbit.least) - bits_of(arrived)) * per_bit;
        orbit.time = std::fma(count, lesser(share, 1.0F), orbit.time);
    }

    // |w|² cos θ |cos θ|, where θ is the angle of w.
    JULIASCOPE_HD static float squared_cosine(Complex<float> w) { return w.re * std::abs(w.re); }

    // Each disc stands for a family of petals, which orbits from the others never visit.
    JULIASCOPE_HD void enter_petal(Arrival& orbit, Complex<float> w, std::uint32_t count,
                                   std::uint32_t disc) const {
        const float width = count < sector_from_count ? petal_width : sector_width;
        const float size = norm(w);
        const bool near_axis = squared_cosine(w) > width * size;
        const bool enters = (orbit.mark == 0) & (size < 1) & near_axis;
        orbit.mark = enters ? (count << disc_bits) + disc : orbit.mark;
        orbit.next = enters ? count : orbit.next;
    }

    // Multiplies `product` by w = from_disc(first_disc, z), once for each petal of the orbit's
    // first lap.
    JULIASCOPE_HD void visit_petal(Arrival& orbit, Complex<float> w, std::uint32_t count) const {
        const bool visits = (count == orbit.next) & (count < (orbit.mark >> disc_bits) + lap);
        const Complex<float> more = product(orbit.product, w);
        orbit.product = {visits ? more.re : orbit.product.re, visits ? more.im : orbit.product.im};
        orbit.next += visits ? first_disc.period : 0;
    }

    // As see(), where the first disc is the only one and lies on a cycle.
    template <typename T>
    JULIASCOPE_HD void see_one_cycle(Arrival& orbit, Complex<T> z, std::uint32_t count) const {
        approach(orbit, gap_to(first_disc, z), count, 0);
        wait(orbit, 1);
    }

    // Takes in the point z, which the orbit has reached after `count` steps.
    template <typename T>
    JULIASCOPE_HD void see(InsideKind as, Arrival& orbit, Complex<T> z, std::uint32_t count) const {
        if (as == InsideKind::petals) {
            JULIASCOPE_KEEP_LOOP
            for (std::uint32_t disc = 1; disc < disc_count; ++disc)
                enter_petal(orbit, from_disc(discs[disc], z), count, disc);
            enter_petal(orbit, from_disc(first_disc, z), count, 0);
            return visit_petal(orbit, from_disc(first_disc, z), count);
        }
        if (as == InsideKind::rings) return pass_by(orbit, gap_to(first_disc, z), count);
        approach(orbit, gap_to(first_disc, z), count, 0);
        JULIASCOPE_KEEP_LOOP
        for (std::uint32_t disc = 1; disc < disc_count; ++disc)
            approach(orbit, gap_to(discs[disc], z), count, disc);
        wait(orbit, 1);
    }

    [[nodiscard]] JULIASCOPE_HD bool has_arrived(const Arrival& orbit) const {
        return (orbit.least <= arrived) | (orbit.next >= (orbit.mark >> disc_bits) + lap);
    }

    [[nodiscard]] JULIASCOPE_HD float level_of(const Arrival& orbit) const {
        if (kind == InsideKind::rings) {
            // The unit disc touches the Siegel disc's edge, towards which the rings crowd.
            const float radius = lesser(std::sqrt(orbit.least), 1.0F);
            return 5 * radius - portable_log2(1 - 0.96F * radius);
        }
        if (levels_a_doubling > 0) return levels_a_doubling * portable_log2(1 + orbit.time);
        // The colour stack takes a level's whole part as an int.
        if (kind != InsideKind::petals) return lesser(orbit.time * levels_a_step, 1e9F);
        // Near a parabolic point, fatou / product is a coordinate in which each lap just adds 1.
        const Complex<float> turned = product(fatou, {orbit.product.re, -orbit.product.im});
        const float curve = turned.im / greater(norm(orbit.product), 1e-30F) - middle_curve;
        const float level = 1.5F * portable_log2(std::fma(3.0F, std::abs(curve), 1.0F));
        return has_arrived(orbit) ? lesser(level, 100.0F) : 0.0F;
    }

    // The basin's number from 1 up, or 0 if it is not known. Orbits in one basin reach the same
    // point of the same cycle at the same count, modulo the period.
    [[nodiscard]] JULIASCOPE_HD std::uint16_t basin_of(const Arrival& orbit) const {
        if (orbit.mark == 0 || orbit.least > most_gap_for_basin) return 0;
        const AttractorDisc own = disc_at(orbit.mark & ((1U << disc_bits) - 1));
        return static_cast<std::uint16_t>(1 + own.first_basin +
                                          (orbit.mark >> disc_bits) % own.basins);
    }
};

}  // namespace juliascope
