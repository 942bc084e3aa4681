// Deep zoom, for one pixel. The CPU and the GPU both run this very code. docs/deep-zoom.md has the
// method.
//
// A pixel's z is Z + d. Z follows a reference orbit, which the host has worked out in full digits.
// The offset d is tiny but needs only double's digits, and steps by d -> (2Z + d) d.
#pragma once

#include "render/core/frame.h"
#include "render/core/wide.h"

namespace juliascope {

// While d is far below Z, many steps together only multiply it by a factor.
struct Skip {
    Wide factor;
    int limit;  // It holds for offsets whose exponent is below this.
};

// Aligned, so that a GPU reads both parts at once.
struct alignas(16) OrbitPoint : Complex<double> {};

// A reference orbit, in host or device memory.
struct Reference {
    const OrbitPoint* points;
    const Wide* wide_points;  // The same again, for those that are too near 0 for a double.
    // The skip of length n = 2, 4, 8... from a multiple of n is listed at the middle of its
    // stretch.
    const Skip* skips;
    // In the parameter plane each skip also adds this factor times dc, and has this limit on dc.
    const Skip* drifts;
    const Wide* margins;  // R² - |Z|², if the orbit grazes the escape circle. Otherwise null.
    std::uint32_t last;
    int power;  // The n of zⁿ + c.

    // One step as a skip. d -> 2Z d leaves out d², which is below the rounding while
    // |d| < 2^-53 |2Z|. And d must be too small to take z across the escape circle.
    [[nodiscard]] Skip single_step(std::size_t at) const;

    // Whether z = Z + d is inside the circle, even if d is far below the last digit of Z.
    // |z|² - |Z|² is the dot product of Z + z and d.
    [[nodiscard]] JULIASCOPE_HD bool inside_margin(std::uint32_t at, Wide z, Wide d) const {
        const Wide both = sum(wide_points[at], z);
        const double gain = std::fma(both.digits.re, d.digits.re, both.digits.im * d.digits.im);
        return sum(margins[at], widened({-gain, 0}, both.exponent + d.exponent)).digits.re > 0;
    }

    // The length of the longest skip from `at` that holds for `d`, or 0.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, Wide d) const {
        std::uint32_t length = 1;
        while ((at & length) == 0 && at + 2 * length <= last &&
               d.exponent < skips[at + length].limit)
            length *= 2;
        return length == 1 ? 0 : length;
    }

    // The same in the parameter plane.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t longest_skip(std::uint32_t at, Wide d,
                                                           Wide dc) const {
        std::uint32_t length = longest_skip(at, d);
        while (length > 1 && dc.exponent >= drifts[at + length / 2].limit) length /= 2;
        return length == 1 ? 0 : length;
    }
};

struct DeepOrbit {
    // The kind of number follows the size of d. Once d is large, it is simply z. The calm stage
    // is the narrow one with no tests.
    enum class Stage : std::uint8_t { calm, wide, narrow, plain, done };

    Wide d;            // After the wide stage, `digits` is the whole value.
    std::uint32_t at;  // In the reference orbit. In the plain stage, the count at its start.
    std::uint32_t count;
    std::uint32_t index;  // Of its pixel.
    Stage stage;
    bool follows_zero;  // The orbit of 0, and no longer the centre's.
    bool lingers;       // It has outstayed the plain stage, and may not go back to it.
};

// The first steps of a picture, for the offsets that start with |d|² in this range. The host has
// shown that none of the narrow stage's tests can come true during them.
struct CalmStretch {
    std::uint32_t end = 0;  // The count after them.
    double least_norm = 0;
    double most_norm = 0;
};

// A deep frame tells a watcher of all that an orbit does. This one only stores the count, and
// deep_tracer.h has another.
struct CountWatcher {
    // The orbit is about to step on from z...
    template <typename Number>
    JULIASCOPE_HD void step(Number /*z*/, std::uint32_t /*count*/) const {}
    // ...or to skip `length` steps from the point `at` of a reference orbit.
    JULIASCOPE_HD void skip(const Reference& /*reference*/, std::uint32_t /*at*/,
                            std::uint32_t /*length*/, std::uint32_t /*count*/) const {}
    [[nodiscard]] JULIASCOPE_HD static bool has_seen_enough(std::uint32_t /*count*/) {
        return false;
    }
    // It may take the first few of these calm steps itself, and returns how many.
    JULIASCOPE_HD static std::int32_t hurry(const OrbitPoint* /*points*/, Complex<double>& /*d*/,
                                            std::uint32_t /*count*/, std::int32_t /*steps*/) {
        return 0;
    }
    // The same for plain steps, of which the orbit may take all up to the count `last`.
    JULIASCOPE_HD static std::uint32_t hurry(Complex<double>& /*z*/, std::uint32_t /*count*/,
                                             std::uint32_t /*last*/, std::int32_t& /*work*/) {
        return 0;
    }
    // Returns whether it wants the count stored.
    template <typename Number>
    [[nodiscard]] JULIASCOPE_HD bool end(Number /*z*/) const {
        return true;
    }
};

