// What Frame is to z² + c, for any other formula, plane or projection. The formula's own arithmetic
// comes from outside: compiled on a GPU, and interpreted on the CPU.
#pragma once

#include "render/core/frame.h"

namespace juliascope {

// An orbit has converged once a step moves it less than 0.001.
constexpr float settled_gap = 1e-6F;

constexpr std::uint32_t leap_steps = 16;

template <typename T>
struct FormulaOrbit {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
    T gap;  // |z - prev|². It stays infinite if orbits do not end by converging.
    T gap_before;
    std::uint32_t count;
    std::uint32_t index;  // Of its pixel.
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

        // The way around a point that is seldom an attractor itself, and the distance from it.
        const Complex<float> away{z.re - 0.11F, z.im - 0.07F};
        const float size = std::abs(away.re) + std::abs(away.im) + 1e-3F;
        const float quarters = away.im < 0 ? 3 + away.re / size : 1 - away.re / size;
        const float turns = 0.25F * quarters + 0.19F * portable_log2(norm(away) + 1e-3F) + 2;
        return static_cast<std::uint16_t>(static_cast<std::uint32_t>(turns * 65536) | 1);
    }
};

template <typename T>
struct FormulaFrame {
    Frame<T> frame;
    Complex<T> k;
    bool by_degree;  // Whether a large |z| is simply raised to the power of the fraction's scale.
    bool leaps;      // Whether a GPU may take leap_steps steps at a time with no test.
    std::uint32_t round_steps;  // After so many, a GPU's idle lanes are given new pixels.
    Attractors attractors;

    [[nodiscard]] JULIASCOPE_HD bool goes_on(const FormulaOrbit<T>& orbit) const {
        return frame.inside(orbit.z) && !(orbit.gap < T{settled_gap});
    }

    // `steps` has start(), which sets z and c from a point of the view, and step(), which sets z
    // and the gap.
    template <typename Steps>
    JULIASCOPE_HD FormulaOrbit<T> start(Steps& steps, std::uint32_t column,
                                        std::uint32_t row) const {
        const auto far = static_cast<T>(HUGE_VALF);
        FormulaOrbit<T> orbit{frame.point(column, row), {}, frame.c, far, far, 0,
                              frame.index(column, row)};
        steps.start(orbit, k);
        return orbit;
    }

    template <typename Steps>
    JULIASCOPE_HD void step(Steps& steps, FormulaOrbit<T>& orbit) const {
        const Complex<T> before = orbit.z;
        orbit.gap_before = orbit.gap;
        steps.step(orbit, k);
        orbit.prev = before;
        ++orbit.count;
    }

    JULIASCOPE_HD void store(const FormulaOrbit<T>& orbit) const {
        const bool ended = orbit.count < frame.budget;
        const bool settled = ended && frame.inside(orbit.z);
        frame.put(frame.out.counts, orbit.index, ended ? orbit.count : frame.max_iter);
        if (frame.out.fractions != nullptr) {
            const std::uint16_t fraction =
                settled ? settling_fraction(static_cast<float>(orbit.gap),
                                            static_cast<float>(orbit.gap_before), settled_gap)
                        : crossing_fraction(static_cast<float>(norm(orbit.z)),
                                            static_cast<float>(norm(orbit.prev)),
                                            frame.fraction_scale, by_degree || orbit.count == 0);
            frame.put(frame.out.fractions, orbit.index, ended ? fraction : std::uint16_t{0});
        }
        if (frame.out.basins != nullptr) {
            frame.put(frame.out.basins, orbit.index,
                      settled ? attractors.basin_of({static_cast<float>(orbit.z.re),
                                                     static_cast<float>(orbit.z.im)})
                              : std::uint16_t{0});
        }
    }

    // The definition of a pixel's count. Faster code must give exactly what this gives.
    template <typename Steps>
    JULIASCOPE_HD void compute(Steps& steps, std::uint32_t column, std::uint32_t row) const {
        FormulaOrbit<T> orbit = start(steps, column, row);
        while (orbit.count < frame.budget && goes_on(orbit)) step(steps, orbit);
        store(orbit);
    }
};

}  // namespace juliascope
