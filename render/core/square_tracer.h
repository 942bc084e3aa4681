// Traces the orbits of z² + c in float or double; see trace.h.
#pragma once

#include "render/core/trace.h"

namespace juliascope {

// An orbit with its derivative, which steps by z' -> 2 z z'. The factors of 2 are not multiplied
// in, since they only add the count to the exponent.
template <typename T>
struct SquareState {
    Complex<T> z;
    Complex<T> slope;
    int exponent;

    JULIASCOPE_HD void step(Complex<T> c) {
        slope = product(z, slope);
        z = juliascope::step(z, c);
    }

    JULIASCOPE_HD void rescale() {
        const int scale = scale_of(larger_part(slope));
        slope = times(slope, two_to_the<T>(-scale));
        exponent += scale;
    }

    // From one rescaling to the next.
    JULIASCOPE_HD void leap(Complex<T> c) {
        rescale();
        JULIASCOPE_UNROLL
        for (std::uint32_t i = 0; i < steps_between_rescales; ++i) step(c);
    }

    [[nodiscard]] JULIASCOPE_HD Sloped<T> after(std::uint32_t count) const {
        return with_slope(z, slope, exponent + static_cast<int>(count));
    }
};

template <typename T>
struct SquareTracer {
    struct Orbit {
        SquareState<T> state;
        std::uint32_t count;
        TraceNotes notes;
    };

    Frame<T> frame;
    TraceRules rules;

    [[nodiscard]] JULIASCOPE_HD const Frame<T>& pixels() const { return frame; }

    [[nodiscard]] JULIASCOPE_HD SquareState<T> state_at(Complex<T> point) const {
        SquareState<T> state{point, rounded<T>(rules.span), rules.span_exponent};
        state.rescale();  // Rounding can have made it 2.
        return state;
    }

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        return {state_at(frame.point(column, row)), 0, rules.open(frame, column, row)};
    }

    // Takes about `work` steps. Returns whether the orbit has ended, and its result is stored. How
    // the work is split between calls changes nothing.
    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        const std::uint32_t stop = orbit.count + static_cast<std::uint32_t>(work);
        orbit.notes.inside ? go_inwards(orbit, stop) : go_outwards(orbit, stop);
        if (!rules.is_done(orbit.notes, orbit.count)) return false;
        const Sloped<T> end = orbit.state.after(orbit.count);
        rules.close(frame, orbit.notes, end, bearing_of(end));
        return true;
    }

private:
    JULIASCOPE_HD void go_outwards(Orbit& orbit, std::uint32_t stop) const {
        SquareState<T>& state = orbit.state;
        std::uint32_t left = orbit.notes.end - orbit.count;
        const std::uint32_t window = rules.texture.steps;

        // Most of a long orbit lies before the texture's window, and is taken in leaps.
        for (; left > window && left % steps_between_rescales != 0; --left) state.step(frame.c);
        const std::uint32_t pause = orbit.notes.end - lesser(stop, orbit.notes.end);
        const std::uint32_t last_leap = greater(pause + 1, window + steps_between_rescales);
        for (; left >= last_leap; left -= steps_between_rescales) state.leap(frame.c);

        orbit.count = orbit.notes.end - left;
        if (left >= window + steps_between_rescales) return;
        switch (rules.texture.kind) {
            case TextureKind::stripe: return last_steps<TextureKind::stripe>(orbit);
            case TextureKind::triangle: return last_steps<TextureKind::triangle>(orbit);
            case TextureKind::point: return last_steps<TextureKind::point>(orbit);
            case TextureKind::cross: return last_steps<TextureKind::cross>(orbit);
            case TextureKind::circle: return last_steps<TextureKind::circle>(orbit);
            default: return last_steps<TextureKind::binary>(orbit);
        }
    }

    // TraceRules::see, with all that it would ask at each step settled before the loop.
    template <TextureKind kind>
    JULIASCOPE_HD void last_steps(Orbit& orbit) const {
        SquareState<T>& state = orbit.state;
        TraceNotes& notes = orbit.notes;
        const Complex<float> side = TraceRules::triangle_side(frame.c);
        const std::uint32_t window = lesser(rules.texture.steps, notes.end - 1);
        for (std::uint32_t left = notes.end - orbit.count; left > 0; --left) {
            if (left % steps_between_rescales == 0) state.rescale();
            if (left <= window) {
                notes.tally = rules.texture.add(kind, notes.tally, rounded<float>(state.z), side,
                                                TraceRules::age_of(left, notes.fraction));
            }
            state.step(frame.c);
        }
        orbit.count = notes.end;
    }

    JULIASCOPE_HD void go_inwards(Orbit& orbit, std::uint32_t stop) const {
        switch (rules.inside.kind) {
            case InsideKind::rings: return inner_steps<InsideKind::rings>(orbit, stop);
            case InsideKind::petals: return inner_steps<InsideKind::petals>(orbit, stop);
            default: return inner_steps<InsideKind::cycles>(orbit, stop);
        }
    }

    template <InsideKind kind>
    JULIASCOPE_HD void inner_steps(Orbit& orbit, std::uint32_t stop) const {
        for (; orbit.count < stop && !rules.is_done(orbit.notes, orbit.count); ++orbit.count) {
            if (orbit.count > 0)
                rules.inside.see(kind, orbit.notes.arrival, orbit.state.z, orbit.count);
            orbit.state.z = step(orbit.state.z, frame.c);
        }
    }
};

}  // namespace juliascope
