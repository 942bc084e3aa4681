// Traces the orbits of a typed formula; see trace.h. As in direct_loop.h, the formula's arithmetic
// comes from `steps`, which here also steps the derivative (forward-mode differentiation).
#pragma once

#include "render/orbit/direct_loop.h"
#include "render/orbit/trace.h"

namespace juliascope {

// The derivatives of z, prev and c as the pixel moves in one direction.
template <typename T>
struct Tangent {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
};

template <typename T>
struct FormulaState {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
    Tangent<T> rightwards;
    Tangent<T> upwards;  // It stays 0 for a formula that has a complex derivative.
    int exponent;

    // The binary exponent of the largest tangent. Rescaling takes it out of all of them.
    [[nodiscard]] JULIASCOPE_HD int scale(FormulaTraits traits) const {
        T size = larger_part(rightwards.z);
        if (traits.two_directions) size = greater(size, larger_part(upwards.z));
        if (traits.c_varies) size = greater(size, larger_part(rightwards.c));
        return scale_of(size > 0 ? size : 1);
    }

    JULIASCOPE_HD void rescale(FormulaTraits traits) {
        const int by = scale(traits);
        const T factor = two_to_the<T>(-by);
        const auto scale_down = [=](Tangent<T>& tangent) {
            tangent.z = times(tangent.z, factor);
            if (traits.needs_prev) tangent.prev = times(tangent.prev, factor);
            if (traits.c_varies) tangent.c = times(tangent.c, factor);
        };
        scale_down(rightwards);
        if (traits.two_directions) scale_down(upwards);
        exponent = wrapping_sum(exponent, by);
    }
};

template <typename T>
struct DirectTracer {
    struct Orbit {
        FormulaState<T> state;
        std::uint32_t count;
        std::uint32_t attractor;   // As in a Fate.
        WithDerivative<T> before;  // What end_of() gave a step before the end.
        TraceNotes notes;
    };

    Frame<T> frame;
    TraceRules rules;
    Complex<T> k;
    T parameters[most_parameters];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's
                                    // code.
    Attractors<T> attractors;
    // Whether the last step multiplies ln|z| by a constant, the degree. If not, the distance
    // estimate would jump from one count to the next, so it is blended across the last step.
    bool has_degree;
    bool uses_prev;  // Whether `before` is used: to blend, or if the last step may overflow.

    // The state for a point of the view, before steps.start() has turned the point into z and c.
    [[nodiscard]] JULIASCOPE_HD FormulaState<T> state_at(Complex<T> point,
                                                         bool two_directions) const {
        const Complex<T> span = rounded<T>(rules.span);
        const Complex<T> up = two_directions ? rounded<T>(rules.span_up) : Complex<T>{};
        return {point, {}, frame.c, {span, {}, {}}, {up, {}, {}}, rules.span_exponent};
    }

    [[nodiscard]] JULIASCOPE_HD Fate fate_at(std::uint32_t index) const {
        return Fate::unpacked(frame.out.fates != nullptr ? frame.out.fates[index] : 0);
    }

    // The cycle that a Fate names, or null. An orbit's steps stay long on a cycle, so its distance
    // is estimated from z minus the cycle's point, and not from z - prev.
    [[nodiscard]] JULIASCOPE_HD const Attractor<T>* cycle_of(std::uint32_t attractor) const {
        const std::uint32_t index = attractor - Fate::first_listed;
        return index < attractors.cycles ? attractors.list + index : nullptr;
    }

    // The value that the distance is estimated from, with its derivatives: z if the orbit escapes,
    // and z - prev if it has converged (`settled`).
    [[nodiscard]] JULIASCOPE_HD WithDerivative<T> end_of(const FormulaState<T>& state, bool settled,
                                                         bool has_upward_tangent) const {
        const auto part = [=](Complex<T> now, Complex<T> before) {
            return Complex<T>{now.re - (settled ? before.re : 0),
                              now.im - (settled ? before.im : 0)};
        };
        const Complex<T> right = part(state.rightwards.z, state.rightwards.prev);
        const Complex<T> up = part(state.upwards.z, state.upwards.prev);
        const Complex<T> derived = rules.upwards_from(right);
        return {part(state.z, state.prev),
                right,
                {has_upward_tangent ? up.re : derived.re, has_upward_tangent ? up.im : derived.im},
                state.exponent};
    }

