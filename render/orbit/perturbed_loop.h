// The perturbed method's loop over one orbit (see loop.h), which a GPU's thread and the scalar
// device both run. It takes the orbit from stage to stage, with the maths of perturbation.h.
#pragma once

#include "render/orbit/perturbation.h"

namespace juliascope {

// The loop reports each step and skip to an observer. This observer does nothing, and so costs
// nothing when only the count is wanted. perturbed_tracer.h has the observer that traces.
struct CountObserver {
    // The orbit is about to step on from z, which is a wide or an ordinary number.
    template <typename Orbit, typename Mask, typename Number>
    JULIASCOPE_HD void step(const Orbit& /*orbit*/, Mask /*lanes*/, Number /*z*/) const {}

    // The number of the skip to take from the point `at`, given the exponents of d and dc.
    template <typename Reference>
    JULIASCOPE_HD static std::uint32_t choose_skip(const Reference& reference, std::uint32_t at,
                                                   int d_exponent, int dc_exponent) {
        return reference.longest_skip(at, d_exponent, dc_exponent);
    }

    // The orbit is about to take a skip, whose polynomial gets the shifted offset d.
    template <typename Orbit, typename Mask, typename Reference, typename R>
    JULIASCOPE_HD void skip(const Orbit& /*orbit*/, Mask /*lanes*/, const Reference& /*reference*/,
                            const SkipOf<R>& /*skip*/, WideOf<R> /*d*/) const {}

    // Whether the orbit may end early.
    template <typename Orbit>
    JULIASCOPE_HD static bool has_seen_enough(const Orbit& /*orbit*/) {
        return false;
    }

    // In the direct stage, the observer may take up to `steps` steps itself, in a
    // tighter loop, if it does not need their points. Returns the number of steps taken.
    template <typename Orbit>
    JULIASCOPE_HD static int fast_forward(Orbit& /*orbit*/, int /*steps*/) {
        return 0;
    }
};

template <typename T, Family family>
struct PerturbedLoop : Perturbation<T, family> {
    using Maths = Perturbation<T, family>;
    using Orbit = typename Maths::template OrbitOf<T>;
    using Maths::frame;

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        Orbit orbit = this->start_at(frame.point(column, row));
        orbit.index = frame.index(column, row);
        return orbit;
    }

    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        CountObserver observer;
        if (!run(orbit, work, observer)) return false;
        this->store(orbit);
        return true;
    }

    // Takes about `work` steps, and returns whether the orbit is done. The inner loop makes a
    // warp's lanes wait for each other, so that they go through the direct stage together.
    template <typename Observer>
    JULIASCOPE_HD bool run(Orbit& orbit, std::int32_t work, Observer& observer) const {
        while (work > 0 && orbit.stage != done_stage) {
            while (work > 0 && orbit.stage <= narrow_stage) {
                for (; work > 0 && orbit.stage == wide_stage; work -= wide_move_work) {
                    if (this->wide_move(orbit, true, orbit.followed, observer))
                        this->end_if_repeating(orbit);
                }
                if (orbit.stage != narrow_stage) continue;
                // The parameter plane of z² + c gets a copy in which the power is a constant.
                if (Maths::c_varies && this->n() == 2) {
                    narrow_steps(orbit, work, observer, 2);
                } else {
                    narrow_steps(orbit, work, observer, this->n());
                }
            }
            if constexpr (family != Family::power_julia) {
                if (orbit.stage == direct_stage) direct_steps(orbit, work, observer);
            }
        }
        return orbit.stage == done_stage;
    }

private:
    static constexpr std::int32_t wide_move_work = 10;  // It costs as much as ten narrow steps.

    template <typename Observer>
    JULIASCOPE_HD void narrow_steps(Orbit& orbit, std::int32_t& work, Observer& observer,
                                    int power) const {
        const int followed = orbit.followed;
        const ReferenceView<T> reference = this->reference(followed);
        const bool rebases_here = Maths::c_varies || followed != center_orbit;
        // With no direct stage to come, pause after a round for leave_narrow() to test the trap.
        const std::int32_t pause = Maths::is_square && followed == zero_orbit_after_direct
                                       ? greater(work - steps_a_round, 0)
                                       : 0;
        const T most_norm = this->most_narrow_norm(followed);
        const int first_wide_below = reference.wide_below[1];
        Complex<T> dc{};
        if constexpr (Maths::c_varies) dc = narrowed(orbit.dc);
        Complex<T>& d = orbit.d.digits;
        for (; work > pause; --work, ++orbit.at, ++orbit.count) {
            OrbitPoint<T> point = reference.points[orbit.at];
            int wide_below = reference.wide_below[orbit.at + 1];  // Both reads wait together.
            const Complex<T> z = sum<T>(point, d);
            T d_norm = norm(d);
            if (orbit.at == reference.last || !this->is_clear_of_zero(norm(z), d_norm, power)) {
                if (!rebases_here || !frame.inside(z) || d_norm > most_norm) break;
                d = z;
                d_norm = norm(z);
                point = {};
                orbit.at = 0;
                wide_below = first_wide_below;
                this->end_if_repeating(orbit);
            }
            if (orbit.count >= frame.budget || observer.has_seen_enough(orbit)) break;
            const Complex<T> next = Maths::template narrow_step<T>(point, z, d, dc, power);
            if (!this->stays_narrow(norm(z), d_norm, next, wide_below, power, most_norm)) break;
            observer.step(orbit, true, z);
            d = next;
            if (power > 2) orbit.norm_before = norm(z);
        }
        const OrbitPoint<T> point = reference.points[orbit.at];
        this->template leave_narrow<T>(orbit, work > pause, point, reference.last, observer);
    }

    // Takes most of a round's steps, as far as z stays inside, and returns their number. An orbit
    // that has escaped stays outside, so one test after a whole batch of steps is enough.
    JULIASCOPE_HD int batches(Complex<T>& z, Complex<T> c) const {
        constexpr int length = std::is_same_v<T, FloatPair> ? 2 : 6;
        int taken = 0;
        JULIASCOPE_KEEP_LOOP
        for (; taken + length < steps_a_round; taken += length) {
            Complex<T> next = z;
            JULIASCOPE_UNROLL
            for (int i = 0; i < length; ++i) next = step<T>(next, c);
            if (!frame.inside(next)) break;
            z = next;
        }
        return taken;
    }

    // Iterates z itself. A round may run past the budget: such a count means "did not escape".
    template <typename Observer>
    JULIASCOPE_HD void direct_steps(Orbit& orbit, std::int32_t& work, Observer& observer) const {
        if (work <= 0) return;
        work -= observer.fast_forward(orbit, work);
        Complex<T>& z = orbit.d.digits;
        const Complex<T> c = this->rounded_c(orbit);
        for (; work > 0 && orbit.stage == direct_stage; work -= steps_a_round) {
            int i = 0;
            if (std::is_same_v<Observer, CountObserver> && frame.can_batch) i = batches(z, c);
            for (orbit.count += i; i < steps_a_round && frame.inside(z); ++i, ++orbit.count) {
                observer.step(orbit, true, z);
                z = step<T>(z, c);  // Not the overload that cuda/formula/kernels.cu has.
            }
            this->leave_direct(orbit, observer);
        }
    }
};

}  // namespace juliascope
