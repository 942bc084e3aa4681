// The direct method's loop (see loop.h): z itself is iterated, in float or double. It serves every
// formula, plane and projection but the Julia sets of z² + c, which have a fast path.
//
// The formula's arithmetic comes from `steps`, which is compiled on a GPU and interpreted on the
// CPU. steps.start() sets z and c from a point of the view, steps.step() sets z and the gap, and
// steps.size() gives |z|², or whatever else the formula escapes by.
#pragma once

#include "render/core/frame.h"
#include "render/orbit/fate.h"
#include "render/orbit/lanes.h"

namespace juliascope {

// An orbit has converged once its gap is below this. A formula scales its gap to suit.
constexpr float settled_gap = 1e-6F;

constexpr std::uint32_t most_parameters = 48;  // See Op::parameter.
constexpr std::uint32_t most_starts = 64;
constexpr std::uint32_t most_traps = 4;

// What is known of a formula; `steps` has it as traits(). On a GPU these are constants, so the
// compiler leaves out all that the formula does not need.
struct FormulaTraits {
    bool converges;   // Its orbits can end by converging.
    bool needs_prev;  // The previous z is kept: to test convergence, or for the formula.
    bool c_varies;
    bool two_directions;  // It has no complex derivative, as with abs or conj.
    bool several_starts;  // A pixel has an orbit for each of several critical points.
};

// The count of an orbit that is sure never to end. It is far above any iteration limit.
constexpr std::uint32_t caught_count = 0xff000000;

// A leap is this many steps with no escape test. One that ends outside is replayed step by step.
constexpr std::uint32_t leap_steps = 16;

template <typename T>
struct DirectOrbit {
    Complex<T> z;
    Complex<T> prev;
    Complex<T> c;
    // The squared distance from an attractor, or the squared length of a step. It stays infinite
    // if orbits do not end by converging.
    T gap;
    T gap_before;     // The gap a step earlier.
    T size_before;    // The size of prev, for a formula that does not keep prev itself.
    Complex<T> mark;  // An earlier z and its prev; see DirectLoop::is_caught().
    Complex<T> mark_prev;
    T weight;  // A GPU keeps the part of the size that depends only on c.
    std::uint32_t count;
    std::uint32_t index;  // Of its pixel.

    std::uint32_t start;  // With several starts: the number of this orbit's...
    PixelResult earlier;  // ...and what the pixel's earlier orbits came to.

    template <typename Steps>
    JULIASCOPE_HD void step(Steps& steps, Complex<T> k) {
        const Complex<T> before = z;
        gap_before = gap;
        steps.step(*this, k);
        prev = before;
        ++count;
    }
};

// All that an orbit's channels depend on, once it has ended.
template <typename T>
struct DirectEnd {
    std::uint32_t count;
    bool converged;
    float size;  // What the escape test compares: usually |z|². `size_before` is a step earlier.
    float size_before;
    float gap;
    float gap_before;
    Complex<T> z;
};

// Whether the count's highest bit moves up on the way from `before` to `after`.
JULIASCOPE_HD bool passes_a_doubling(std::uint32_t before, std::uint32_t after) {
    return (before ^ after) > before;
}

// NOLINTBEGIN(*-avoid-c-arrays): a GPU cannot call std::array's code.
template <typename T>
struct DirectLoop {
    using Orbit = DirectOrbit<T>;

    Frame<T> frame;
    Complex<T> k;
    T parameters[most_parameters];
    bool has_degree;      // Whether a step takes a large |z| to about |z|ⁿ, as a polynomial does.
    bool may_leap;        // Whether a GPU may take leaps; see leap_steps.
    bool overflow_lasts;  // Whether an orbit that overflows counts as one that never converges.
    T first_prev;         // 0, or a point so far away that the first step is never a short one.

    // The job's own iteration limit. A GPU's first launch may have a smaller budget than the job.
    // It then sets frame.max_iter to max_iter + 1, which marks the pixels that need more steps.
    std::uint32_t max_iter;
    bool is_preview;  // Whether the job's own budget is below its limit.

    bool has_shortcuts;
    // Steps between two looks for a shortcut, and between two refills of a GPU's idle lanes.
    std::uint32_t round_steps;
    std::uint32_t trap_count;
    TrappingDisc<T> traps[most_traps];

    Attractors<T> attractors;
    std::uint32_t start_count;
    std::uint8_t families[most_starts];

    // Whether an orbit has neither escaped nor converged. R is a scalar or a vector.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> goes_on(R size, R gap) const {
        return size < frame.radius_squared && !(gap < T{settled_gap});
    }

    template <typename Steps>
    [[nodiscard]] JULIASCOPE_HD bool goes_on(Steps& steps, const Orbit& orbit) const {
        const T size = steps.size(orbit.z, orbit, k);
        return steps.traits().converges ? goes_on(size, orbit.gap) : frame.within(size);
    }

