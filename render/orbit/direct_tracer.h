// Traces the orbits of a typed formula; see trace.h. As in direct_loop.h, the formula's own
// arithmetic comes from outside. Here it also carries the derivative along.
#pragma once

#include "render/orbit/direct_loop.h"
#include "render/orbit/trace.h"

namespace juliascope {

// How z, prev and c change as the pixel moves in one direction.
template <typename T>
struct Tangent {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
};

// A formula with abs or conj has no complex derivative, so both directions are followed.
template <typename T>
struct FormulaState {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
    Tangent<T> rightwards;
    Tangent<T> upwards;  // It stays 0 for a formula that has a complex derivative.
    int exponent;

    [[nodiscard]] JULIASCOPE_HD int scale() const {
        const T size = greater(greater(larger_part(rightwards.z), larger_part(upwards.z)),
                               larger_part(rightwards.c));
        return scale_of(size > 0 ? size : 1);
    }

    JULIASCOPE_HD void rescale() {
        const int by = scale();
        const T factor = two_to_the<T>(-by);
        const auto scaled = [=](const Tangent<T>& of) {
            return Tangent<T>{times(of.z, factor), times(of.prev, factor), times(of.c, factor)};
        };
        rightwards = scaled(rightwards);
        upwards = scaled(upwards);
        exponent += by;
    }
};

template <typename T>
struct DirectTracer {
    struct Orbit {
        FormulaState<T> state;
        std::uint32_t count;
        bool settles;
        WithDerivative<T> before;  // What end_of() gave a step before the end.
        TraceNotes notes;
    };

    Frame<T> frame;
    TraceRules rules;
    Complex<T> k;
    bool two_directions;
    // Whether ln|z| just grows by a factor with the last step. If not, the estimate jumps from one
    // count to the next, and is blended across that step.
    bool has_degree;
    bool looks_back;  // It does if it blends, or if the last step could overflow.

    // Before the formula's own start.
    [[nodiscard]] JULIASCOPE_HD FormulaState<T> state_at(Complex<T> point) const {
        const Complex<T> span = rounded<T>(rules.span);
        const Complex<T> up = two_directions ? Complex<T>{-span.im, span.re} : Complex<T>{};
        return {point, {}, frame.c, {span, {}, {}}, {up, {}, {}}, rules.span_exponent};
    }

    [[nodiscard]] JULIASCOPE_HD bool settles(std::uint32_t index) const {
        return frame.out.basins != nullptr && frame.out.basins[index] != 0;
    }

    // What grows without end, or for an orbit that settles, what shrinks to 0.
    JULIASCOPE_HD static WithDerivative<T> end_of(const FormulaState<T>& state, bool settled,
                                                  bool both_known) {
        const auto part = [=](Complex<T> now, Complex<T> before) {
            return Complex<T>{now.re - (settled ? before.re : 0),
                              now.im - (settled ? before.im : 0)};
        };
        const Complex<T> right = part(state.rightwards.z, state.rightwards.prev);
        const Complex<T> up = part(state.upwards.z, state.upwards.prev);
        return {part(state.z, state.prev),
                right,
                {both_known ? up.re : -right.im, both_known ? up.im : right.re},
                state.exponent};
    }

    // Where the cycle is not known, a tangent that starts at the orbit's second point shows how
    // strongly it attracts. The first point is often a critical one, where any tangent dies.
    JULIASCOPE_HD static float pull_of(Complex<T> tangent) {
        return static_cast<float>(norm(tangent));
    }

    // `steps` has start() and step(), which set z and its tangents. The first also sets c's.
    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& steps, std::uint32_t column, std::uint32_t row) const {
        const TraceNotes notes = rules.open(frame, column, row);
        Orbit orbit{state_at(frame.point(column, row)), 0, settles(notes.index), {}, notes};
        steps.start(orbit.state, k);
        orbit.before = end_of(orbit.state, orbit.settles, two_directions);
        return orbit;
    }

