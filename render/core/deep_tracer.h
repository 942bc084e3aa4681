// Traces deep orbits; see trace.h. It runs the very code that counted them, and watches.
//
// A skip's factor is the derivative of its steps, so the derivative skips too. And an orbit that
// may skip is the reference orbit to every digit, so any points that a texture needs are read from
// there.
#pragma once

#include <type_traits>
#include "render/core/power_perturbation.h"
#include "render/core/square_tracer.h"

namespace juliascope {

JULIASCOPE_HD const DeepFrame& deep_part(const DeepFrame& frame) {
    return frame;  // NOLINT(*-return-const-ref-from-parameter): it is only given members.
}

JULIASCOPE_HD const DeepFrame& deep_part(const PowerFrame& frame) {
    return frame.deep;
}

// A high power can take an orbit's last z beyond any double, but not |z| ln|z| / |z'| with it.
JULIASCOPE_HD Sloped<double> within_range(Wide z, Wide wide_slope) {
    const int spare = greater(z.exponent - 1000, 0);
    const Wide slope = widened(wide_slope.digits, wide_slope.exponent - spare);
    Sloped<double> last =
        with_slope(narrowed({z.digits, z.exponent - spare}), slope.digits, slope.exponent);
    const double stretch = 1000.0 / (1000 + spare);
    last.rightwards = times(last.rightwards, stretch);
    last.upwards = times(last.upwards, stretch);
    return last;
}

// `Deep` is DeepFrame or PowerFrame. Its frame must have no trap.
template <typename Deep, typename DeepsOrbit>
struct DeepTracer {
    struct Orbit {
        DeepsOrbit deep;
        Wide slope;  // Its digits are let drift from 1 for a few steps at a time.
        TraceNotes notes;
        std::uint32_t first_seen;  // The count of the first point that matters.
    };

    Deep deep;
    TraceRules rules;  // Their span is the one after the steps that all pixels skip together.

    [[nodiscard]] JULIASCOPE_HD const Frame<double>& pixels() const {
        return deep_part(deep).frame;
    }

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        const TraceNotes notes = rules.open(pixels(), column, row);
        Orbit orbit{deep.start(column, row),
                    {rules.span, rules.span_exponent},
                    notes,
                    notes.inside ? 0 : notes.end - lesser(rules.texture.steps, notes.end)};
        Watcher{*this, orbit}.pass(deep_part(deep).center, 0, deep_part(deep).first_count, 0);
        return orbit;
    }

    // As DeepFrame::advance.
    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        Watcher watcher{*this, orbit};
        if (orbit.notes.inside ? orbit.notes.end > 0 : rules.traces_outside(pixels().out))
            return deep.advance(orbit.deep, work, watcher);
        watcher.end(Wide{});
        return true;
    }

private:
    struct Watcher {
        const DeepTracer& tracer;
        Orbit& orbit;

        JULIASCOPE_HD void see(Complex<double> z, std::uint32_t count) {
            if (count >= orbit.first_seen && count <= orbit.notes.end)
                tracer.rules.see(orbit.notes, z, tracer.pixels().c, count);
        }

        JULIASCOPE_HD void step(Wide z, std::uint32_t count) {
            see(narrowed(z), count);
            const int power = deep_part(tracer.deep).center.power;
            Wide slope = widened(times(orbit.slope.digits, 1.0 * power), orbit.slope.exponent);
            for (int i = 1; i < power; ++i) slope = product(slope, z);
            orbit.slope = slope;
        }

        JULIASCOPE_HD void step(Complex<double> z, std::uint32_t count) {
            see(z, count);
            if constexpr (std::is_same_v<Deep, DeepFrame>) {
                Wide& slope = orbit.slope;
                if (count % steps_between_rescales == 0)
                    slope = widened(slope.digits, slope.exponent);
                slope = {product(z, slope.digits), slope.exponent + 1};
            } else {
                // A narrow offset is never so small, nor so large, that this leaves a double.
                Complex<double> factor = times(z, 1.0 * tracer.deep.power);
                for (int i = 2; i < tracer.deep.power; ++i) factor = product(factor, z);
                orbit.slope = widened(product(factor, orbit.slope.digits), orbit.slope.exponent);
            }
        }

        // Calm steps with nothing to see in them go in a loop with no tests. Returns how many of
        // them it has taken.
        JULIASCOPE_HD std::int32_t hurry(const OrbitPoint* points, Complex<double>& d,
                                         std::uint32_t count, std::int32_t steps) {
            constexpr auto run = static_cast<std::int32_t>(steps_between_rescales);
            const auto unseen =
                static_cast<std::int32_t>(orbit.first_seen - lesser(orbit.first_seen, count));
            Wide& slope = orbit.slope;
            std::int32_t taken = 0;
            for (; taken + run <= lesser(steps, unseen); taken += run) {
                slope = widened(slope.digits, slope.exponent + run);
                JULIASCOPE_UNROLL
                for (std::int32_t i = 0; i < run; ++i) {
                    const OrbitPoint point = points[taken + i];
                    slope.digits =
                        product(Complex<double>{point.re + d.re, point.im + d.im}, slope.digits);
                    d = DeepFrame::offset_step(point, d);
                }
            }
            return taken;
        }

        // So do plain ones, up to the texture's window. A warp's lanes then enter that together.
        JULIASCOPE_HD std::uint32_t hurry(Complex<double>& z, std::uint32_t count,
                                          std::uint32_t last, std::int32_t& work) {
            if (orbit.notes.end > last || orbit.first_seen <= count || work <= 0) return 0;
            const std::uint32_t steps =
                lesser(orbit.first_seen - count, static_cast<std::uint32_t>(work));
            SquareState<double> state{z, orbit.slope.digits, 0};
            state.rescale();
            state.run(tracer.pixels().c, steps);
            z = state.z;
            orbit.slope = widened(state.slope,
                                  orbit.slope.exponent + state.exponent + static_cast<int>(steps));
            work -= static_cast<std::int32_t>(steps);
            return steps;
        }

        JULIASCOPE_HD void skip(const Reference& reference, std::uint32_t at, std::uint32_t length,
                                std::uint32_t count) {
            orbit.slope = product(reference.skips[at + length / 2].factor, orbit.slope);
            pass(reference, at, length, count);
        }

        // Sees those of a skip's points that matter.
        JULIASCOPE_HD void pass(const Reference& reference, std::uint32_t at, std::uint32_t length,
                                std::uint32_t count) {
            const InsideRule& inside = tracer.rules.inside;
            const std::uint32_t end = orbit.notes.end;
            if (orbit.notes.inside) {
                if (inside.kind == InsideKind::cycles && count < end)
                    inside.wait(orbit.notes.arrival, static_cast<float>(length));
                return;
            }
            for (std::uint32_t i = greater(orbit.first_seen, count) - count;
                 i < length && count + i < end; ++i)
                see(reference.points[at + i], count + i);
        }

        [[nodiscard]] JULIASCOPE_HD bool has_seen_enough(std::uint32_t count) const {
            return orbit.notes.inside && count > 0 && tracer.rules.is_done(orbit.notes, count - 1);
        }

        JULIASCOPE_HD bool end(Complex<double> z) { return end(widened(z)); }

        JULIASCOPE_HD bool end(Wide z) {
            tracer.rules.close(tracer.pixels(), orbit.notes, within_range(z, orbit.slope));
            return false;
        }
    };
};

using DeepSquareTracer = DeepTracer<DeepFrame, DeepOrbit>;
using DeepPowerTracer = DeepTracer<PowerFrame, PowerOrbit>;

}  // namespace juliascope
