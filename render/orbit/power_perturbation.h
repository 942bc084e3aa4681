// Deep zoom for zⁿ + c with n above 2: perturbation.h again, with the step d -> (Z + d)ⁿ - Zⁿ.
//
// A high power crushes a far wider area around 0 than a square does. So a pixel here follows a
// reference orbit to its very end, and has only the wide and the narrow stage.
#pragma once

#include "render/orbit/perturbation.h"

namespace juliascope {

// (zⁿ - Zⁿ) / (z - Z), as zⁿ⁻¹ + zⁿ⁻²Z + ... + Zⁿ⁻¹, in which nothing cancels while z is near Z.
template <typename Number>
JULIASCOPE_HD Number offset_factor(Number point, Number z, int power) {
    Number total = sum(point, z);
    Number point_power = point;
    for (int i = 2; i < power; ++i) {
        point_power = product(point_power, point);
        total = sum(product(total, z), point_power);
    }
    return total;
}

// zⁿ is far below Zⁿ long before z is nearer to 0 than to Z. So an offset changes to the orbit of 0
// when it is this share of z.
template <typename T>
T largest_share(int power) {
    return T{2} / static_cast<T>(power);
}

// As Frame::store, for an orbit whose last step may have overflowed.
template <typename T, typename Orbit>
JULIASCOPE_HD void store_crossing(const Frame<T>& frame, const Orbit& orbit, float z_norm) {
    const bool escaped = orbit.count < frame.budget;
    frame.put(frame.out.counts, orbit.index, escaped ? orbit.count : frame.max_iter);
    if (frame.out.fractions == nullptr) return;
    const std::uint16_t fraction =
        crossing_fraction(z_norm, orbit.norm_before, frame.fraction_scale, true);
    frame.put(frame.out.fractions, orbit.index, escaped ? fraction : std::uint16_t{0});
}

template <typename T>
struct PowerOrbit {
    WideOf<T> d;  // While it is narrow, `digits` is the whole value.
    std::uint32_t at;
    std::uint32_t count;
    std::uint32_t index;
    float norm_before;  // |z|² a step ago, in case the last step overflows.
    bool narrow;
    bool follows_zero;
};

template <typename T>
struct PowerFrame {
    DeepFrame<T> deep;
    int power;
    T share;  // See largest_share().

    [[nodiscard]] JULIASCOPE_HD bool covers(std::uint32_t column, std::uint32_t row) const {
        return deep.covers(column, row);
    }

    [[nodiscard]] JULIASCOPE_HD PowerOrbit<T> start(std::uint32_t column, std::uint32_t row) const {
        PowerOrbit<T> orbit{
            {}, deep.first_count, deep.first_count, deep.frame.index(column, row), 0, false, false};
        set_offset(orbit, widened(deep.frame.point(column, row), deep.exponent));
        return orbit;
    }

    // As DeepFrame::advance.
    template <typename Watcher = CountWatcher<T>>
    JULIASCOPE_HD bool advance(PowerOrbit<T>& orbit, std::int32_t work,
                               Watcher&& watcher = {}) const {
        while (work > 0) {
            const ReferenceView<T> reference = orbit.follows_zero ? deep.zero : deep.center;
            if (orbit.narrow) narrow_steps(reference, orbit, work, watcher);
            if (work <= 0) break;
            if (wide_step(reference, orbit, watcher)) return true;
            work -= static_cast<std::int32_t>(DeepFrame<T>::wide_cost);
        }
        return false;
    }

private:
    JULIASCOPE_HD void set_offset(PowerOrbit<T>& orbit, WideOf<T> d) const {
        orbit.narrow =
            d.exponent >= deep.narrow_exponent && d.exponent < OffsetLimits<T>::huge_exponent;
        orbit.d = orbit.narrow ? WideOf<T>{narrowed(d), 0} : d;
    }

    // The ordinary steps. It stops before any other, and leaves that to wide_step().
    template <typename Watcher>
    JULIASCOPE_HD void narrow_steps(const ReferenceView<T>& reference, PowerOrbit<T>& orbit,
                                    std::int32_t& work, Watcher& watcher) const {
        const T share_squared = share * share;
        for (Complex<T>& d = orbit.d.digits; work > 0; --work) {
            if (orbit.count >= deep.frame.budget || orbit.at == reference.last ||
                watcher.has_seen_enough(orbit.count))
                return;
            const Complex<T> point = reference.points[orbit.at];
            const Complex<T> z = sum(point, d);
            if (!deep.frame.inside(z)) return;
            if (norm(z) * share_squared < norm(d) && !at_zero(orbit)) {
                if (!orbit.follows_zero) return;
                d = z;
                orbit.at = 0;
                continue;
            }
            const Complex<T> next = product(offset_factor(point, z, power), d);
            const bool stays_narrow =
                norm(next) >= deep.wide_norm && norm(next) < OffsetLimits<T>::huge_norm;
            if (!stays_narrow) return;
            watcher.step(z, orbit.count);
            d = next;
            orbit.norm_before = static_cast<float>(norm(z));
            ++orbit.at;
            ++orbit.count;
        }
    }

    JULIASCOPE_HD static bool at_zero(const PowerOrbit<T>& orbit) {
        return orbit.follows_zero && orbit.at == 0;
    }

    // Returns whether the orbit has ended.
    template <typename Watcher>
    JULIASCOPE_HD bool wide_step(const ReferenceView<T>& reference, PowerOrbit<T>& orbit,
                                 Watcher& watcher) const {
        const WideOf<T> d = orbit.narrow ? widened(orbit.d.digits) : orbit.d;
        const WideOf<T> point = reference.wide_points[orbit.at];
        const WideOf<T> z = sum(point, d);
        const T z_norm =
            z.exponent < OffsetLimits<T>::huge_exponent ? norm(narrowed(z)) : infinite<T>;
        const bool inside = reference.margins != nullptr ? reference.inside_margin(orbit.at, z, d)
                                                         : z_norm < deep.frame.radius_squared;
        if (!inside || orbit.count >= deep.frame.budget || watcher.has_seen_enough(orbit.count)) {
            if (watcher.end(z)) store_crossing(deep.frame, orbit, static_cast<float>(z_norm));
            return true;
        }

        if (!at_zero(orbit) &&
            (orbit.at == reference.last || smaller(product(z, widened<T>({share, 0})), d))) {
            orbit.at = 0;
            orbit.follows_zero = true;
            set_offset(orbit, z);
            return false;
        }
        const std::uint32_t skip = watcher.shortened(orbit.at, reference.longest_skip(orbit.at, d));
        skip > 0 ? watcher.skip(reference, orbit.at, skip, orbit.count)
                 : watcher.step(z, orbit.count);
        set_offset(orbit, careful_product(skip > 0 ? reference.skips[orbit.at + skip / 2].factor
                                                   : offset_factor(point, z, power),
                                          d));
        orbit.at += skip > 0 ? skip : 1;
        orbit.count += skip > 0 ? skip : 1;
        orbit.norm_before =
            static_cast<float>(skip > 0 ? norm(reference.points[orbit.at - 1]) : z_norm);
        return false;
    }
};

}  // namespace juliascope
