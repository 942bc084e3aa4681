// Traces deep orbits; see trace.h. It runs the very code that counted them, and watches.
//
// A skip's factor is the derivative of its steps, so the derivative skips too. And an orbit that
// may skip is the reference orbit to every digit, so any points that a texture needs are read from
// there.
#pragma once

#include <type_traits>
#include "render/orbit/power_perturbation.h"
#include "render/orbit/square_tracer.h"

namespace juliascope {

template <typename T>
JULIASCOPE_HD const DeepFrame<T>& deep_part(const DeepFrame<T>& frame) {
    return frame;  // NOLINT(*-return-const-ref-from-parameter): it is only given members.
}

template <typename T>
JULIASCOPE_HD const DeepFrame<T>& deep_part(const PowerFrame<T>& frame) {
    return frame.deep;
}

// A high power can take an orbit's last z beyond any T, but not |z| ln|z| / |z'| with it.
template <typename T>
JULIASCOPE_HD WithDerivative<T> within_range(WideOf<T> z, WideOf<T> wide_slope) {
    constexpr int most = BitLayout<T>::bias - 23;
    const int spare = greater(z.exponent - most, 0);
    const WideOf<T> slope = widened(wide_slope.digits, wide_slope.exponent - spare);
    WithDerivative<T> last =
        with_derivative(narrowed<T>({z.digits, z.exponent - spare}), slope.digits, slope.exponent);
    const T stretch = T{most} / static_cast<T>(most + spare);
    last.rightwards = times(last.rightwards, stretch);
    last.upwards = times(last.upwards, stretch);
    return last;
}

// `Deep` is DeepFrame or PowerFrame. Its frame must have no trap.
template <template <typename> typename Deep, template <typename> typename DeepsOrbit, typename T>
struct DeepTracer {
    struct Orbit {
        DeepsOrbit<T> deep;
        WideOf<T> slope;  // Its digits are let drift from 1 for a few steps at a time.
        TraceNotes notes;
        std::uint32_t first_seen;  // The count of the first point that matters.
    };

    Deep<T> deep;
    TraceRules rules;
    WideOf<T> span;  // In place of theirs: it is the one after the steps that all pixels skip.

    [[nodiscard]] JULIASCOPE_HD const Frame<T>& pixels() const { return deep_part(deep).frame; }

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        const TraceNotes notes = rules.open(pixels(), column, row);
        const DeepFrame<T>& frame = deep_part(deep);
        Orbit orbit{deep.start(column, row), span, notes,
                    notes.inside ? lesser(frame.first_count, rules.center_nears_goal)
                                 : notes.end - lesser(rules.texture.steps, notes.end)};
        Watcher{*this, orbit}.pass(frame.center, 0,
                                   notes.inside ? orbit.first_seen : frame.first_count, 0);
        return orbit;
    }

    // As DeepFrame::advance.
    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        Watcher watcher{*this, orbit};
        if (orbit.notes.inside ? watcher.catch_up(work) : rules.traces_outside(pixels().out))
            return deep.advance(orbit.deep, work, watcher);
        watcher.end(WideOf<T>{});
        return true;
    }

