// Traces a perturbed orbit; see trace.h. It runs the very loop that counted the orbit, with an
// observer that carries the derivative along and shows the points to the TraceRules.
//
// A texture's points are never within a skip; see steps_after_a_skip. An orbit inside the set is
// not chaotic, so it may take other skips than it did when it was counted.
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
    using Rough = RoughOf<T>;

    struct Orbit : Loop::Orbit {
        // z'. For a pixel inside the set in the parameter plane it is dz/dz₁ instead, where z₁ = c,
        // and shrinks as the pixel's own cycle attracts the orbit.
        WideOf<Rough> derivative;
        TraceNotes notes;
        std::uint32_t first_seen;  // The count of the first point that the rules need.
    };

    TraceRules rules;

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        const TraceNotes notes = rules.open(frame, column, row);
        Orbit orbit{Loop::start(column, row), derivative().at_start(frame.point(column, row)),
                    notes, notes.end - lesser(rules.texture.steps, notes.end)};
        if (!notes.inside) return orbit;

        // The series approximation hides the first steps, which the InsideRule needs.
        orbit.first_seen = 0;
        orbit.derivative = widened<Rough>({1, 0});
        if (notes.end == 0) return orbit;
        if (Loop::c_varies)
            rules.inside.wait(orbit.notes.arrival, static_cast<float>(1 - this->uncounted));
        Observer observer{*this, orbit};
        this->go_to_first_point(orbit, frame.point(column, row), observer);
        return orbit;
    }

    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        Observer observer{*this, orbit};
        const bool has_more_to_see =
            orbit.notes.inside ? orbit.notes.end > 0 : rules.traces_outside(frame.out);
        if (has_more_to_see && !this->run(orbit, work, observer)) return false;
        rules.close(frame, orbit.notes,
                    rules.on_screen(within_range(rough(orbit.d), orbit.derivative)));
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
        JULIASCOPE_HD void step(const Counted& /*orbit*/, bool /*lanes*/, Number exact_z) {
            const auto z = rough(exact_z);
            if (Loop::c_varies && orbit.notes.inside)
                return shrink(as_wide(offset_factor(z, z, tracer.n())), 1);
            see(z, orbit.count);
            WideOf<Rough>& derivative = orbit.derivative;
            // Near a small copy of the Mandelbrot set, z' can leave a float's range in a few steps.
            if (Loop::is_square && std::is_same_v<Number, Complex<T>> &&
                (BitLayout<T>::is_float || orbit.count % steps_between_rescales == 0))
                derivative = widened(derivative.digits, derivative.exponent);
            derivative = tracer.derivative().after_step(derivative, z, tracer.n());
        }

        // Inside a Julia set, a skip must end before the reference orbit comes near an attractor's
        // disc, and d must be so small that the same goes for z. Inside the parameter plane's set,
        // the level depends on the steps at which the derivative falls to a new low. Those are at
        // the start of a skip if the derivative grows a lot over the whole of it.
        [[nodiscard]] JULIASCOPE_HD std::uint32_t choose_skip(const ReferenceView<T>& reference,
                                                              std::uint32_t at, int d_exponent,
                                                              int dc_exponent) const {
            const int spare_bits = orbit.notes.inside && !Loop::c_varies ? 20 : 0;
            std::uint32_t number = reference.longest_skip(at, d_exponent + spare_bits, dc_exponent);
            if (!orbit.notes.inside) return number;
            const std::uint32_t first_near = orbit.followed == center_orbit
                                                 ? tracer.rules.center_nears_disc
                                                 : tracer.rules.zero_nears_disc;
            while (number != no_skip &&
                   (Loop::c_varies ? reference.skips[number].exponent < 8
                                   : at + reference.skips[number].length > first_near))
                number = reference.shorter_skip(at, number);
            return number;
        }

        JULIASCOPE_HD void skip(const Counted& /*orbit*/, bool /*lanes*/,
                                const ReferenceView<T>& /*reference*/, const SkipOf<T>& skip,
                                WideOf<T> d) {
            const InsideRule& inside = tracer.rules.inside;
            if (!orbit.notes.inside) {
                orbit.derivative = tracer.derivative().after_skip(orbit.derivative, skip, d);
            } else if constexpr (Loop::c_varies) {
                inside.approach(orbit.notes.arrival, derivative_norm() * skip.least_gain, 0, 0);
                shrink(rough(skip.template factor_at<true>(d)), skip.length);
            } else if (inside.kind == InsideKind::cycles && orbit.count <= orbit.notes.end) {
                const std::uint32_t steps = lesser(skip.length, orbit.notes.end + 1 - orbit.count);
                inside.wait(orbit.notes.arrival, static_cast<float>(steps));
            }
        }

        [[nodiscard]] JULIASCOPE_HD bool has_seen_enough(const Counted& /*orbit*/) const {
            return orbit.notes.inside && is_done_before(orbit.count);
        }

        // Stops at the texture's first point, so that a warp's lanes start on the texture together.
        JULIASCOPE_HD int fast_forward(Counted& /*orbit*/, int most_steps) {
            if (!Loop::is_square || !std::is_same_v<T, Rough> || orbit.notes.end > orbit.at)
                return 0;
            const std::uint32_t unseen = orbit.first_seen - lesser(orbit.first_seen, orbit.count);
            const std::uint32_t steps = lesser(unseen, static_cast<std::uint32_t>(most_steps));
            if constexpr (std::is_same_v<T, Rough>) {
                if (steps > 0) direct_steps(steps);
            }
            orbit.count += steps;
            return static_cast<int>(steps);
        }

    private:
        JULIASCOPE_HD static WideOf<Rough> as_wide(WideOf<Rough> z) { return z; }
        JULIASCOPE_HD static WideOf<Rough> as_wide(Complex<Rough> z) { return widened(z); }

        // In a Julia set, the rules have seen only the points up to `count` - 1.
        [[nodiscard]] JULIASCOPE_HD bool is_done_before(std::uint32_t count) const {
            if constexpr (Loop::c_varies) return tracer.rules.is_done(orbit.notes, count);
            return count > 0 && tracer.rules.is_done(orbit.notes, count - 1);
        }

        JULIASCOPE_HD void see_unscaled(Complex<Rough> z, std::uint32_t count) {
            if (count < orbit.first_seen || count > orbit.notes.end) return;
            tracer.rules.see(orbit.notes, z, rough(tracer.template rounded_c<T>(orbit)), count);
        }

        // The InsideRule may need its points times 2^float_bits; see AttractorDisc::float_bits.
        [[nodiscard]] JULIASCOPE_HD int scale_bits() const {
            return BitLayout<T>::is_float && !Loop::c_varies && orbit.notes.inside
                       ? tracer.rules.inside.first_disc.float_bits
                       : 0;
        }

        JULIASCOPE_HD void see(WideOf<Rough> z, std::uint32_t count) {
            if (scale_bits() > 0) z.exponent = lesser(z.exponent + scale_bits(), 40);
            see_unscaled(narrowed(z), count);
        }

        JULIASCOPE_HD void see(Complex<Rough> z, std::uint32_t count) {
            scale_bits() > 0 ? see(widened(z), count) : see_unscaled(z, count);
        }

        [[nodiscard]] JULIASCOPE_HD float derivative_norm() const {
            const WideOf<Rough> derivative = orbit.derivative;
            return static_cast<float>(
                norm(scaled(derivative.digits, lesser(derivative.exponent, 30))));
        }

        // For InsideKind::shrinking: records `steps` steps that multiply dz/dz₁ by `factor`.
        JULIASCOPE_HD void shrink(WideOf<Rough> factor, std::uint32_t steps) {
            orbit.derivative = product(factor, orbit.derivative);
            tracer.rules.inside.approach(orbit.notes.arrival, derivative_norm(), 0, 0);
            tracer.rules.inside.wait(orbit.notes.arrival, static_cast<float>(steps));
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
