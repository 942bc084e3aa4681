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

    // The orbit is about to skip `length` steps from the point `at` of a reference orbit.
    template <typename Orbit, typename Mask, typename Reference>
    JULIASCOPE_HD void skip(const Orbit& /*orbit*/, Mask /*lanes*/, const Reference& /*reference*/,
                            std::uint32_t /*at*/, std::uint32_t /*length*/) const {}

    // Called before a skip. The observer may halve `length` any number of times, or return 0.
    template <typename Orbit>
    JULIASCOPE_HD static std::uint32_t allowed_skip(const Orbit& /*orbit*/, std::uint32_t length) {
        return length;
    }

    // Whether the orbit may end early.
    template <typename Orbit>
    JULIASCOPE_HD static bool has_seen_enough(const Orbit& /*orbit*/) {
        return false;
    }

    // In the unchecked or the direct stage, the observer may take up to `steps` steps itself, in a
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
        if constexpr (Maths::is_square) {
            if (orbit.stage == unchecked_stage) unchecked_steps(orbit, work, observer);
        }
        while (work > 0 && orbit.stage != done_stage) {
            while (work > 0 && orbit.stage <= narrow_stage) {
                if (orbit.stage == narrow_stage) {
                    // The parameter plane of z² + c gets a copy in which the power is a constant.
                    Maths::c_varies&& this->n() == 2
                        ? narrow_steps(orbit, work, observer, 2)
                        : narrow_steps(orbit, work, observer, this->n());
                }
                if (orbit.stage == wide_stage) skip_or_wide_step(orbit, work, observer);
            }
            if constexpr (Maths::is_square) {
                if (orbit.stage == direct_stage) direct_steps(orbit, work, observer);
            }
        }
        return orbit.stage == done_stage;
    }

private:
    static constexpr std::int32_t wide_step_work = 6;  // It costs as much as six narrow steps.

    template <typename Observer>
    JULIASCOPE_HD void skip_or_wide_step(Orbit& orbit, std::int32_t& work,
                                         Observer& observer) const {
        const ReferenceView<T> reference = this->reference(orbit.followed);
        std::uint32_t length = 0;
        if (orbit.count < frame.budget && !observer.has_seen_enough(orbit)) {
            if constexpr (Maths::c_varies) {
                length = reference.longest_skip(orbit.at, orbit.d, orbit.dc);
            } else {
                length = reference.longest_skip(orbit.at, orbit.d);
            }
            length = observer.allowed_skip(orbit, length);
        }
        if (length > 0) {
            this->skip(orbit, true, reference, orbit.at, length, observer);
        } else if (this->wide_step(orbit, true, reference, orbit.at, observer)) {
            this->end_if_repeating(orbit);
        }
        work -= wide_step_work;
    }

    template <typename Observer>
    JULIASCOPE_HD void narrow_steps(Orbit& orbit, std::int32_t& work, Observer& observer,
                                    int power) const {
        const int followed = orbit.followed;
        const ReferenceView<T> reference = this->reference(followed);
        const bool rebases_here = Maths::c_varies || (!Maths::is_square && followed == zero_orbit);
        // With no direct stage to come, pause after a round for leave_narrow() to test the trap.
        const std::int32_t pause = Maths::is_square && followed == zero_orbit_after_direct
                                       ? greater(work - steps_a_round, 0)
                                       : 0;
        const T most_norm = this->most_narrow_norm(followed);
        Complex<T> dc{};
        if constexpr (Maths::c_varies) dc = narrowed(orbit.dc);
        Complex<T>& d = orbit.d.digits;
        for (; work > pause; --work, ++orbit.at, ++orbit.count) {
            OrbitPoint<T> point = reference.points[orbit.at];
            const Complex<T> z = sum<T>(point, d);
            if (orbit.at == reference.last ||
                (!Maths::is_square && !this->is_clear_of_zero(norm(z), norm(d), power))) {
                if (!rebases_here || !frame.inside(z)) break;
                d = z;
                point = {};
                orbit.at = 0;
                this->end_if_repeating(orbit);
            }
            if (orbit.count >= frame.budget || observer.has_seen_enough(orbit)) break;
            const auto stays = [&](Complex<T> next) {
                return this->stays_narrow(norm(z), norm(d), norm(next), power, most_norm);
            };
            if (Maths::is_square && !stays({})) break;  // A square's test ignores `next`.
            const Complex<T> next = Maths::template narrow_step<T>(point, z, d, dc, power);
            if (!Maths::is_square && !stays(next)) break;
            observer.step(orbit, true, z);
            d = next;
            if (power > 2) orbit.norm_before = norm(z);
        }
        const OrbitPoint<T> point = reference.points[orbit.at];
        this->template leave_narrow<T>(orbit, work > pause, point, reference.last, observer);
    }

    template <typename Observer>
    JULIASCOPE_HD void unchecked_steps(Orbit& orbit, std::int32_t& work, Observer& observer) const {
        const int steps = lesser(static_cast<int>(this->unchecked.end - orbit.at), work);
        const OrbitPoint<T>* points = this->center.points + orbit.at;
        Complex<T>& d = orbit.d.digits;
        for (int i = observer.fast_forward(orbit, steps); i < steps; ++i, ++orbit.count) {
            const OrbitPoint<T> point = points[i];
            observer.step(orbit, true, sum<T>(point, d));
            d = Maths::template narrow_step<T>(point, {}, d, {}, 2);
        }
        work -= steps;
        orbit.at += steps;
        if (orbit.at == this->unchecked.end) orbit.stage = narrow_stage;
    }

    // Iterates z itself. A round may run past the budget: such a count means "did not escape".
    template <typename Observer>
    JULIASCOPE_HD void direct_steps(Orbit& orbit, std::int32_t& work, Observer& observer) const {
        if (work <= 0) return;
        work -= observer.fast_forward(orbit, work);
        Complex<T>& z = orbit.d.digits;
        for (; work > 0 && orbit.stage == direct_stage; work -= steps_a_round) {
            for (int i = 0; i < steps_a_round && frame.inside(z); ++i, ++orbit.count) {
                observer.step(orbit, true, z);
                z = step(z, frame.c);
            }
            this->leave_direct(orbit, observer);
        }
    }
};

}  // namespace juliascope