private:
    struct Watcher {
        const DeepTracer& tracer;
        Orbit& orbit;

        JULIASCOPE_HD void see(Complex<T> z, std::uint32_t count) {
            if (count >= orbit.first_seen && count <= orbit.notes.end)
                tracer.rules.see(orbit.notes, z, tracer.pixels().c, count);
        }

        // The goal's units; see AttractorDisc::float_bits.
        [[nodiscard]] JULIASCOPE_HD int spare_bits() const {
            return BitLayout<T>::is_float && orbit.notes.inside
                       ? tracer.rules.inside.goals[0].float_bits
                       : 0;
        }

        JULIASCOPE_HD void see(WideOf<T> z, std::uint32_t count) {
            if (spare_bits() > 0) z.exponent = lesser(z.exponent + spare_bits(), 40);
            see(narrowed(z), count);
        }

        // An inside orbit may come near a goal in the steps that all pixels skip. Returns whether
        // there is more to see.
        JULIASCOPE_HD bool catch_up(std::int32_t& work) {
            const DeepFrame<T>& frame = deep_part(tracer.deep);
            for (std::uint32_t& count = orbit.first_seen; count < frame.first_count && work > 0;
                 ++count, --work) {
                if (has_seen_enough(count)) return false;
                see(frame.center.wide_points[count], count);
            }
            return orbit.notes.end > 0;
        }

        JULIASCOPE_HD void step(WideOf<T> z, std::uint32_t count) {
            see(z, count);
            const int power = deep_part(tracer.deep).center.power;
            WideOf<T> slope =
                widened(times(orbit.slope.digits, static_cast<T>(power)), orbit.slope.exponent);
            for (int i = 1; i < power; ++i) slope = product(slope, z);
            orbit.slope = slope;
        }

        JULIASCOPE_HD void step(Complex<T> z, std::uint32_t count) {
            spare_bits() > 0 ? see(widened(z), count) : see(z, count);
            if constexpr (std::is_same_v<Deep<T>, DeepFrame<T>>) {
                WideOf<T>& slope = orbit.slope;
                // Beside a small copy, a few steps can take a float to the end of its range.
                if (BitLayout<T>::is_float || count % steps_between_rescales == 0)
                    slope = widened(slope.digits, slope.exponent);
                slope = {product(z, slope.digits), slope.exponent + 1};
            } else {
                // A narrow offset is never so small, nor so large, that this leaves a double.
                Complex<T> factor = times(z, static_cast<T>(tracer.deep.power));
                for (int i = 2; i < tracer.deep.power; ++i) factor = product(factor, z);
                orbit.slope = widened(product(factor, orbit.slope.digits), orbit.slope.exponent);
            }
        }

        // Calm steps with nothing to see in them go in a loop with no tests. Returns how many of
        // them it has taken.
        JULIASCOPE_HD std::int32_t hurry(const OrbitPoint<T>* points, Complex<T>& d,
                                         std::uint32_t count, std::int32_t steps) {
            constexpr auto run = static_cast<std::int32_t>(steps_between_rescales);
            const auto unseen =
                static_cast<std::int32_t>(orbit.first_seen - lesser(orbit.first_seen, count));
            WideOf<T>& slope = orbit.slope;
            std::int32_t taken = 0;
            for (; taken + run <= lesser(steps, unseen); taken += run) {
                slope = widened(slope.digits, slope.exponent + run);
                JULIASCOPE_UNROLL
                for (std::int32_t i = 0; i < run; ++i) {
                    const OrbitPoint<T> point = points[taken + i];
                    slope.digits =
                        product(Complex<T>{point.re + d.re, point.im + d.im}, slope.digits);
                    d = DeepFrame<T>::offset_step(point, d);
                }
            }
            return taken;
        }

        // So do plain ones, up to the texture's window. A warp's lanes then enter that together.
        JULIASCOPE_HD std::uint32_t hurry(Complex<T>& z, std::uint32_t count, std::uint32_t last,
                                          std::int32_t& work) {
            if (orbit.notes.end > last || orbit.first_seen <= count || work <= 0) return 0;
            const std::uint32_t steps =
                lesser(orbit.first_seen - count, static_cast<std::uint32_t>(work));
            SquareState<T> state{z, orbit.slope.digits, 0};
            state.rescale();
            state.run(tracer.pixels().c, steps);
            z = state.z;
            orbit.slope = widened(state.slope,
                                  orbit.slope.exponent + state.exponent + static_cast<int>(steps));
            work -= static_cast<std::int32_t>(steps);
            return steps;
        }

        [[nodiscard]] JULIASCOPE_HD std::uint32_t shortened(std::uint32_t at,
                                                            std::uint32_t length) const {
            if (!orbit.notes.inside) return length;
            const std::uint32_t first_near = orbit.deep.follows_zero
                                                 ? tracer.rules.zero_nears_goal
                                                 : tracer.rules.center_nears_goal;
            while (length > 1 && at + length > first_near) length /= 2;
            return length == 1 ? 0 : length;
        }

        JULIASCOPE_HD void skip(const ReferenceView<T>& reference, std::uint32_t at,
                                std::uint32_t length, std::uint32_t count) {
            orbit.slope = product(reference.skips[at + length / 2].factor, orbit.slope);
            pass(reference, at, length, count);
        }

        // Sees those of a skip's points that matter.
        JULIASCOPE_HD void pass(const ReferenceView<T>& reference, std::uint32_t at,
                                std::uint32_t length, std::uint32_t count) {
            const InsideRule& inside = tracer.rules.inside;
            const std::uint32_t end = orbit.notes.end;
            if (orbit.notes.inside) {
                const std::uint32_t from = greater(count, 1U);
                const std::uint32_t to = lesser(count + length, end + 1);
                if (inside.kind == InsideKind::cycles && from < to)
                    inside.wait(orbit.notes.arrival, static_cast<float>(to - from));
                return;
            }
            for (std::uint32_t i = greater(orbit.first_seen, count) - count;
                 i < length && count + i < end; ++i)
                see(reference.points[at + i], count + i);
        }

        [[nodiscard]] JULIASCOPE_HD bool has_seen_enough(std::uint32_t count) const {
            return orbit.notes.inside && count > 0 && tracer.rules.is_done(orbit.notes, count - 1);
        }

        JULIASCOPE_HD bool end(Complex<T> z) { return end(widened(z)); }

        JULIASCOPE_HD bool end(WideOf<T> z) {
            tracer.rules.close(tracer.pixels(), orbit.notes, within_range(z, orbit.slope));
            return false;
        }
    };
};

template <typename T>
using DeepSquareTracer = DeepTracer<DeepFrame, DeepOrbit, T>;
template <typename T>
using DeepPowerTracer = DeepTracer<PowerFrame, PowerOrbit, T>;

template <typename T>
DeepSquareTracer<T> tracer_for(const DeepFrame<T>& frame, const TraceRules& rules, WideOf<T> span) {
    return {frame, rules, span};
}

template <typename T>
DeepPowerTracer<T> tracer_for(const PowerFrame<T>& frame, const TraceRules& rules, WideOf<T> span) {
    return {frame, rules, span};
}

}  // namespace juliascope
