// Traces the orbits of an OffsetLoop; see trace.h. It takes the same steps, with their derivatives,
// but no skip over a point that the TraceRules need.
#pragma once

#include "render/orbit/direct_tracer.h"
#include "render/orbit/offset_loop.h"

namespace juliascope {

struct OffsetTracer : DirectTracer<double> {
    struct Orbit : OffsetOrbit<true> {
        TraceNotes notes;
        std::uint32_t attractor;  // As in a Fate.
        bool has_started;
        WithDerivative<double> point_before;
        WithDerivative<double> before;  // As in a DirectTracer.
    };

    OffsetTable table;
    int exponent;  // As in an OffsetLoop.

    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& steps, std::uint32_t column, std::uint32_t row) const {
        const FormulaTraits traits = steps.traits();
        Orbit orbit{};
        orbit.notes = rules.open(frame, column, row);
        const Fate fate =
            (traits.converges | traits.several_starts) ? fate_at(orbit.notes.index) : Fate{};
        orbit.notes.end -= lesser(orbit.notes.end, fate.added_steps);
        orbit.attractor = fate.attractor;
        orbit.row = fate.start;
        const FormulaState<double> first = state_at({}, traits.two_directions);
        orbit.offsets[0].z = widened(frame.point(column, row), exponent);
        orbit.offsets[1].z = widened(first.rightwards.z, first.exponent);
        orbit.offsets[2].z = widened(first.upwards.z, first.exponent);
        return orbit;
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        return advance_offsets(*this, steps, orbit, work);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t quiet_steps(const Orbit& orbit) const {
        return orbit.notes.inside ? 1 : greater(unseen_steps(orbit), 1U);
    }

    // As OffsetLoop::arrive().
    template <typename Steps>
    JULIASCOPE_HD bool arrive(Steps& steps, Orbit& orbit) const {
        const FormulaTraits traits = steps.traits();
        if (!orbit.has_started &&
            !orbit.skip_start(table, traits, orbit.notes.inside ? 0 : unseen_steps(orbit)))
            orbit.start(steps);
        orbit.has_started = true;
        TraceNotes& notes = orbit.notes;
        WithDerivative<double> last{};
        const bool settled = traits.converges && orbit.attractor != Fate::none;
        if (notes.inside) {
            see_inside(orbit);
        } else if (unseen_steps(orbit) == 0) {
            last = see_outside(orbit, traits, settled);
        }
        if (rules.is_done(notes, orbit.count)) {
            close(notes, orbit.before, last, settled);
            return true;
        }
        orbit.skip(
            table, traits, [&](const OffsetSkip& skip) { return may_skip(orbit, skip); },
            [&](const OffsetSkip& skip) {
                if (notes.inside && rules.inside.kind <= InsideKind::shrinking)
                    rules.inside.wait(notes.arrival, static_cast<float>(skip.length));
            });
        return false;
    }

private:
    // The steps before an escaping orbit's first point that the texture or the distance needs.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t unseen_steps(const Orbit& orbit) const {
        const std::uint32_t left = orbit.notes.end - orbit.count;
        return left - lesser(left, greater(rules.texture.steps, 2U));
    }

    // Inside, a skip must not hide a point near an attractor, or a new low of the derivative.
    [[nodiscard]] JULIASCOPE_HD bool may_skip(const Orbit& orbit, const OffsetSkip& skip) const {
        if (!orbit.notes.inside) return skip.length < unseen_steps(orbit);
        if (orbit.count == 0 || skip.length >= orbit.notes.end - orbit.count) return false;
        if (rules.inside.kind != InsideKind::shrinking)
            return orbit.row + skip.length < rules.center_nears_disc;
        const Wide tangent = widened(orbit.offsets[1].z.digits, orbit.offsets[1].z.exponent);
        return 2 * (static_cast<float>(tangent.exponent) + skip.least_gain) >
               portable_log2(orbit.notes.arrival.least);
    }

    JULIASCOPE_HD void see_inside(Orbit& orbit) const {
        if (orbit.count == 0) return;
        Arrival& arrival = orbit.notes.arrival;
        if (rules.inside.kind != InsideKind::shrinking)
            return rules.inside.see(rules.inside.kind, arrival, orbit.z, orbit.count);
        if (orbit.count == 1) {
            orbit.offsets[1] = {widened<double>({1, 0}), {}, {}};
            orbit.offsets[2] = {};
        }
        const Wide tangent = orbit.offsets[1].z;
        const float size = derivative_norm({shifted(tangent.digits.re, tangent.exponent),
                                            shifted(tangent.digits.im, tangent.exponent)});
        rules.inside.approach(arrival, size, 0, 0);
        rules.inside.wait(arrival, 1);
    }

    // Returns what DirectTracer::end_of() would give here.
    JULIASCOPE_HD WithDerivative<double> see_outside(Orbit& orbit, FormulaTraits traits,
                                                     bool settled) const {
        TraceNotes& notes = orbit.notes;
        const std::uint32_t left = notes.end - orbit.count;
        if (orbit.count > 0 && left > 0 && left <= rules.texture.steps) {
            const Complex<double> c = sum(frame.c, narrowed(orbit.offsets[0].c));
            notes.tally = rules.texture.add(rules.texture.kind, notes.tally,
                                            rounded<float>(orbit.z), TraceRules::triangle_side(c),
                                            TraceRules::age_of(left, notes.fraction));
        }
        if (left > 2) return {};

        const Wide right = widened(orbit.offsets[1].z.digits, orbit.offsets[1].z.exponent);
        const Wide up = widened(orbit.offsets[2].z.digits, orbit.offsets[2].z.exponent);
        const int unit = greater(right.exponent, up.exponent);
        WithDerivative<double> prev = orbit.point_before;
        orbit.point_before = {orbit.z, scaled(right.digits, right.exponent - unit),
                              scaled(up.digits, up.exponent - unit), unit};
        const Attractor<double>* cycle = settled && left == 0 ? cycle_of(orbit.attractor) : nullptr;
        if (cycle != nullptr) prev = {cycle->point, {}, {}, unit};
        if (!settled || orbit.count == 0) prev.exponent = unit;

        const WithDerivative<double>& own = orbit.point_before;
        const int both = greater(unit, prev.exponent);
        const FormulaState<double> state{
            orbit.z,
            prev.value,
            {},
            {scaled(own.rightwards, unit - both),
             scaled(prev.rightwards, prev.exponent - both),
             {}},
            {scaled(own.upwards, unit - both), scaled(prev.upwards, prev.exponent - both), {}},
            both};
        const WithDerivative<double> end = end_of(state, settled, traits.two_directions);
        if (left == 1 || orbit.count == 0 || cycle != nullptr) orbit.before = end;
        return end;
    }
};

}  // namespace juliascope