    template <typename R>
    [[nodiscard]] JULIASCOPE_HD MaskOf<R> is_trapped(Complex<R> z) const {
        MaskOf<R> trapped = false;
        JULIASCOPE_UNROLL
        for (std::uint32_t i = 0; i < most_traps; ++i) {
            if (i < trap_count) trapped = trapped || traps[i].holds(z);
        }
        return trapped;
    }

    template <typename R>
    JULIASCOPE_HD static MaskOf<R> same(Complex<R> a, Complex<R> b) {
        return a.re == b.re && a.im == b.im;
    }

    // Whether an orbit that goes on is sure to go on for ever. That is so in a trapping disc, and
    // also if it has come back to an earlier point in every bit, as it soon does on an attracting
    // cycle. The mark moves up at each doubling of the count, which is Brent's way to find a cycle.
    JULIASCOPE_HD bool is_caught(Orbit& orbit, std::uint32_t count_before, bool needs_prev) const {
        const bool repeats =
            same(orbit.z, orbit.mark) && (!needs_prev || same(orbit.prev, orbit.mark_prev));
        if (passes_a_doubling(count_before, orbit.count)) {
            orbit.mark = orbit.z;
            if (needs_prev) orbit.mark_prev = orbit.prev;
        }
        return repeats || is_trapped(orbit.z);
    }

    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& steps, std::uint32_t column, std::uint32_t row,
                              std::uint32_t number = 0) const {
        const auto far = static_cast<T>(HUGE_VALF);
        Orbit orbit{frame.point(column, row),
                    {static_cast<T>(number), 0},
                    frame.c,
                    far,
                    far,
                    0,
                    {far, far},
                    {},
                    0,
                    0,
                    frame.index(column, row),
                    number,
                    {}};
        steps.start(orbit, k);
        orbit.prev.re = first_prev;
        return orbit;
    }

    // Steps the orbit until it ends or its count is `stop`, and returns whether it needs more.
    template <typename Steps>
    JULIASCOPE_HD bool run(Steps& steps, Orbit& orbit, std::uint32_t stop, bool leaps) const {
        if constexpr (Steps::can_leap) {
            JULIASCOPE_KEEP_LOOP
            while (leaps && orbit.count + leap_steps <= stop) {
                const Complex<T> ahead = steps.leap(orbit.z, orbit.c, k);
                if (!frame.inside(ahead)) break;
                orbit.z = ahead;
                orbit.count += leap_steps;
            }
        }
        JULIASCOPE_KEEP_LOOP
        while (true) {
            const T size = steps.size(orbit.z, orbit, k);
            if (!(steps.traits().converges ? goes_on(size, orbit.gap) : frame.within(size)))
                return false;
            if (orbit.count >= stop) return orbit.count < frame.budget;
            orbit.size_before = size;
            orbit.step(steps, k);
        }
    }

    // Takes up to `length` steps, and looks for a shortcut. Returns whether the orbit needs more.
    template <typename Steps>
    JULIASCOPE_HD bool run_round(Steps& steps, Orbit& orbit, std::uint32_t length,
                                 bool leaps) const {
        const std::uint32_t before = orbit.count;
        if (!run(steps, orbit, lesser(before + length, frame.budget), leaps)) return false;
        if (!has_shortcuts || !is_caught(orbit, before, steps.traits().needs_prev)) return true;
        orbit.count = caught_count;
        return false;
    }

    // For an orbit that needs no more steps. Stores the pixel's channels and returns true, or else
    // replaces the orbit by the pixel's next one.
    template <typename Steps>
    JULIASCOPE_HD bool finish(Steps& steps, Orbit& orbit) const {
        const DirectEnd<T> end = end_of(steps, orbit);
        if (!steps.traits().several_starts) {
            store(end, orbit.index);
            return true;
        }
        PixelResult result = orbit.earlier;
        gather(result, end, orbit.start);
        if (orbit.start + 1 == start_count) {
            store(result, orbit.index);
            return true;
        }
        orbit = start(steps, orbit.index % frame.pitch, orbit.index / frame.pitch, orbit.start + 1);
        orbit.earlier = result;
        return false;
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        const std::uint32_t length = has_shortcuts ? round_steps : static_cast<std::uint32_t>(work);
        JULIASCOPE_KEEP_LOOP
        do {
            bool more = true;
            JULIASCOPE_KEEP_LOOP
            while (more && work > 0) {
                const std::uint32_t before = orbit.count;
                more = run_round(steps, orbit, length, may_leap);
                work -= static_cast<std::int32_t>(lesser(orbit.count - before, length));
            }
            if (more) return false;
        } while (!finish(steps, orbit));
        return true;
    }

    // Calls `put` with each channel's array, and a function that gives its value from a DirectEnd.
    template <typename Put>
    JULIASCOPE_HD void each_channel(Put put) const {
        put(frame.out.counts, [&](const DirectEnd<T>& end) { return count_of(end); });
        put(frame.out.fractions, [&](const DirectEnd<T>& end) { return fraction_of(end); });
        put(frame.out.basins, [&](const DirectEnd<T>& end) { return basin_of(end); });
        put(frame.out.fates, [&](const DirectEnd<T>& end) { return fate_of(end, 0); });
    }

    JULIASCOPE_HD void store(const DirectEnd<T>& end, std::uint32_t index) const {
        each_channel([&](auto* values, auto value_of) {
            if (values != nullptr) frame.put(values, index, value_of(end));
        });
    }

    // For a pixel with several starts, gather() takes each orbit, and store() then the result.
    JULIASCOPE_HD void gather(PixelResult& result, const DirectEnd<T>& end,
                              std::uint32_t number) const {
        result.unfinished |= is_unfinished(end);
        if (lasts(end)) return result.add_staying(families[number]);
        result.add_ended({count_of(end), fraction_of(end), basin_of(end), fate_of(end, number)});
    }

    JULIASCOPE_HD void store(const PixelResult& gathered, std::uint32_t index) const {
        const PixelResult result = (gathered.unfinished & (frame.max_iter > max_iter))
                                       ? PixelResult{frame.max_iter}
                                       : gathered.finished(is_preview, max_iter);
        const Pixels& out = frame.out;
        out.counts[index] = result.count;
        if (out.fractions != nullptr) out.fractions[index] = result.fraction;
        if (out.basins != nullptr) out.basins[index] = result.basin;
        if (out.fates != nullptr) out.fates[index] = result.fate;
    }

    template <typename Steps>
    JULIASCOPE_HD DirectEnd<T> end_of(Steps& steps, const Orbit& orbit) const {
        const FormulaTraits traits = steps.traits();
        const T size = steps.size(orbit.z, orbit, k);
        const T before = traits.needs_prev ? steps.size(orbit.prev, orbit, k) : orbit.size_before;
        return {orbit.count,
                traits.converges && orbit.count < frame.budget && frame.within(size),
                static_cast<float>(size),
                static_cast<float>(before),
                static_cast<float>(orbit.gap),
                static_cast<float>(orbit.gap_before),
                orbit.z};
    }

    // An orbit can enter a cycle's disc only once in each lap, so counts jump by a whole period. To
    // smooth that, this gives the steps to add to the count: from 0 deep in the disc, to the period
    // at its rim. It gives -1 if the orbit has not converged on a cycle.
    [[nodiscard]] JULIASCOPE_HD float steps_into_lap(const DirectEnd<T>& end) const {
        if (!end.converged) return -1;
        const std::uint32_t index = attractors.nearest(end.z, attractors.cycles);
        if (index == attractors.cycles) return -1;
        const Attractor<T>& cycle = attractors.list[index];
        const auto period = static_cast<float>(cycle.period);
        const float halvings = portable_log2(settled_gap) - portable_log2(greater(end.gap, 1e-36F));
        return lesser(greater(std::fma(-halvings, cycle.per_halving, period), 0.0F),
                      period - 0.001F);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t added_steps(const DirectEnd<T>& end) const {
        return static_cast<std::uint32_t>(
            static_cast<std::int32_t>(greater(steps_into_lap(end), 0.0F)));
    }

    [[nodiscard]] JULIASCOPE_HD bool lasts(const DirectEnd<T>& end) const {
        return (end.count + added_steps(end) >= frame.budget) | (overflow_lasts & !end.converged);
    }

    [[nodiscard]] JULIASCOPE_HD bool is_unfinished(const DirectEnd<T>& end) const {
        return (end.count + added_steps(end) >= frame.budget) & (end.count != caught_count);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t count_of(const DirectEnd<T>& end) const {
        return is_unfinished(end) ? frame.max_iter
               : lasts(end)       ? max_iter
                                  : end.count + added_steps(end);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint16_t fraction_of(const DirectEnd<T>& end) const {
        const float into_lap = steps_into_lap(end);
        const std::uint16_t fraction =
            into_lap >= 0   ? in_65536ths(into_lap - static_cast<float>(added_steps(end)))
            : end.converged ? settling_fraction(end.gap, end.gap_before, settled_gap)
                            : crossing_fraction(end.size, end.size_before, frame.fraction_scale,
                                                has_degree | (end.count == 0));
        return lasts(end) ? std::uint16_t{0} : fraction;
    }

    [[nodiscard]] JULIASCOPE_HD std::uint16_t basin_of(const DirectEnd<T>& end) const {
        return end.converged && !lasts(end) ? attractors.place_of(end.z, end.count)
                                            : std::uint16_t{0};
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t fate_of(const DirectEnd<T>& end,
                                                      std::uint32_t number) const {
        if (lasts(end)) return 0;
        if (!end.converged) return Fate{Fate::none, number}.packed();
        const std::uint32_t index = attractors.nearest(end.z, attractors.count);
        return Fate{index < attractors.count ? Fate::first_listed + index : Fate::unlisted, number,
                    added_steps(end)}
            .packed();
    }
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace juliascope
