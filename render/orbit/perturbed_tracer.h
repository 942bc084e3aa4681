// Traces a perturbed orbit; see trace.h. It runs the very loop that counted the orbit, with an
// observer that carries the derivative along and shows the points to the TraceRules.
//
// During a skip, d is below the last digit of Z, so z = Z. A texture that needs points from within
// a skip therefore reads them from the reference orbit.
#pragma once

#include "render/orbit/perturbed_derivative.h"
#include "render/orbit/perturbed_loop.h"
#include "render/orbit/square_tracer.h"

namespace juliascope {

// A high power can take an orbit's last z beyond the range of T. This scales z and its derivative
// down to fit, in such a way that the distance |z| ln|z| / |z'| stays the same.
template <typename T>
JULIASCOPE_HD WithDerivative<T> within_range(WideOf<T> last_z, WideOf<T> last_derivative) {
    constexpr int most = BitLayout<T>::bias - 23;
    const WideOf<T> z = widened(last_z.digits, last_z.exponent);
    const int excess = greater(z.exponent - most, 0);
    const WideOf<T> derivative = widened(last_derivative.digits, last_derivative.exponent - excess);
    const T logarithm_ratio = T{most} / static_cast<T>(most + excess);
    return with_derivative(narrowed<T>({z.digits, z.exponent - excess}),
                           times(derivative.digits, logarithm_ratio), derivative.exponent);
}

// `frame.trap` must be empty, or it would end inside orbits before they reach their attractor.
template <typename T, Family family>
struct PerturbedTracer : PerturbedLoop<T, family> {
    using Loop = PerturbedLoop<T, family>;
    using Loop::frame;

    struct Orbit : Loop::Orbit {
        // z'. For a pixel inside the set in the parameter plane it is dz/dz₁ instead, where z₁ = c,
        // and shrinks as the pixel's own cycle attracts the orbit.
        WideOf<T> derivative;
        TraceNotes notes;
        std::uint32_t first_seen;  // The count of the first point that the rules need.
    };

    TraceRules rules;

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        const TraceNotes notes = rules.open(frame, column, row);
        Orbit orbit{Loop::start(column, row), derivative().at_start(frame.point(column, row)),
                    notes, notes.end - lesser(rules.texture.steps, notes.end)};
        Observer observer{*this, orbit};
        if (!notes.inside) {
            observer.see_skipped(this->center, this->uncounted, orbit.count, 0);
        } else if constexpr (Loop::c_varies) {
            // The series approximation does not give dz/dz₁, so the orbit starts at z = c.
            orbit.at = 1;
            orbit.count = 1 - this->uncounted;
            orbit.stage = wide_stage;
            this->set_offset(orbit, true, orbit.dc);
            orbit.derivative = widened<T>({1, 0});
            if (notes.end > 0)
                rules.inside.wait(orbit.notes.arrival, static_cast<float>(orbit.count));
        } else {
            orbit.first_seen = lesser(this->first_at, rules.center_nears_disc);
            observer.see_skipped(this->center, 0, orbit.first_seen, 0);
        }
        return orbit;
    }

    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        Observer observer{*this, orbit};
        const bool has_more_to_see =
            orbit.notes.inside ? observer.catch_up(work) : rules.traces_outside(frame.out);
        if (has_more_to_see && !this->run(orbit, work, observer)) return false;
        rules.close(frame, orbit.notes, within_range(orbit.d, orbit.derivative));
        return true;
    }

