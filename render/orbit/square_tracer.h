// Traces the orbits of z² + c in float or double; see trace.h.
#pragma once

#include "render/orbit/trace.h"

namespace juliascope {

// An orbit with its derivative, which steps by z' -> 2 z z'. The factors of 2 are left out here,
// and after() adds the count to the exponent instead.
template <typename T>
struct SquareState {
    Complex<T> z;
    Complex<T> derivative;
    int exponent;

    JULIASCOPE_HD void step(Complex<T> c) {
        derivative = product(z, derivative);
        z = juliascope::step(z, c);
    }

    JULIASCOPE_HD void rescale() {
        const int scale = scale_of(larger_part(derivative));
        derivative = times(derivative, two_to_the<T>(-scale));
        exponent = wrapping_sum(exponent, scale);
    }

    // Rescales the derivative, and takes the steps up to the next rescaling.
    JULIASCOPE_HD void leap(Complex<T> c) {
        rescale();
        JULIASCOPE_UNROLL
        for (std::uint32_t i = 0; i < steps_between_rescales; ++i) step(c);
    }

    // Takes `steps` steps: single ones until the rest is a whole number of leaps.
    JULIASCOPE_HD void run(Complex<T> c, std::uint32_t steps) {
        JULIASCOPE_KEEP_LOOP
        for (; steps % steps_between_rescales != 0; --steps) step(c);
        JULIASCOPE_KEEP_LOOP
        for (; steps > 0; steps -= steps_between_rescales) leap(c);
    }

    [[nodiscard]] JULIASCOPE_HD WithDerivative<T> after(std::uint32_t count) const {
        return with_derivative(z, derivative, wrapping_sum(exponent, static_cast<int>(count)));
    }
};

template <typename T>
struct SquareTracer {
    struct Orbit {
        SquareState<T> state;
        std::uint32_t count;
        TraceNotes notes;
    };

    SquareTracer(const Frame<T>& for_frame, const TraceRules& with_rules)
        : frame(for_frame),
          rules(with_rules),
          first{{}, rounded<T>(rules.span), rules.span_exponent} {
        first.rescale();  // Rounding to a T can take the span's larger part up to 2.
    }

    Frame<T> frame;
    TraceRules rules;
    SquareState<T> first;  // The derivative and the exponent that every orbit starts with.

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        return {{frame.point(column, row), first.derivative, first.exponent},
                0,
                rules.open(frame, column, row)};
    }

    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        const auto steps = static_cast<std::uint32_t>(work);
        orbit.notes.inside ? trace_inside_orbit(orbit, orbit.count + steps)
                           : trace_escaping_orbit(orbit, steps);
        if (!rules.is_done(orbit.notes, orbit.count)) return false;
        rules.close(frame, orbit.notes, rules.on_screen(orbit.state.after(orbit.count)));
        return true;
    }

private:
    // An escaping orbit. It pauses only at a rescaling, so pauses do not change the result.
    JULIASCOPE_HD void trace_escaping_orbit(Orbit& orbit, std::uint32_t work) const {
        const std::uint32_t window = orbit.notes.end - lesser(rules.texture.steps, orbit.notes.end);
        const std::uint32_t left = window - orbit.count;
        const std::uint32_t later =
            (left - lesser(work, left)) / steps_between_rescales * steps_between_rescales;
        orbit.state.run(frame.c, left - later);
        orbit.count = window - later;
        if (orbit.count < window) return;

        orbit.state.rescale();
        switch (rules.texture.kind) {
            case TextureKind::stripe: return last_steps<TextureKind::stripe>(orbit);
            case TextureKind::triangle: return last_steps<TextureKind::triangle>(orbit);
            case TextureKind::point: return last_steps<TextureKind::point>(orbit);
            case TextureKind::cross: return last_steps<TextureKind::cross>(orbit);
            case TextureKind::circle: return last_steps<TextureKind::circle>(orbit);
            default: return last_steps<TextureKind::binary>(orbit);
        }
    }

    // The steps in the texture's window: TraceRules::see with its tests moved out of the loop.
    // These steps are too few to need a rescaling.
    template <TextureKind kind>
    JULIASCOPE_HD void last_steps(Orbit& orbit) const {
        TraceNotes& notes = orbit.notes;
        if (orbit.count == 0 && notes.end > 0) orbit.state.step(frame.c), ++orbit.count;
        const Complex<float> side = TraceRules::triangle_side(frame.c);
        JULIASCOPE_KEEP_LOOP
        for (float age = TraceRules::age_of(notes.end - orbit.count, notes.fraction); age >= 0;
             age -= 1) {  // NOLINT(*-float-loop-counter,cert-flp30-c): it is exact.
            notes.tally =
                rules.texture.add(kind, notes.tally, rounded<float>(orbit.state.z), side, age);
            orbit.state.step(frame.c);
        }
        orbit.count = notes.end;
    }

    JULIASCOPE_HD void trace_inside_orbit(Orbit& orbit, std::uint32_t stop) const {
        switch (rules.inside.kind) {
            case InsideKind::rings: return inner_steps<InsideKind::rings>(orbit, stop);
            case InsideKind::petals: return inner_steps<InsideKind::petals>(orbit, stop);
            default: return inner_steps<InsideKind::cycles>(orbit, stop);
        }
    }

    // An inside orbit. Arrival is tested only every `run` steps, as later points change nothing.
    template <InsideKind kind>
    JULIASCOPE_HD void inner_steps(Orbit& orbit, std::uint32_t stop) const {
        constexpr std::uint32_t run = kind == InsideKind::rings ? 16 : 4;
        Arrival& arrival = orbit.notes.arrival;
        const auto one_step = [&] {
            orbit.state.z = step(orbit.state.z, frame.c);
            rules.inside.see(kind, arrival, orbit.state.z, ++orbit.count);
        };
        const std::uint32_t end = lesser(stop, orbit.notes.end);
        JULIASCOPE_KEEP_LOOP
        while (orbit.count + run <= end && !rules.inside.has_arrived(arrival)) {
            JULIASCOPE_UNROLL
            for (std::uint32_t i = 0; i < run; ++i) one_step();
        }
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < end && !rules.inside.has_arrived(arrival)) one_step();
    }
};

}  // namespace juliascope