    // As SquareTracer::advance.
    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        const FormulaState<T>& state = orbit.state;
        const TraceNotes& notes = orbit.notes;
        const std::uint32_t stop =
            lesser(orbit.count + static_cast<std::uint32_t>(work), notes.end);
        const bool needs_tangents = !notes.inside || rules.inside.kind == InsideKind::shrinking;
        needs_tangents ? go_with_tangents(steps, orbit, stop) : go_inwards(steps, orbit, stop);
        if (!rules.is_done(notes, orbit.count)) return false;
        close(notes, orbit.before, end_of(state, orbit.settles, two_directions), orbit.settles);
        return true;
    }

    // The last step often overflows, or lands right on the attractor. The one before then serves.
    JULIASCOPE_HD void close(const TraceNotes& notes, const WithDerivative<T>& before,
                             const WithDerivative<T>& last, bool settled) const {
        const DistanceEstimate own = estimate_distance(last);
        rules.close(frame, notes,
                    looks_back ? blended(estimate_distance(before), own, settled || !has_degree,
                                         notes.fraction)
                               : own,
                    [&] {
                        return !looks_back || is_usable(own) ? exact_distance_of(last)
                                                             : stand_in(before, settled);
                    });
    }

    // The distance where the last step has overflowed. A step with a degree leaves it as it was.
    // One that grows as exp and sin do makes ln|z| about as large as |z| was, which takes the
    // factor ln|z| out of the distance |z| ln|z| / |z'|.
    [[nodiscard]] JULIASCOPE_HD double stand_in(const WithDerivative<T>& before,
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
        state.prev = before.z;
        state.rightwards.prev = before.rightwards.z;
        state.upwards.prev = before.upwards.z;
    }

    template <typename Steps>
    JULIASCOPE_HD void go_with_tangents(Steps& steps, Orbit& orbit, std::uint32_t stop) const {
        FormulaState<T>& state = orbit.state;
        TraceNotes& notes = orbit.notes;
        const std::uint32_t window = rules.texture.steps;
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < stop && !rules.inside.has_arrived(notes.arrival)) {
            const std::uint32_t left = notes.end - orbit.count;
            std::uint32_t run = 1;  // The steps up to the next at which there is more to do.
            if (!notes.inside) {
                const std::uint32_t odd = (left - window) % steps_between_rescales;
                if (odd == 0) state.rescale();
                if (left > window + 1)
                    run = lesser(odd > 0 ? odd : steps_between_rescales, left - 1);
                if (left <= window) rules.see(notes, state.z, state.c, orbit.count);
                if (left == 1 && looks_back)
                    orbit.before = end_of(state, orbit.settles, two_directions);
            }
            orbit.count += run;
            JULIASCOPE_KEEP_LOOP
            for (; run > 0; --run) step(steps, state);
            if (!notes.inside) continue;
            if (orbit.count == 1) state.rightwards = {{1, 0}, {}, {}};
            rules.inside.approach(notes.arrival, pull_of(state.rightwards.z), 0, 0);
            rules.inside.wait(notes.arrival, 1);
        }
    }

    template <typename Steps>
    JULIASCOPE_HD void go_inwards(Steps& steps, Orbit& orbit, std::uint32_t stop) const {
        // Most formulas have cycles, and many only one. The loop is then much shorter.
        rules.inside.kind == InsideKind::cycles&& rules.inside.disc_count == 1
            ? inner_steps(steps, orbit, stop,
                          [&](Arrival& arrival, Complex<T> z, std::uint32_t count) {
                              rules.inside.see_one_cycle(arrival, z, count);
                          })
            : inner_steps(steps, orbit, stop,
                          [&](Arrival& arrival, Complex<T> z, std::uint32_t count) {
                              rules.inside.see(rules.inside.kind, arrival, z, count);
                          });
    }

    // As in SquareTracer. Nothing reads the tangents here, so a GPU's compiler leaves them out.
    template <typename Steps, typename See>
    JULIASCOPE_HD void inner_steps(Steps& steps, Orbit& orbit, std::uint32_t stop, See see) const {
        FormulaState<T> state = orbit.state;
        JULIASCOPE_KEEP_LOOP
        while (orbit.count < stop && !rules.inside.has_arrived(orbit.notes.arrival)) {
            JULIASCOPE_KEEP_LOOP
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
