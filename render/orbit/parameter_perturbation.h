// Deep zoom in the parameter plane of zⁿ + c, for one pixel. It is perturbation.h again, but now
// every pixel starts at 0 and has a c of its own: the centre's, plus a tiny dc. So one reference
// orbit serves throughout, and each step adds dc to the offset: d -> (Z + d)ⁿ - Zⁿ + dc.
#pragma once

#include "render/orbit/power_perturbation.h"

namespace juliascope {

// Every pixel's offset after the first steps of a picture, as a polynomial in its place u.
// render/deep/first_stretch.h works it out.
template <typename T>
struct OffsetSeries {
    static constexpr int length = 12;

    // Of u, u², and so on, in units of 2^exponent.
    Complex<T> terms[length]{};  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array.
    int exponent = 0;

    [[nodiscard]] JULIASCOPE_HD WideOf<T> at(Complex<T> u) const {
        Complex<T> total{};
        for (int i = length - 1; i >= 0; --i) total = product(sum(total, terms[i]), u);
        return widened(total, exponent);
    }

    [[nodiscard]] JULIASCOPE_HD WideOf<T> slope_at(Complex<T> u) const {
        Complex<T> total{};
        for (int i = length - 1; i >= 0; --i)
            total = sum(product(total, u), times(terms[i], static_cast<T>(i + 1)));
        return widened(total, exponent);
    }
};

template <typename T>
struct ParameterOrbit {
    WideOf<T> d;  // While it is narrow, `digits` is the whole value.
    WideOf<T> dc;
    WideOf<T> landmark;  // Its d at an earlier return to the reference orbit's start.
    std::uint32_t landmark_count;
    std::uint32_t at;
    std::uint32_t count;
    std::uint32_t index;
    float norm_before;  // |z|² a step ago, in case the last step overflows.
    bool narrow;
};

template <typename T>
struct ParameterFrame {
    // Its frame's point() is dc / 2^exponent, and its first_count is a place in the centre's orbit.
    DeepFrame<T> deep;
    OffsetSeries<T> series;
    int power;
    T share;                  // See largest_share().
    std::uint32_t uncounted;  // 1 if the first z is c, and so a step on from 0.

    [[nodiscard]] JULIASCOPE_HD bool covers(std::uint32_t column, std::uint32_t row) const {
        return deep.covers(column, row);
    }

    [[nodiscard]] JULIASCOPE_HD ParameterOrbit<T> start(std::uint32_t column,
                                                        std::uint32_t row) const {
        return start_from(column, row, deep.first_count, series.at(deep.frame.point(column, row)));
    }

    // From z = c, without the series.
    [[nodiscard]] JULIASCOPE_HD ParameterOrbit<T> start_at_c(std::uint32_t column,
                                                             std::uint32_t row) const {
        return start_from(column, row, 1, widened(deep.frame.point(column, row), deep.exponent));
    }

    // As DeepFrame::advance.
    template <typename Watcher = CountWatcher<T>>
    JULIASCOPE_HD bool advance(ParameterOrbit<T>& orbit, std::int32_t work,
                               Watcher&& watcher = {}) const {
        while (work > 0) {
            // A square gets a loop of its own, with the power known to the compiler.
            if (orbit.narrow) {
                power == 2 ? narrow_steps(2, orbit, work, watcher)
                           : narrow_steps(power, orbit, work, watcher);
            }
            if (work <= 0) break;
            if (wide_step(orbit, watcher)) return true;
            work -= static_cast<std::int32_t>(DeepFrame<T>::wide_cost);
        }
        return false;
    }

private:
    [[nodiscard]] JULIASCOPE_HD ParameterOrbit<T> start_from(std::uint32_t column,
                                                             std::uint32_t row, std::uint32_t at,
                                                             WideOf<T> d) const {
        ParameterOrbit<T> orbit{{},
                                widened(deep.frame.point(column, row), deep.exponent),
                                {},
                                0,
                                at,
                                at - uncounted,
                                deep.frame.index(column, row),
                                0,
                                false};
        set_offset(orbit, d);
        return orbit;
    }

