// The maths of deep zoom. docs/deep-zoom.md has the method in full.
//
// A pixel's z is Z + d. Z follows a reference orbit, which the host has worked out with all the
// digits that the depth needs. The offset d steps by
//
//     d -> (Z + d)ⁿ - Zⁿ + dc
//
// It is tiny, but needs only the digits of a T: double in deep precision, float in deep-float, and
// a FloatPair in deep-2float.
//
// Each function here moves an orbit on, or sends it to its next stage. R is a T or a vector of
// them (see lanes.h), and `lanes` says which of a vector's orbits take part. perturbed_loop.h calls
// these functions for one pixel, and render/cpu/simd_perturbed.cpp for vectors.
#pragma once

#include "render/orbit/perturbed_orbit.h"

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

template <typename T, Family family>
struct Perturbation : PerturbedSetup<T> {
    static constexpr bool is_square = family == Family::square_julia;
    static constexpr bool c_varies = family == Family::map;
    using Limits = OffsetLimits<T>;
    using PerturbedSetup<T>::frame;
    template <typename R>
    using OrbitOf = PerturbedOrbit<R, c_varies>;

    // The n of zⁿ + c, which the compiler then knows for a square.
    [[nodiscard]] JULIASCOPE_HD int n() const { return is_square ? 2 : this->center.power; }

    [[nodiscard]] JULIASCOPE_HD ReferenceView<T> reference(int followed) const {
        const ReferenceView<T> view =
            c_varies || followed == center_orbit ? this->center : this->zero;
#ifdef __CUDA_ARCH__
        // The ?: above hides from nvcc that these point to global memory, which loads faster.
        __builtin_assume(__isGlobal(view.points));
        __builtin_assume(__isGlobal(view.exponents));
        __builtin_assume(__isGlobal(view.wide_below));
        __builtin_assume(__isGlobal(view.skips_end));
        __builtin_assume(__isGlobal(view.skip_limits));
        __builtin_assume(__isGlobal(view.skips));
#endif
        return view;
    }

    // `place` is the pixel's frame.point().
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD OrbitOf<R> start_at(Complex<R> place) const {
        OrbitOf<R> orbit{};
        orbit.at = this->first_at;
        orbit.count = this->first_at - this->uncounted;
        if constexpr (c_varies) orbit.dc = widened(place, this->exponent);
        orbit.d = this->series.at(place);
        turn_narrow(orbit, true, this->center);
        return orbit;
    }

    // Takes an orbit back from the series approximation, for an observer that needs the first
    // steps. If c varies, the first point is c.
    template <typename Observer>
    JULIASCOPE_HD void go_to_first_point(OrbitOf<T>& orbit, Complex<T> place,
                                         Observer& observer) const {
        orbit.d = widened(place, this->exponent);
        orbit.stage = wide_stage;
        orbit.at = c_varies ? 1 : 0;
        orbit.count = orbit.at - this->uncounted;
        if (c_varies) skip(orbit, true, this->center, observer);
    }

    // One move of wide orbits: each ends, or takes one step and then the longest skip that holds.
    // Returns the lanes that were rebased. Those that changed their reference orbit take no step.
    template <typename R, typename Observer>
    JULIASCOPE_HD MaskOf<R> wide_move(OrbitOf<R>& orbit, MaskOf<R> lanes, int followed,
                                      Observer& observer) const {
        const ReferenceView<T> reference = this->reference(followed);
        const bool grazes = reference.margins != nullptr;
        WideOf<R> point = reference.template wide_point<R>(orbit.at);
        const WideOf<R> z = sum(point, orbit.d);
        const MaskOf<R> inside =
            grazes ? reference.inside_margin(orbit.at, z, orbit.d)
                   : (is_square || z.exponent < Limits::huge_exponent) && frame.inside(narrowed(z));
        end_if_trapped(orbit, lanes, narrowed(z));
        const MaskOf<R> goes_on = lanes && inside && may_go_on(orbit, observer);
        const WideOf<R> z_share =
            n() == 2 ? z : product(z, broadcast<R>(widened<T>({this->share, 0})));
        const MaskOf<R> rebases = goes_on && (orbit.at == reference.last ||
                                              (!is_at_zero(orbit) && smaller(z_share, orbit.d)));
        assign_if(rebases || (lanes && !goes_on), orbit.d, z);
        assign_if(lanes && !goes_on, orbit.stage, done_stage);
        assign_if(rebases, point, {});
        rebase(orbit, rebases);

        const MaskOf<R> steps = goes_on && ((c_varies || followed != center_orbit) || !rebases);
        if (!any(steps)) return rebases;
        observer.step(orbit, steps, z);
        const WideOf<R> factor = offset_factor(point, z, n());
        WideOf<R> d =
            n() == 2 && !grazes ? product(factor, orbit.d) : careful_product(factor, orbit.d);
        if constexpr (c_varies) d = sum(d, orbit.dc);
        assign_if(steps, orbit.d, d);
        assign_if(steps, orbit.at, orbit.at + 1);
        assign_if(steps, orbit.count, orbit.count + 1);
        if (n() > 2) assign_if(steps, orbit.norm_before, norm(narrowed(z)));
        turn_narrow(orbit, steps && !skip(orbit, steps, reference, observer), reference);
        return rebases;
    }