private:
    [[nodiscard]] JULIASCOPE_HD PerturbedDerivative<T, family> derivative() const {
        return {*this};
    }

    // See CountObserver for what the first five functions must do.
    struct Observer {
        using Counted = typename Loop::Orbit;

        const PerturbedTracer& tracer;
        Orbit& orbit;

        template <typename Number>
        JULIASCOPE_HD void step(const Counted& /*orbit*/, bool /*lanes*/, Number z) {
            if (Loop::c_varies && orbit.notes.inside)
                return shrink(as_wide(offset_factor(z, z, tracer.n())), 1);
            see(z, orbit.count);
            WideOf<T>& derivative = orbit.derivative;
            // Near a small copy of the Mandelbrot set, z' can leave a float's range in a few steps.
            if (Loop::is_square && std::is_same_v<Number, Complex<T>> &&
                (BitLayout<T>::is_float || orbit.count % steps_between_rescales == 0))
                derivative = widened(derivative.digits, derivative.exponent);
            derivative = tracer.derivative().after_step(derivative, z, tracer.n());
        }

        JULIASCOPE_HD void skip(const Counted& /*orbit*/, bool /*lanes*/,
                                const ReferenceView<T>& reference, std::uint32_t at,
                                std::uint32_t length) {
            if (Loop::c_varies && orbit.notes.inside)
                return shrink(reference.skips[at + length / 2].factor, length);
            orbit.derivative =
                tracer.derivative().after_skip(orbit.derivative, reference, at, length);
            see_skipped(reference, at, length, orbit.count);
        }

        // Inside a Julia set, a skip must end before the reference orbit comes near an attractor's
        // disc. Inside the parameter plane's set, the level depends on the very steps at which the
        // derivative falls to a new low, so the orbit skips only where the derivative grows a lot.
        [[nodiscard]] JULIASCOPE_HD std::uint32_t allowed_skip(const Counted& /*orbit*/,
                                                               std::uint32_t length) const {
            if (!orbit.notes.inside) return length;
            const std::uint32_t first_near = orbit.followed == center_orbit
                                                 ? tracer.rules.center_nears_disc
                                                 : tracer.rules.zero_nears_disc;
            while (length > 1 &&
                   (Loop::c_varies ? tracer.center.skips[orbit.at + length / 2].factor.exponent < 8
                                   : orbit.at + length > first_near))
                length /= 2;
            return length == 1 ? 0 : length;
        }

        [[nodiscard]] JULIASCOPE_HD bool has_seen_enough(const Counted& /*orbit*/) const {
            return orbit.notes.inside && is_done_before(orbit.count);
        }

        // Stops at the texture's first point, so that a warp's lanes start on the texture together.
        JULIASCOPE_HD int fast_forward(Counted& /*orbit*/, int most_steps) {
            const std::uint32_t unseen = orbit.first_seen - lesser(orbit.first_seen, orbit.count);
            std::uint32_t steps = lesser(unseen, static_cast<std::uint32_t>(most_steps));
            if (orbit.stage == unchecked_stage) {
                steps -= steps % steps_between_rescales;
                unchecked_steps(steps);
            } else {
                steps = orbit.notes.end <= orbit.at ? steps : 0;
                if (steps > 0) direct_steps(steps);
            }
            orbit.count += steps;
            return static_cast<int>(steps);
        }

        // An orbit inside a Julia set may come near an attractor's disc within the steps that all
        // pixels skip. This shows those points to the rules, and returns whether more are needed.
        JULIASCOPE_HD bool catch_up(std::int32_t& work) {
            for (std::uint32_t& count = orbit.first_seen;
                 !Loop::c_varies && count < tracer.first_at && work > 0; ++count, --work) {
                if (is_done_before(count)) return false;
                see(tracer.center.wide_points[count], count);
            }
            return orbit.notes.end > 0;
        }

        // Gives the TraceRules the points, or the time, that they need of a skip from `count`.
        JULIASCOPE_HD void see_skipped(const ReferenceView<T>& reference, std::uint32_t at,
                                       std::uint32_t length, std::uint32_t count) {
            const InsideRule& inside = tracer.rules.inside;
            const std::uint32_t end = orbit.notes.end;
            if (!Loop::c_varies && orbit.notes.inside) {
                const std::uint32_t from = greater(count, 1U);
                const std::uint32_t to = lesser(count + length, end + 1);
                if (inside.kind == InsideKind::cycles && from < to)
                    inside.wait(orbit.notes.arrival, static_cast<float>(to - from));
                return;
            }
            for (std::uint32_t i = greater(orbit.first_seen, count) - count;
                 i < length && count + i < end; ++i)
                see_unscaled(reference.points[at + i], count + i);
        }

    private:
        JULIASCOPE_HD static WideOf<T> as_wide(WideOf<T> z) { return z; }
        JULIASCOPE_HD static WideOf<T> as_wide(Complex<T> z) { return widened(z); }

        // In a Julia set, the rules have seen only the points up to `count` - 1.
        [[nodiscard]] JULIASCOPE_HD bool is_done_before(std::uint32_t count) const {
            if constexpr (Loop::c_varies) return tracer.rules.is_done(orbit.notes, count);
            return count > 0 && tracer.rules.is_done(orbit.notes, count - 1);
        }

        JULIASCOPE_HD void see_unscaled(Complex<T> z, std::uint32_t count) {
            if (count < orbit.first_seen || count > orbit.notes.end) return;
            Complex<T> c = tracer.frame.c;
            if constexpr (Loop::c_varies) c = sum(c, narrowed(orbit.dc));
            tracer.rules.see(orbit.notes, z, c, count);
        }

        // The InsideRule may need its points times 2^float_bits; see AttractorDisc::float_bits.
        [[nodiscard]] JULIASCOPE_HD int scale_bits() const {
            return BitLayout<T>::is_float && !Loop::c_varies && orbit.notes.inside
                       ? tracer.rules.inside.first_disc.float_bits
                       : 0;
        }

        JULIASCOPE_HD void see(WideOf<T> z, std::uint32_t count) {
            if (scale_bits() > 0) z.exponent = lesser(z.exponent + scale_bits(), 40);
            see_unscaled(narrowed(z), count);
        }

        JULIASCOPE_HD void see(Complex<T> z, std::uint32_t count) {
            scale_bits() > 0 ? see(widened(z), count) : see_unscaled(z, count);
        }

        // For InsideKind::shrinking: records `steps` steps that multiply dz/dz₁ by `factor`.
        JULIASCOPE_HD void shrink(WideOf<T> factor, std::uint32_t steps) {
            WideOf<T>& derivative = orbit.derivative;
            derivative = product(factor, derivative);
            const T size = norm(scaled(derivative.digits, lesser(derivative.exponent, 8)));
            tracer.rules.inside.approach(orbit.notes.arrival, static_cast<float>(size), 0, 0);
            tracer.rules.inside.wait(orbit.notes.arrival, static_cast<float>(steps));
        }

        JULIASCOPE_HD void unchecked_steps(std::uint32_t steps) {
            const OrbitPoint<T>* points = tracer.center.points + orbit.at;
            Complex<T>& d = orbit.d.digits;
            WideOf<T>& derivative = orbit.derivative;
            for (std::uint32_t taken = 0; taken < steps; taken += steps_between_rescales) {
                derivative = widened(derivative.digits, derivative.exponent);
                JULIASCOPE_UNROLL
                for (std::uint32_t i = 0; i < steps_between_rescales; ++i) {
                    const OrbitPoint<T> point = (points + taken)[i];
                    derivative = tracer.derivative().after_step(derivative, sum<T>(point, d), 2);
                    d = Loop::template narrow_step<T>(point, {}, d, {}, 2);
                }
            }
        }

        JULIASCOPE_HD void direct_steps(std::uint32_t steps) {
            SquareState<T> state{orbit.d.digits, orbit.derivative.digits, 0};
            state.rescale();
            state.run(tracer.frame.c, steps);
            orbit.d.digits = state.z;
            orbit.derivative =
                widened(state.derivative,
                        orbit.derivative.exponent + state.exponent + static_cast<int>(steps));
        }
    };
};

}  // namespace juliascope