    // |z'|², which shrinks as a cycle attracts the orbit; see InsideKind::shrinking. The tangent
    // starts at the orbit's second point, since the first is often critical and would make it 0.
    JULIASCOPE_HD static float derivative_norm(Complex<T> tangent) {
        return static_cast<float>(norm(tangent));
    }

    // `steps` has traits(), and start() and step(), which set z and its tangents. start() also sets
    // c and its tangents.
    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& steps, std::uint32_t column, std::uint32_t row) const {
        const FormulaTraits traits = steps.traits();
        TraceNotes notes = rules.open(frame, column, row);
        const Fate fate =
            (traits.converges | traits.several_starts) ? fate_at(notes.index) : Fate{};
        notes.end -= lesser(notes.end, fate.added_steps);
        Orbit orbit{state_at(frame.point(column, row), traits.two_directions),
                    0,
                    fate.attractor,
                    {},
                    notes};
        orbit.state.prev.re = static_cast<T>(fate.start);
        steps.start(orbit.state, k);
        orbit.state.prev.re = 0;
        orbit.before = end_of(orbit.state, fate.attractor != Fate::none, traits.two_directions);
        return orbit;
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        const FormulaTraits traits = steps.traits();
        const TraceNotes& notes = orbit.notes;
        const std::uint32_t stop =
            lesser(orbit.count + static_cast<std::uint32_t>(work), notes.end);
        if (!notes.inside) go_unobserved(steps, orbit, stop);
        const bool needs_tangents = !notes.inside || rules.inside.kind == InsideKind::shrinking;
        needs_tangents ? go_with_tangents(steps, orbit, stop)
                       : trace_inside_orbit(steps, orbit, stop);
        if (!rules.is_done(notes, orbit.count)) return false;
        const bool settled = traits.converges && orbit.attractor != Fate::none;
        if (const Attractor<T>* cycle = settled ? cycle_of(orbit.attractor) : nullptr) {
            orbit.state.prev = cycle->point;
            orbit.state.rightwards.prev = orbit.state.upwards.prev = {};
            orbit.before = end_of(orbit.state, settled, traits.two_directions);
        }
        close(notes, orbit.before, end_of(orbit.state, settled, traits.two_directions), settled);
        return true;
    }

    // Stores the channels. If the last step overflowed or hit the attractor, `before` stands in.
    JULIASCOPE_HD void close(const TraceNotes& notes, const WithDerivative<T>& before,
                             const WithDerivative<T>& last, bool settled) const {
        const DistanceEstimate own = estimate_distance(last);
        rules.close(frame, notes,
                    uses_prev ? blended(estimate_distance(before), own, settled || !has_degree,
                                        notes.fraction)
                              : own,
                    [&] {
                        return !uses_prev || is_usable(own)
                                   ? exact_distance_of(last)
                                   : distance_before_overflow(before, settled);
                    });
    }

    // The distance |z| ln|z| / |z'| from the point before a last step that overflowed. A step with
    // a degree does not change it. A step like exp or sin makes the new ln|z| about the old |z|, so
    // the distance becomes |z| / |z'| in the old values.
    [[nodiscard]] JULIASCOPE_HD double distance_before_overflow(const WithDerivative<T>& before,
                                                                bool settled) const {
        const double distance = exact_distance_of(before);
        if (has_degree || settled) return distance;
        const Potential<double> at(before);
        return distance /
               (0.34657359027997265 * std::abs(exact_log2(at.size) + 2 * at.value_scale));
    }

    JULIASCOPE_HD static bool is_usable(DistanceEstimate estimate) {
        return (estimate.distance < 3e38F) & (norm(estimate.normal) > 0.5F);
    }

    // Interpolates from `before` to `last` if the estimate `jumps`. An unusable one is left out.
    JULIASCOPE_HD static DistanceEstimate blended(DistanceEstimate before, DistanceEstimate last,
                                                  bool jumps, float fraction) {
        const bool blends = jumps & is_usable(before);
        const bool usable = is_usable(last);
        const auto part = [=](float from, float to) {
            const float between = std::fma(fraction, to - from, from);
            const float own = blends ? between : to;
            return usable ? own : from;
        };
        return {part(before.distance, last.distance),
                {part(before.normal.re, last.normal.re), part(before.normal.im, last.normal.im)}};
    }

private:
    template <typename Steps>
    JULIASCOPE_HD void step(Steps& steps, FormulaState<T>& state) const {
        const FormulaState<T> before = state;
        steps.step(state, k);
        if (!steps.traits().needs_prev) return;
        state.prev = before.z;
        state.rightwards.prev = before.rightwards.z;
        state.upwards.prev = before.upwards.z;
    }