    // The narrow stage's step of d, given z = point + d. For a square: (2Z + d) d + dc.
    template <typename R>
    JULIASCOPE_HD static Complex<R> narrow_step(Complex<R> point, Complex<R> z, Complex<R> d,
                                                Complex<R> dc, int power) {
        const Complex<R> factor = offset_factor(point, z, power);
        return c_varies ? multiply_add(factor, d, dc) : product(factor, d);
    }

    // Whether share × |z| >= |d|. If not, digits would cancel in the next step, so d is rebased.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> is_clear_of_zero(R z_norm, R d_norm, int power) const {
        return (power == 2 ? z_norm : z_norm * (this->share * this->share)) >= d_norm;
    }

    // Past this |d|², a square's orbit goes to the direct stage.
    [[nodiscard]] JULIASCOPE_HD T most_narrow_norm(int followed) const {
        return followed == zero_orbit_after_direct ? T(infinite<T>) : this->direct_norm;
    }

    // Whether narrow_step() from z and d to `next` was valid. If not, the step is dropped and
    // leave_narrow() takes over. `wide_below` is that of the next point.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> stays_narrow(R z_norm, R d_norm, Complex<R> next,
                                                       IntOf<R> wide_below, int power,
                                                       T most_norm) const {
        return z_norm < frame.radius_squared &&
               LanesOf<R>::larger_exponent(next.re, next.im) >= wide_below &&
               (power == 2 ? d_norm <= most_norm : norm(next) < Limits::huge_norm);
    }

    // Sends the `stopped` lanes from the narrow stage to their next stage. The other lanes stay, or
    // end if they are trapped or out of steps. `point` is each lane's Z.
    template <typename R, typename Observer>
    JULIASCOPE_HD void leave_narrow(OrbitOf<R>& orbit, MaskOf<R> stopped, Complex<R> point,
                                    std::uint32_t last, const Observer& observer) const {
        const Complex<R> d = orbit.d.digits;
        const Complex<R> z = sum(point, d);
        const MaskOf<R> inside = frame.inside(z);
        end_if_trapped(orbit, true, z);

        // Only a wide step can judge a z beyond the range of T, or a grazing orbit.
        const MaskOf<R> needs_wide =
            !is_square && !inside &&
            (this->center.margins != nullptr || this->zero.margins != nullptr ||
             !(norm(z) < Limits::huge_norm));
        const MaskOf<R> ends = !may_go_on(orbit, observer) || (stopped && !inside && !needs_wide);
        const MaskOf<R> stays_inside = stopped && !ends && !needs_wide;
        const MaskOf<R> to_direct =
            stays_inside && norm(d) > this->direct_norm && orbit.followed < zero_orbit_after_direct;
        const MaskOf<R> rebases =
            stays_inside && !to_direct &&
            (orbit.at == last || (!is_at_zero(orbit) && !is_clear_of_zero(norm(z), norm(d), n())));
        const MaskOf<R> to_wide = stopped && !ends && !to_direct && !rebases;

        assign_if(ends || to_direct || rebases, orbit.d.digits, z);
        assign_if(ends, orbit.stage, done_stage);
        rebase(orbit, rebases);
        const CountOf<R> direct_end = orbit.count + Limits::most_direct_steps;
        assign_if(to_direct, orbit.stage, direct_stage);
        assign_if(to_direct, orbit.at,
                  select(is_below(direct_end, frame.budget), direct_end, CountOf<R>(frame.budget)));
        if (!any(to_wide)) return;
        assign_if(to_wide, orbit.d, widened(d));
        assign_if(to_wide, orbit.stage, wide_stage);
    }

    // The c of the direct stage.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD Complex<R> rounded_c(const OrbitOf<R>& orbit) const {
        if constexpr (c_varies) return sum(broadcast<R>(frame.c), narrowed(orbit.dc));
        return broadcast<R>(frame.c);
    }

    // After some steps of the direct stage, ends the orbits that are done. That stage rounds c, so
    // an orbit that has had all its steps there goes back to following the orbit of 0.
    template <typename R, typename Observer>
    JULIASCOPE_HD void leave_direct(OrbitOf<R>& orbit, const Observer& observer) const {
        end_if_trapped(orbit, true, orbit.d.digits);
        const MaskOf<R> goes_on = frame.inside(orbit.d.digits) && may_go_on(orbit, observer);
        const MaskOf<R> goes_back = goes_on && orbit.count == orbit.at;
        assign_if(!goes_on, orbit.stage, done_stage);
        assign_if(goes_back, orbit.stage, narrow_stage);
        assign_if(goes_back, orbit.followed, zero_orbit_after_direct);
        assign_if(goes_back, orbit.at, 0);
    }

    // Rebasing: z, which the caller puts into d, becomes an offset from the start of the orbit of
    // 0. That is exact. It is done where z comes near 0, and where a reference orbit ends.
    template <typename R>
    JULIASCOPE_HD static void rebase(OrbitOf<R>& orbit, MaskOf<R> lanes) {
        assign_if(lanes, orbit.at, 0);
        assign_if(lanes, orbit.followed, greater(orbit.followed, IntOf<R>(zero_orbit)));
    }

    // An orbit that is back in its saved state, with the very same bits, will go round for ever.
    // As in Brent's method, the state is saved at ever longer intervals, so that a cycle of any
    // length is noticed.
    template <typename R>
    JULIASCOPE_HD void end_if_repeating(OrbitOf<R>& orbit) const {
        if constexpr (c_varies) {
            const MaskOf<R> repeats =
                orbit.stage <= narrow_stage && is_below(orbit.saved_count, orbit.count) &&
                orbit.d.digits.re == orbit.saved_d.digits.re &&
                orbit.d.digits.im == orbit.saved_d.digits.im &&
                orbit.d.exponent == orbit.saved_d.exponent && orbit.at == orbit.saved_at;
            const MaskOf<R> saves =
                orbit.stage <= narrow_stage &&
                is_below(orbit.saved_count >> 2, orbit.count - orbit.saved_count);
            assign_if(saves, orbit.saved_d, orbit.d);
            assign_if(saves, orbit.saved_at, orbit.at);
            assign_if(saves, orbit.saved_count, orbit.count);
            assign_if(repeats, orbit.count, frame.budget);
        }
    }

    // Stores the count and the fraction of an orbit that is done.
    JULIASCOPE_HD void store(const OrbitOf<T>& orbit) const {
        if constexpr (is_square) return frame.store(orbit.index, orbit.count, narrowed(orbit.d));
        const bool escaped = orbit.count < frame.budget;
        frame.put(frame.out.counts, orbit.index, escaped ? orbit.count : frame.max_iter);
        if (frame.out.fractions == nullptr) return;
        const T z_norm =
            orbit.d.exponent < Limits::huge_exponent ? norm(narrowed(orbit.d)) : T(infinite<T>);
        const std::uint16_t fraction =
            crossing_fraction(static_cast<float>(z_norm), static_cast<float>(orbit.norm_before),
                              frame.fraction_scale, true);
        frame.put(frame.out.fractions, orbit.index, escaped ? fraction : std::uint16_t{0});
    }

