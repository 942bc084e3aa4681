// The direct method's loop (see loop.h): z itself is iterated, in float or double. It serves every
// formula, plane and projection but the Julia sets of z² + c, which have a fast path.
//
// The formula's arithmetic comes from `steps`, which is compiled on a GPU and interpreted on the
// CPU. steps.start() sets z and c from a point of the view, and steps.step() sets z and the gap.
#pragma once

#include "render/core/frame.h"
#include "render/orbit/lanes.h"

namespace juliascope {

// An orbit has converged once its gap, |z - prev|², is below this: a step of less than 0.001.
constexpr float settled_gap = 1e-6F;

// What is known of a formula; `steps` has it as traits(). On a GPU these are constants, so the
// compiler leaves out all that the formula does not need.
struct FormulaTraits {
    bool converges;   // Its orbits can end by converging.
    bool needs_prev;  // The previous z is kept: to test convergence, or for the formula.
    bool c_varies;
    bool two_directions;  // It has no complex derivative, as with abs or conj.
};

// A leap is this many steps with no escape test. One that ends outside is replayed step by step.
constexpr std::uint32_t leap_steps = 16;

template <typename T>
struct DirectOrbit {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
    T gap;          // |z - prev|². It stays infinite if orbits do not end by converging.
    T gap_before;   // The gap a step earlier.
    T norm_before;  // |prev|². A GPU keeps this in place of prev, unless `needs_prev`.
    std::uint32_t count;
    std::uint32_t index;  // Of its pixel.

    template <typename Steps>
    JULIASCOPE_HD void step(Steps& steps, Complex<T> k) {
        const Complex<T> before = z;
        gap_before = gap;
        norm_before = norm(z);
        steps.step(*this, k);
        prev = before;
        ++count;
    }
};

// The points that orbits are known to converge on.
struct Attractors {
    static constexpr std::uint32_t most = 16;

    Complex<float> points[most];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's code.
    std::uint32_t count;

    // The basin of an orbit that came to rest at z, as a place in the palette from 1 to 65535.
    // Known attractors are spread evenly. For any other, the place changes smoothly with z.
    [[nodiscard]] JULIASCOPE_HD std::uint16_t basin_of(Complex<float> z) const {
        std::uint32_t nearest = count;
        float least = 0.0625F * (1 + norm(z));
        for (std::uint32_t i = 0; i < count; ++i) {
            const float distance = norm(Complex<float>{z.re - points[i].re, z.im - points[i].im});
            nearest = distance < least ? i : nearest;
            least = distance < least ? distance : least;
        }
        if (nearest < count) return static_cast<std::uint16_t>((2 * nearest + 1) * 32768 / count);

        // Use the angle and log distance of z from an arbitrary point that is seldom an attractor.
        const Complex<float> away{z.re - 0.11F, z.im - 0.07F};
        const float size = std::abs(away.re) + std::abs(away.im) + 1e-3F;
        const float quarters = away.im < 0 ? 3 + away.re / size : 1 - away.re / size;
        const float turns = 0.25F * quarters + 0.19F * portable_log2(norm(away) + 1e-3F) + 2;
        return static_cast<std::uint16_t>(static_cast<std::uint32_t>(turns * 65536) | 1);
    }
};

// All that a pixel's channels depend on, once its orbit has ended.
struct DirectEnd {
    std::uint32_t count;
    bool converged;
    float norm;  // |z|², and the same a step earlier.
    float norm_before;
    float gap;
    float gap_before;
    Complex<float> z;
};

template <typename T>
struct DirectLoop {
    using Orbit = DirectOrbit<T>;

    Frame<T> frame;
    Complex<T> k;
    bool has_degree;  // Whether a step takes a large |z| to about |z|ⁿ, as a polynomial does.
    bool may_leap;    // Whether a GPU may take leaps; see leap_steps.
    std::uint32_t round_steps;  // Steps between two refills of a GPU's idle lanes.
    Attractors attractors;

    // Whether an orbit has neither escaped nor converged. R is a scalar or a vector.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> goes_on(R z_norm, R gap) const {
        return z_norm < frame.radius_squared && !(gap < T{settled_gap});
    }

    [[nodiscard]] JULIASCOPE_HD bool goes_on(const Orbit& orbit, bool converges = true) const {
        return converges ? goes_on(norm(orbit.z), orbit.gap) : frame.inside(orbit.z);
    }

    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& steps, std::uint32_t column, std::uint32_t row) const {
        const auto far = static_cast<T>(HUGE_VALF);
        Orbit orbit{frame.point(column, row), {}, frame.c, far, far, 0, 0,
                    frame.index(column, row)};
        steps.start(orbit, k);
        return orbit;
    }

    // Steps the orbit until it ends or its count is `stop`, and returns whether it needs more
    // steps. A leap may run past the budget: any count from the budget up means "did not escape".
    template <typename Steps>
    JULIASCOPE_HD bool run(Steps& steps, Orbit& orbit, std::uint32_t stop, bool leaps) const {
        if constexpr (Steps::can_leap) {
            JULIASCOPE_KEEP_LOOP
            while (leaps && orbit.count < stop) {
                const Complex<T> ahead = steps.leap(orbit.z, orbit.c, k);
                if (!frame.inside(ahead)) break;
                orbit.z = ahead;
                orbit.count += leap_steps;
            }
        }
        const bool converges = steps.traits().converges;
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < stop && goes_on(orbit, converges)) orbit.step(steps, k);
        return orbit.count < frame.budget && goes_on(orbit, converges);
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        const std::uint32_t stop = orbit.count + static_cast<std::uint32_t>(work);
        if (run(steps, orbit, lesser(stop, frame.budget), may_leap)) return false;
        store(orbit, steps.traits());
        return true;
    }

    // Calls `put` with each channel's array, and a function that gives its value from a DirectEnd.
    template <typename Put>
    JULIASCOPE_HD void each_channel(Put put) const {
        put(frame.out.counts, [&](const DirectEnd& end) {
            return end.count < frame.budget ? end.count : frame.max_iter;
        });
        put(frame.out.fractions, [&](const DirectEnd& end) {
            const std::uint16_t fraction =
                end.converged ? settling_fraction(end.gap, end.gap_before, settled_gap)
                              : crossing_fraction(end.norm, end.norm_before, frame.fraction_scale,
                                                  has_degree | (end.count == 0));
            return end.count < frame.budget ? fraction : std::uint16_t{0};
        });
        put(frame.out.basins, [&](const DirectEnd& end) {
            return end.converged ? attractors.basin_of(end.z) : std::uint16_t{0};
        });
    }

    JULIASCOPE_HD void store(const Orbit& orbit, FormulaTraits traits) const {
        each_channel([&](auto* values, auto value_of) {
            if (values == nullptr) return;
            const DirectEnd end{
                orbit.count,
                traits.converges && orbit.count < frame.budget && frame.inside(orbit.z),
                static_cast<float>(norm(orbit.z)),
                static_cast<float>(traits.needs_prev ? norm(orbit.prev) : orbit.norm_before),
                static_cast<float>(orbit.gap),
                static_cast<float>(orbit.gap_before),
                rounded<float>(orbit.z)};
            frame.put(values, orbit.index, value_of(end));
        });
    }
};

}  // namespace juliascope