    // The steps until the next rescaling. An escaping orbit is rescaled at every
    // steps_between_rescales steps, counted from the start of the texture's window.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t steps_to_rescaling(const Orbit& orbit) const {
        return (orbit.notes.end - orbit.count - rules.texture.steps) % steps_between_rescales;
    }

    // The steps of an escaping orbit before the texture's window, and before its last step.
    template <typename Steps>
    JULIASCOPE_HD void go_unobserved(Steps& steps, Orbit& orbit, std::uint32_t stop) const {
        const std::uint32_t observed = lesser(greater(rules.texture.steps, 1U), orbit.notes.end);
        const std::uint32_t end = lesser(orbit.notes.end - observed, stop);
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < end) {
            std::uint32_t run = steps_to_rescaling(orbit);
            if (run == 0) orbit.state.rescale(steps.traits());
            run = lesser(run > 0 ? run : steps_between_rescales, end - orbit.count);
            orbit.count += run;
            JULIASCOPE_KEEP_LOOP
            for (; run > 0; --run) step(steps, orbit.state);
        }
    }

    // The rest of an escaping orbit, or the whole of an inside orbit for InsideKind::shrinking. One
    // loop serves both, since each copy of the step adds to the time that a GPU takes to compile.
    template <typename Steps>
    JULIASCOPE_HD void go_with_tangents(Steps& steps, Orbit& orbit, std::uint32_t stop) const {
        const FormulaTraits traits = steps.traits();
        FormulaState<T>& state = orbit.state;
        TraceNotes& notes = orbit.notes;
        const Complex<float> side = TraceRules::triangle_side(state.c);
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < stop) {
            if (notes.inside) {
                if (rules.inside.has_arrived(notes.arrival)) break;
            } else {
                const std::uint32_t left = notes.end - orbit.count;
                if (steps_to_rescaling(orbit) == 0) state.rescale(traits);
                if (orbit.count > 0 && rules.texture.steps > 0) {
                    notes.tally =
                        rules.texture.add(rules.texture.kind, notes.tally, rounded<float>(state.z),
                                          side, TraceRules::age_of(left, notes.fraction));
                }
                if (uses_prev && left == 1)
                    orbit.before = end_of(state, traits.converges && orbit.attractor != Fate::none,
                                          traits.two_directions);
            }
            step(steps, state);
            ++orbit.count;
            if (!notes.inside) continue;
            if (orbit.count == 1) state.rightwards = {{1, 0}, {}, {}};
            rules.inside.approach(notes.arrival, derivative_norm(state.rightwards.z), 0, 0);
            rules.inside.wait(notes.arrival, 1);
        }
    }

    template <typename Steps>
    JULIASCOPE_HD void trace_inside_orbit(Steps& steps, Orbit& orbit, std::uint32_t stop) const {
        // Many formulas have just one attracting cycle, which allows a much shorter loop.
        const bool one_cycle =
            rules.inside.kind == InsideKind::cycles && rules.inside.disc_count == 1;
        one_cycle ? inner_steps(steps, orbit, stop,
                                [&](Arrival& arrival, Complex<T> z, std::uint32_t count) {
                                    rules.inside.see_one_cycle(arrival, z, count);
                                })
                  : inner_steps(steps, orbit, stop,
                                [&](Arrival& arrival, Complex<T> z, std::uint32_t count) {
                                    rules.inside.see(rules.inside.kind, arrival, z, count);
                                });
    }

    // As SquareTracer::inner_steps. Nothing reads the tangents, so a GPU's compiler drops them.
    template <typename Steps, typename See>
    JULIASCOPE_HD void inner_steps(Steps& steps, Orbit& orbit, std::uint32_t stop, See see) const {
        FormulaState<T> state = orbit.state;
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < stop && !rules.inside.has_arrived(orbit.notes.arrival)) {
            JULIASCOPE_UNROLL_TWICE
            for (const std::uint32_t pause = lesser(orbit.count + 16, stop); orbit.count < pause;) {
                state.rightwards = state.upwards = {};
                step(steps, state);
                see(orbit.notes.arrival, state.z, ++orbit.count);
            }
        }
        orbit.state.z = state.z;
        orbit.state.prev = state.prev;
    }
};

}  // namespace juliascope