    JULIASCOPE_HD void set_offset(ParameterOrbit<T>& orbit, WideOf<T> d) const {
        orbit.narrow =
            d.exponent >= deep.narrow_exponent && d.exponent < OffsetLimits<T>::huge_exponent;
        orbit.d = orbit.narrow ? WideOf<T>{narrowed(d), 0} : d;
    }

    // z becomes its own offset from the start of the reference orbit, which is 0. If the pixel has
    // been here before with the very same bits, it will go round for ever. The landmark moves on
    // at ever longer intervals, so that a cycle of any length is noticed.
    JULIASCOPE_HD void rebase(ParameterOrbit<T>& orbit, WideOf<T> z) const {
        const WideOf<T> before = orbit.landmark;
        if (orbit.landmark_count > 0 && z.digits.re == before.digits.re &&
            z.digits.im == before.digits.im && z.exponent == before.exponent)
            orbit.count = deep.frame.budget;
        if (orbit.count > orbit.landmark_count + orbit.landmark_count / 4) {
            orbit.landmark = z;
            orbit.landmark_count = orbit.count;
        }
        orbit.at = 0;
    }

    // The ordinary steps. It stops before any other, and leaves that to wide_step().
    template <typename Watcher>
    JULIASCOPE_HD void narrow_steps(int n, ParameterOrbit<T>& orbit, std::int32_t& work,
                                    Watcher& watcher) const {
        const T share_squared = (n == 2 ? 1 : share * share);
        const Complex<T> dc = narrowed(orbit.dc);
        Complex<T>& d = orbit.d.digits;
        T norm_before = orbit.norm_before;
        for (; work > 0 && orbit.count < deep.frame.budget; --work) {
            const Complex<T> point = deep.center.points[orbit.at];
            const Complex<T> z = sum(point, d);
            if (!deep.frame.inside(z) || watcher.has_seen_enough(orbit.count)) break;
            if ((norm(z) * share_squared < norm(d) && orbit.at > 0) ||
                orbit.at == deep.center.last) {
                rebase(orbit, {z, 0});
                d = z;
                continue;
            }
            const Complex<T> next = sum(product(offset_factor(point, z, n), d), dc);
            const bool stays_narrow =
                norm(next) >= deep.wide_norm && (n == 2 || norm(next) < OffsetLimits<T>::huge_norm);
            if (!stays_narrow) break;
            watcher.step(z, orbit.count);
            d = next;
            norm_before = norm(z);
            ++orbit.at;
            ++orbit.count;
        }
        orbit.norm_before = static_cast<float>(norm_before);
    }

    // Returns whether the orbit has ended.
    template <typename Watcher>
    JULIASCOPE_HD bool wide_step(ParameterOrbit<T>& orbit, Watcher& watcher) const {
        const ReferenceView<T>& reference = deep.center;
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

        if (orbit.at == reference.last ||
            (orbit.at > 0 && smaller(product(z, widened<T>({share, 0})), d))) {
            rebase(orbit, z);
            set_offset(orbit, z);
            return false;
        }
        const std::uint32_t skip =
            watcher.shortened(orbit.at, reference.longest_skip(orbit.at, d, orbit.dc));
        if (skip > 0) {
            watcher.skip(reference, orbit.at, skip, orbit.count);
            const std::uint32_t middle = orbit.at + skip / 2;
            set_offset(orbit, sum(product(reference.skips[middle].factor, d),
                                  product(reference.drifts[middle].factor, orbit.dc)));
        } else {
            watcher.step(z, orbit.count);
            set_offset(orbit, sum(careful_product(offset_factor(point, z, power), d), orbit.dc));
        }
        orbit.at += skip > 0 ? skip : 1;
        orbit.count += skip > 0 ? skip : 1;
        orbit.norm_before =
            static_cast<float>(skip > 0 ? norm(reference.points[orbit.at - 1]) : z_norm);
        return false;
    }
};

}  // namespace juliascope
