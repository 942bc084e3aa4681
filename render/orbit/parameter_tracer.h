// Traces deep orbits in the parameter plane. As in deep_tracer.h, it watches the code that counted
// them.
#pragma once

#include "render/orbit/deep_tracer.h"
#include "render/orbit/parameter_perturbation.h"

namespace juliascope {

template <typename T>
struct ParameterTracer {
    struct Orbit {
        ParameterOrbit<T> deep;
        // Outside the set, how z changes as c moves a span to the right. Inside, how it changes
        // with the orbit's second point, which shows the pull of the pixel's own cycle.
        WideOf<T> slope;
        TraceNotes notes;
        std::uint32_t first_seen;  // The count of the first point that matters.
    };

    ParameterFrame<T> frame;
    TraceRules rules;
    WideOf<T> span;  // Theirs, in the units of the frame.

    [[nodiscard]] JULIASCOPE_HD const Frame<T>& pixels() const { return frame.deep.frame; }

    [[nodiscard]] JULIASCOPE_HD Orbit start(std::uint32_t column, std::uint32_t row) const {
        const TraceNotes notes = rules.open(pixels(), column, row);
        if (notes.inside) {
            Orbit orbit{frame.start_at_c(column, row), widened<T>({1, 0}), notes, 0};
            if (notes.end > 0)  // Or else the inside is flat, and has no rule.
                rules.inside.wait(orbit.notes.arrival, static_cast<float>(orbit.deep.count));
            return orbit;
        }
        Orbit orbit{frame.start(column, row),
                    product(frame.series.slope_at(pixels().point(column, row)), {span.digits, 0}),
                    notes, notes.end - lesser(rules.texture.steps, notes.end)};
        Watcher{*this, orbit}.pass(frame.uncounted, orbit.deep.count, 0);
        return orbit;
    }

    // As DeepFrame::advance.
    JULIASCOPE_HD bool advance(Orbit& orbit, std::int32_t work) const {
        Watcher watcher{*this, orbit};
        if (orbit.notes.inside ? orbit.notes.end > 0 : rules.traces_outside(pixels().out))
            return frame.advance(orbit.deep, work, watcher);
        watcher.end(WideOf<T>{});
        return true;
    }

    static constexpr int most_exponent = BitLayout<T>::is_float ? 110 : 900;  // Of a narrow slope.

private:
    struct Watcher {
        const ParameterTracer& tracer;
        Orbit& orbit;

        JULIASCOPE_HD void see(Complex<T> z, std::uint32_t count) {
            if (count >= orbit.first_seen && count <= orbit.notes.end) {
                tracer.rules.see(orbit.notes, z, sum(tracer.pixels().c, narrowed(orbit.deep.dc)),
                                 count);
            }
        }

        // Sees those of a skip's points that matter.
        JULIASCOPE_HD void pass(std::uint32_t at, std::uint32_t length, std::uint32_t count) {
            for (std::uint32_t i = greater(orbit.first_seen, count) - count;
                 i < length && count + i < orbit.notes.end; ++i)
                see(tracer.frame.deep.center.points[at + i], count + i);
        }

        // For steps that take d to factor × d + drift × dc.
        JULIASCOPE_HD void carry(WideOf<T> factor, WideOf<T> drift, std::uint32_t steps) {
            orbit.slope = product(factor, widened(orbit.slope.digits, orbit.slope.exponent));
            if (!orbit.notes.inside) {
                orbit.slope = sum(orbit.slope, product(drift, tracer.span));
                return;
            }
            const InsideRule& inside = tracer.rules.inside;
            const T pull = norm(scaled(orbit.slope.digits, lesser(orbit.slope.exponent, 8)));
            inside.approach(orbit.notes.arrival, static_cast<float>(pull), 0, 0);
            inside.wait(orbit.notes.arrival, static_cast<float>(steps));
        }

        JULIASCOPE_HD void step(WideOf<T> z, std::uint32_t count) {
            if (!orbit.notes.inside) see(narrowed(z), count);
            carry(offset_factor(z, z, tracer.frame.power), widened<T>({1, 0}), 1);
        }

        // Outside the set, the slope is at least about as large as the offset, and at most the
        // span over the distance to the set. So while the offset fits a T, the slope does.
        JULIASCOPE_HD void step(Complex<T> z, std::uint32_t count) {
            const Complex<T> factor = offset_factor(z, z, tracer.frame.power);
            if (orbit.notes.inside) return carry(widened(factor), {}, 1);
            see(z, count);
            WideOf<T>& slope = orbit.slope;
            if (slope.exponent != 0)
                slope = {scaled(slope.digits, lesser(slope.exponent, most_exponent)), 0};
            slope.digits = sum(product(factor, slope.digits), narrowed(tracer.span));
        }

        // An inside orbit's time depends on the very steps at which its slope falls to a new low.
        // So it skips only where the slope grows a lot.
        [[nodiscard]] JULIASCOPE_HD std::uint32_t shortened(std::uint32_t at,
                                                            std::uint32_t length) const {
            if (!orbit.notes.inside) return length;
            const BilinearStep<T>* skips = tracer.frame.deep.center.skips + at;
            while (length > 1 && skips[length / 2].factor.exponent < 8) length /= 2;
            return length == 1 ? 0 : length;
        }

        JULIASCOPE_HD void skip(const ReferenceView<T>& reference, std::uint32_t at,
                                std::uint32_t length, std::uint32_t count) {
            const std::uint32_t middle = at + length / 2;
            carry(reference.skips[middle].factor, reference.drifts[middle].factor, length);
            if (!orbit.notes.inside) pass(at, length, count);
        }

        [[nodiscard]] JULIASCOPE_HD bool has_seen_enough(std::uint32_t count) const {
            return orbit.notes.inside && tracer.rules.is_done(orbit.notes, count);
        }

        JULIASCOPE_HD bool end(WideOf<T> z) {
            tracer.rules.close(tracer.pixels(), orbit.notes, within_range(z, orbit.slope));
            return false;
        }
    };
};

template <typename T>
ParameterTracer<T> tracer_for(const ParameterFrame<T>& frame, const TraceRules& rules,
                              WideOf<T> span) {
    return {frame, rules, span};
}

}  // namespace juliascope
