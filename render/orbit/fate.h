// How an orbit of a typed formula has ended: what it converged on, and in the parameter plane,
// which of the critical orbits gave the pixel its count.
#pragma once

#include "render/core/escape.h"
#include "render/core/portable_maths.h"

namespace juliascope {

struct Fate {
    static constexpr std::uint32_t none = 0;  // The orbit has escaped, or it lasts.
    static constexpr std::uint32_t unlisted = 1;
    static constexpr std::uint32_t first_listed = 2;

    std::uint32_t attractor = none;  // One of those, or first_listed + an index into Attractors.
    std::uint32_t start = 0;         // The number of the orbit's first point.
    std::uint32_t added_steps = 0;   // The part of the count that only makes it smooth.

    [[nodiscard]] JULIASCOPE_HD std::uint32_t packed() const {
        return attractor | start << 16 | added_steps << 24;
    }
    JULIASCOPE_HD static Fate unpacked(std::uint32_t bits) {
        return {bits & 0xffff, bits >> 16 & 0xff, bits >> 24};
    }
};

// An attracting fixed point, or one point of an attracting cycle. A cycle has a basin for each of
// its points: orbits of one basin reach this point at the same count, modulo the period.
template <typename T>
struct Attractor {
    static constexpr std::uint32_t longest_period = 256;

    Complex<T> point;
    T reach_squared;  // An orbit that ends within this distance belongs to it.
    std::uint32_t period;
    std::uint32_t first_basin;  // Basins are numbered from 0.
    float per_halving;  // For a cycle: the steps that it takes to halve the gap of an orbit nearby.
};

// A view of the attractors that the host has found; see render/dynamics/attractors.h.
template <typename T>
struct Attractors {
    const Attractor<T>* list;  // The cycles come first.
    std::uint32_t count;
    std::uint32_t cycles;
    std::uint32_t spread;         // The first `spread` of the list share the palette evenly...
    std::uint32_t spread_basins;  // ...and they have this many basins.

    // Set if a symmetry about `center` swaps critical points that move with c. The angle of z then
    // depends on which one was followed, so only its distance from `center` may set a colour.
    bool is_radial;
    Complex<float> center;

    // The index of the nearest attractor that has z within its reach, among the first `among`. The
    // result is `among` if there is none.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t nearest(Complex<T> z, std::uint32_t among) const {
        std::uint32_t found = among;
        auto least = static_cast<T>(HUGE_VALF);
        JULIASCOPE_KEEP_LOOP
        for (std::uint32_t i = 0; i < among; ++i) {
            const T distance = norm(Complex<T>{z.re - list[i].point.re, z.im - list[i].point.im});
            const bool nearer = (distance < least) & (distance < list[i].reach_squared);
            found = nearer ? i : found;
            least = nearer ? distance : least;
        }
        return found;
    }

    // A place in the palette, from 1 to 65535, for an orbit that came to z after `steps`.
    [[nodiscard]] JULIASCOPE_HD std::uint16_t place_of(Complex<T> z, std::uint32_t steps) const {
        const std::uint32_t index = nearest(z, spread);
        if (index < spread) {
            const std::uint32_t period = list[index].period;
            const std::uint32_t basin = list[index].first_basin + (period > 1 ? steps % period : 0);
            return static_cast<std::uint16_t>((2 * basin + 1) * 32768 / spread_basins);
        }
        // Use the angle and log distance of z from an arbitrary point that is seldom an attractor.
        const Complex<float> away{static_cast<float>(z.re) - (is_radial ? center.re : 0.11F),
                                  static_cast<float>(z.im) - (is_radial ? center.im : 0.07F)};
        const float size = std::abs(away.re) + std::abs(away.im) + 1e-3F;
        const float quarters = is_radial     ? 0
                               : away.im < 0 ? 3 + away.re / size
                                             : 1 - away.re / size;
        const float turns = 0.25F * quarters + 0.19F * portable_log2(norm(away) + 1e-3F) + 2;
        // Beyond the range of a float that is NaN, which devices convert in different ways.
        return static_cast<std::uint16_t>(static_cast<std::uint32_t>(lesser(turns, 99.0F) * 65536) |
                                          1);
    }
};

// A pixel's channels. With several starts, they are gathered from one orbit after another. The
// orbit that ends last gives the count, so that the edge of each orbit's own set shows. Each orbit
// that never ends shifts the hue.
struct PixelResult {
    std::uint32_t count = 0;
    std::uint16_t fraction = 0;
    std::uint16_t basin = 0;
    std::uint32_t fate = 0;
    std::uint32_t hue = 0;  // Above 0 if any orbit has stayed.
    bool any_ended = false;
    bool unfinished = false;  // Whether any orbit has run out of steps.

    JULIASCOPE_HD void add_staying(std::uint32_t family) {
        constexpr std::uint32_t golden_share = 25033;  // Of a turn. No few multiples look alike.
        hue += (family + 1) * golden_share;
    }

    JULIASCOPE_HD void add_ended(const PixelResult& orbit) {
        const bool later =
            (orbit.count > count) | ((orbit.count == count) & (orbit.fraction > fraction));
        if (later || !any_ended)
            *this = {orbit.count, orbit.fraction, orbit.basin, orbit.fate, hue, true, unfinished};
    }

    // In a preview an orbit that stays may yet end, so its pixel is not known.
    [[nodiscard]] JULIASCOPE_HD PixelResult finished(bool is_preview,
                                                     std::uint32_t max_iter) const {
        if (!any_ended || (hue > 0 && is_preview)) return {max_iter};
        return {count, fraction, hue > 0 ? static_cast<std::uint16_t>((basin + hue) | 1) : basin,
                fate};
    }
};

}  // namespace juliascope