struct DeepFrame {
    // A wide step costs about as much as this many of the others.
    static constexpr std::uint32_t wide_cost = 6;
    // Prime, so that a trap is looked for all around a cycle.
    static constexpr std::int32_t stretch = 61;
    // The plain stage rounds c to double. In the narrowest gates that shifts a count n by about
    // n³ / 10^17, which is nothing up to here.
    static constexpr std::uint32_t most_plain_steps = 4096;

    // Its point() is a pixel's offset after `first_count` steps, divided by 2^exponent.
    Frame<double> frame;
    int exponent;
    std::uint32_t first_count;
    // An offset turns narrow at this exponent, and wide again below this |d|². The gap between
    // the two keeps it from changing at every step.
    int narrow_exponent;
    double wide_norm;
    double plain_norm;  // Past this |d|², a reference orbit adds no accuracy.
    CalmStretch calm;
    Reference center;
    Reference zero;

    [[nodiscard]] JULIASCOPE_HD bool covers(std::uint32_t column, std::uint32_t row) const {
        return column < frame.width && row < frame.height;
    }

    [[nodiscard]] JULIASCOPE_HD DeepOrbit start(std::uint32_t column, std::uint32_t row) const {
        DeepOrbit orbit{widened(frame.point(column, row), exponent),
                        first_count,
                        first_count,
                        frame.index(column, row),
                        DeepOrbit::Stage::wide,
                        false,
                        false};
        narrow_if_possible(orbit);
        const double d_norm = norm(orbit.d.digits);
        if (orbit.stage == DeepOrbit::Stage::narrow && d_norm > calm.least_norm &&
            d_norm < calm.most_norm)
            orbit.stage = DeepOrbit::Stage::calm;
        return orbit;
    }

    // Takes about `work` steps. Returns whether the orbit has ended, and its result is stored. How
    // the work is split between calls changes nothing.
    template <typename Watcher = CountWatcher>
    JULIASCOPE_HD bool advance(DeepOrbit& orbit, std::int32_t work, Watcher&& watcher = {}) const {
        if (orbit.stage == DeepOrbit::Stage::calm) calm_steps(orbit, work, watcher);
        while (work > 0 && orbit.stage != DeepOrbit::Stage::done) {
            while (work > 0 && orbit.stage < DeepOrbit::Stage::plain) {
                if (orbit.stage == DeepOrbit::Stage::wide) {
                    wide_step(orbit, watcher);
                    work -= wide_cost;
                } else {
                    narrow_steps(orbit, work, watcher);
                }
            }
            if (orbit.stage == DeepOrbit::Stage::plain) plain_steps(orbit, work, watcher);
        }
        return orbit.stage == DeepOrbit::Stage::done;
    }

    // d -> (2Z + d) d, in six instructions.
    JULIASCOPE_HD static Complex<double> offset_step(OrbitPoint point, Complex<double> d) {
        return product({std::fma(2.0, point.re, d.re), std::fma(2.0, point.im, d.im)}, d);
    }

private:
    JULIASCOPE_HD void narrow_if_possible(DeepOrbit& orbit) const {
        if (orbit.d.exponent < narrow_exponent) return;
        orbit.d.digits = narrowed(orbit.d);
        orbit.stage = DeepOrbit::Stage::narrow;
    }

    // Stores the result if z has escaped, or is known never to.
    template <typename Watcher>
    JULIASCOPE_HD bool ends_at(DeepOrbit& orbit, Complex<double> z, bool inside,
                               Watcher& watcher) const {
        if (frame.trap.exists() && frame.trap.holds(z)) orbit.count = frame.budget;
        if (orbit.count < frame.budget && inside && !watcher.has_seen_enough(orbit.count))
            return false;
        if (watcher.end(z)) frame.store(orbit.index, orbit.count, z);
        orbit.stage = DeepOrbit::Stage::done;
        return true;
    }

    // When z is nearer to 0 than to Z, it becomes its own offset from the orbit of 0. That is
    // exact, and without it the digits of d would cancel. The same is done where a reference orbit
    // ends.
    JULIASCOPE_HD static void rebase(DeepOrbit& orbit, Wide z) {
        orbit.d = z;
        orbit.at = 0;
        orbit.follows_zero = true;
    }

