// The perturbed method's loop (see loop.h) for a typed formula. Orbits end, and give their
// channels, by the rules of the direct method.
#pragma once

#include "render/orbit/offset_orbit.h"

namespace juliascope {

// advance() for an OffsetLoop, an OffsetTracer or an OffsetReducer. A driver that takes the steps
// itself must also call arrive() after the start, and after each run of at most quiet_steps().
template <typename Loop, typename Steps>
JULIASCOPE_HD bool advance_offsets(const Loop& loop, Steps& steps, typename Loop::Orbit& orbit,
                                   std::int32_t work) {
    JULIASCOPE_KEEP_LOOP
    do {
        if (loop.arrive(steps, orbit)) return true;
        work -= orbit.run(steps, lesser(loop.quiet_steps(orbit), static_cast<std::uint32_t>(work)));
    } while (work > 0);
    return false;
}

struct OffsetLoop : DirectLoop<double> {
    struct Orbit : OffsetOrbit<false> {
        std::uint32_t index;
        std::uint32_t number;  // Of its start.
        bool has_started;
        PixelResult earlier;

        // An earlier state; see is_caught().
        Wide mark;
        Complex<double> mark_prev;
        std::uint32_t mark_row;
        std::uint32_t mark_count;
    };

    OffsetTable table;
    int exponent;  // frame.point() is a pixel's offset from the reference, in units of 2^exponent.

    // The graph that starts the orbit runs in arrive(), so that a GPU has only one copy of it.
    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& /*steps*/, std::uint32_t column, std::uint32_t row) const {
        Orbit orbit{};
        orbit.index = frame.index(column, row);
        return orbit;
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        return advance_offsets(*this, steps, orbit, work);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t quiet_steps(const Orbit& orbit) const {
        constexpr std::uint32_t between_looks = 64;
        const std::uint32_t left = frame.budget - orbit.count;
        return has_shortcuts ? lesser(left, between_looks) : left;
    }

    // Skips if it can. If the pixel is done, it stores its channels and returns true.
    template <typename Steps>
    JULIASCOPE_HD bool arrive(Steps& steps, Orbit& orbit) const {
        const FormulaTraits traits = steps.traits();
        JULIASCOPE_KEEP_LOOP
        while (true) {
            if (!orbit.has_started) begin(steps, orbit);
            if (goes_on(orbit.size, orbit.gap) && orbit.count < frame.budget) {
                if (has_shortcuts && is_caught(orbit, traits)) {
                    orbit.count = caught_count;
                } else {
                    orbit.skip(
                        table, traits, [](const OffsetSkip& /*skip*/) { return true; },
                        [](const OffsetSkip& /*skip*/) {});
                    if (orbit.count < frame.budget) return false;
                }
            }
            if (take_end(orbit, traits)) return true;
        }
    }

private:
    template <typename Steps>
    JULIASCOPE_HD void begin(Steps& steps, Orbit& orbit) const {
        const Complex<double> point =
            frame.point(orbit.index % frame.pitch, orbit.index / frame.pitch);
        orbit.offsets[0] = {widened(point, exponent), {}, {}};
        orbit.row = orbit.number;
        orbit.count = orbit.mark_row = orbit.mark_count = 0;
        orbit.has_started = true;
        if (!orbit.skip_start(table, steps.traits(), caught_count)) orbit.start(steps);
    }

    // As DirectLoop::is_caught(), where the row is part of the orbit's state.
    JULIASCOPE_HD bool is_caught(Orbit& orbit, FormulaTraits traits) const {
        const Offsets& own = orbit.offsets[0];
        if (orbit.count == orbit.mark_count) return false;
        const bool repeats = orbit.row == orbit.mark_row && own.z.exponent == orbit.mark.exponent &&
                             same(own.z.digits, orbit.mark.digits) &&
                             (!traits.needs_prev || same(own.prev.digits, orbit.mark_prev));
        if (passes_a_doubling(orbit.mark_count, orbit.count)) {
            orbit.mark = own.z;
            orbit.mark_prev = own.prev.digits;
            orbit.mark_row = orbit.row;
            orbit.mark_count = orbit.count;
        }
        return repeats || is_trapped(orbit.z);
    }

    // As DirectLoop::finish().
    JULIASCOPE_HD bool take_end(Orbit& orbit, FormulaTraits traits) const {
        const DirectEnd<double> end{
            orbit.count,
            traits.converges && orbit.count < frame.budget && frame.within(orbit.size),
            static_cast<float>(orbit.size),
            static_cast<float>(orbit.size_before),
            static_cast<float>(orbit.gap),
            static_cast<float>(orbit.gap_before),
            orbit.z};
        if (!traits.several_starts) {
            store(end, orbit.index);
            return true;
        }
        gather(orbit.earlier, end, orbit.number);
        orbit.has_started = false;
        if (++orbit.number < start_count) return false;
        store(orbit.earlier, orbit.index);
        return true;
    }
};

}  // namespace juliascope