private:
    // Wide orbits turn narrow if their offsets fit a T.
    template <typename R>
    JULIASCOPE_HD static void turn_narrow(OrbitOf<R>& orbit, MaskOf<R> lanes,
                                          const ReferenceView<T>& reference) {
        const MaskOf<R> fits = lanes && orbit.d.exponent >= reference.narrow_exponent &&
                               (is_square || orbit.d.exponent < Limits::huge_exponent);
        if (!any(fits)) return;
        assign_if(fits, orbit.d, {narrowed(orbit.d), 0});
        assign_if(fits, orbit.stage, narrow_stage);
    }

    // Takes the longest skip that holds, and returns the lanes that had one. Such a d is too small
    // to take z outside or near 0 on the way, so nothing is tested.
    template <typename R, typename Observer>
    JULIASCOPE_HD static MaskOf<R> skip(OrbitOf<R>& orbit, MaskOf<R> lanes,
                                        const ReferenceView<T>& reference, Observer& observer) {
        IntOf<R> dc_exponent = Wide::exponent_of_zero;
        if constexpr (c_varies) dc_exponent = orbit.dc.exponent;
        const CountOf<R> number = for_each_lane(
            orbit.at, orbit.d.exponent, dc_exponent, [&](std::uint32_t at, int of_d, int of_dc) {
                return observer.choose_skip(reference, at, of_d, of_dc);
            });
        const MaskOf<R> skips = lanes && !(number == no_skip);
        if (!any(skips)) return skips;

        const SkipOf<R>& chosen = entry_at(reference.skips, number);
        WideOf<R> d = orbit.d;
        if constexpr (c_varies) d = sum(d, loose_product(chosen.shift, orbit.dc));
        observer.skip(orbit, skips, reference, chosen, d);
        const WideOf<R> factor = chosen.template factor_at<false>(d);
        assign_if(skips, orbit.d,
                  reference.margins != nullptr ? careful_product(factor, d) : product(factor, d));
        assign_if(skips, orbit.at, orbit.at + chosen.length);
        assign_if(skips, orbit.count, orbit.count + chosen.length);
        return skips;
    }

    template <typename R>
    JULIASCOPE_HD static MaskOf<R> is_at_zero(const OrbitOf<R>& orbit) {
        return orbit.at == 0 && (c_varies || orbit.followed > center_orbit);
    }

    template <typename R, typename Observer>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> may_go_on(const OrbitOf<R>& orbit,
                                                    const Observer& observer) const {
        return is_below(orbit.count, frame.budget) && !observer.has_seen_enough(orbit);
    }

    // A trapped orbit never escapes, so it may as well be at the end of its budget.
    template <typename R>
    JULIASCOPE_HD void end_if_trapped(OrbitOf<R>& orbit, MaskOf<R> lanes, Complex<R> z) const {
        if (is_square && frame.trap.exists())
            assign_if(lanes && frame.trap.holds(z), orbit.count, frame.budget);
    }
};

}  // namespace juliascope