    template <typename Watcher>
    JULIASCOPE_HD void wide_step(DeepOrbit& orbit, Watcher& watcher) const {
        const Reference reference = orbit.follows_zero ? zero : center;
        const Wide point = reference.wide_points[orbit.at];
        const Wide z = sum(point, orbit.d);
        const bool grazes = reference.margins != nullptr;
        if (ends_at(
                orbit, narrowed(z),
                grazes ? reference.inside_margin(orbit.at, z, orbit.d) : frame.inside(narrowed(z)),
                watcher))
            return;
        if (smaller(z, orbit.d) || orbit.at == reference.last) {
            rebase(orbit, z);
        } else {
            const std::uint32_t skip = reference.longest_skip(orbit.at, orbit.d);
            skip > 0 ? watcher.skip(reference, orbit.at, skip, orbit.count)
                     : watcher.step(z, orbit.count);
            const Wide factor =
                skip > 0 ? reference.skips[orbit.at + skip / 2].factor : sum(point, z);
            orbit.d = grazes ? careful_product(factor, orbit.d) : product(factor, orbit.d);
            orbit.at += skip > 0 ? skip : 1;
            orbit.count += skip > 0 ? skip : 1;
        }
        narrow_if_possible(orbit);
    }

    template <typename Watcher>
    JULIASCOPE_HD void calm_steps(DeepOrbit& orbit, std::int32_t& work, Watcher& watcher) const {
        const auto left = static_cast<std::int32_t>(calm.end - orbit.at);
        const std::int32_t steps = left < work ? left : work;
        const OrbitPoint* points = center.points + orbit.at;
        Complex<double>& d = orbit.d.digits;
        for (std::int32_t i = watcher.hurry(points, d, orbit.at, steps); i < steps; ++i) {
            const OrbitPoint point = points[i];
            watcher.step(Complex<double>{point.re + d.re, point.im + d.im}, orbit.at + i);
            d = offset_step(point, d);
        }
        work -= steps;
        orbit.count = orbit.at += static_cast<std::uint32_t>(steps);
        if (orbit.at == calm.end) orbit.stage = DeepOrbit::Stage::narrow;
    }

    template <typename Watcher>
    JULIASCOPE_HD void narrow_steps(DeepOrbit& orbit, std::int32_t& work, Watcher& watcher) const {
        const Reference reference = orbit.follows_zero ? zero : center;
        const double most_norm = orbit.lingers ? HUGE_VAL : plain_norm;
        const std::int32_t pause = orbit.lingers && work > stretch ? work - stretch : 0;
        Complex<double>& d = orbit.d.digits;
        for (; work > pause; --work, ++orbit.at, ++orbit.count) {
            const OrbitPoint point = reference.points[orbit.at];
            const Complex<double> z{point.re + d.re, point.im + d.im};
            const double z_norm = norm(z);
            const double d_norm = norm(d);
            if (d_norm < wide_norm) {
                orbit.d = widened(d);
                orbit.stage = DeepOrbit::Stage::wide;
                return;
            }
            if (!(z_norm < frame.radius_squared) || d_norm > most_norm ||
                orbit.count >= frame.budget || watcher.has_seen_enough(orbit.count)) {
                d = z;
                orbit.at = orbit.count;
                orbit.stage = DeepOrbit::Stage::plain;
                return;
            }
            if (z_norm < d_norm || orbit.at == reference.last) {
                rebase(orbit, {z, 0});
                if (orbit.lingers && frame.trap.holds(z)) orbit.count = frame.budget;
                return;
            }
            watcher.step(z, orbit.count);
            d = offset_step(point, d);
        }
        const OrbitPoint point = reference.points[orbit.at];
        if (frame.trap.holds({point.re + d.re, point.im + d.im})) orbit.count = frame.budget;
    }

    template <typename Watcher>
    JULIASCOPE_HD void plain_steps(DeepOrbit& orbit, std::int32_t& work, Watcher& watcher) const {
        Complex<double>& z = orbit.d.digits;
        orbit.count += watcher.hurry(z, orbit.count, orbit.at + most_plain_steps, work);
        for (; !ends_at(orbit, z, frame.inside(z), watcher) && work > 0; work -= stretch) {
            if (orbit.count - orbit.at > most_plain_steps) {
                rebase(orbit, {z, 0});
                orbit.stage = DeepOrbit::Stage::narrow;
                orbit.lingers = true;
                return;
            }
            for (int i = 0; i < stretch && frame.inside(z); ++i, ++orbit.count) {
                watcher.step(z, orbit.count);
                z = step(z, frame.c);
            }
        }
    }
};

}  // namespace juliascope
