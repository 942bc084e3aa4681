// Reducing gives a typed colouring its sums, means, minima and last values along each orbit.
//
// As in tracing (trace.h), an orbit is run again once its count is known. Each point that is needed
// goes through a graph, the *fold*, which updates a few running values. After the last point a
// second graph turns those into the pixel's results. render/shade/reductions.h builds both.
//
// This file has what the reducers share, and the direct method's. deep_reducers.h has the others.
#pragma once

#include "render/orbit/direct_loop.h"

namespace juliascope {

// The places of a fold's inputs. Its outputs replace the first ones.
namespace fold_input {
constexpr int states = 2 * max_reductions;  // The number of running values, which come first.
constexpr int z = states;                   // These three are complex.
constexpr int prev = z + 2;
constexpr int c = prev + 2;
constexpr int n = c + 2;     // The steps so far...
constexpr int left = n + 1;  // ...and those still to come.
constexpr int fraction = left + 1;
constexpr int count = fraction + 1;
constexpr int all = count + 1;
}  // namespace fold_input

// NOLINTBEGIN(*-avoid-c-arrays): a GPU cannot call std::array's code.

// What is known of one pixel while it is reduced.
struct ReduceNotes {
    std::uint32_t index;
    std::uint32_t end;    // The count of its last point. 0 if it is not reduced.
    std::uint32_t start;  // As in a Fate.
    float values[fold_input::all];

    JULIASCOPE_HD void set(int input, Complex<float> value) {
        values[input] = value.re;
        values[input + 1] = value.im;
    }
};

// A GPU's kernel gets these as an argument; see Op::parameter.
template <typename T>
struct GraphParameters {
    T values[most_parameters];
};
// NOLINTEND(*-avoid-c-arrays)

// What a job's colouring wants of each orbit.
struct ReduceRules {
    std::uint32_t steps = 0;  // The fold takes the last point, and at most so many before it.
    bool uses_prev = false;
    bool inside = false;  // Whether orbits that never end are reduced too, up to the limit.

    // An orbit that starts outside the escape circle takes one step all the same. So no reduction
    // is empty, and none sees the first point, in which the pixels z and -z differ.
    template <typename T>
    [[nodiscard]] JULIASCOPE_HD ReduceNotes open(const Frame<T>& frame, std::uint32_t index) const {
        const Pixels& out = frame.out;
        const std::uint32_t count = lesser(out.counts[index], frame.budget);
        const Fate fate = Fate::unpacked(out.fates != nullptr ? out.fates[index] : 0);
        const std::uint32_t end = greater(count - lesser(count, fate.added_steps), 1U);
        ReduceNotes notes{index, count < frame.budget || inside ? end : 0, fate.start, {}};
        notes.values[fold_input::fraction] =
            out.fractions != nullptr ? out.fractions[index] * 0x1p-16F : 0.0F;
        notes.values[fold_input::count] = static_cast<float>(count);
        return notes;
    }

    // The count of the first point that see() needs, in an orbit that ends at the count `end`.
    [[nodiscard]] JULIASCOPE_HD std::uint32_t first_needed(std::uint32_t end) const {
        return end - lesser(end, steps + (uses_prev ? 1 : 0));
    }

    // Takes the point z, which was reached after `count` steps.
    template <typename Graphs>
    JULIASCOPE_HD void see(Graphs& graphs, ReduceNotes& notes, Complex<float> z,
                           std::uint32_t count) const {
        notes.set(fold_input::prev, {notes.values[fold_input::z], notes.values[fold_input::z + 1]});
        notes.set(fold_input::z, z);
        notes.values[fold_input::n] = static_cast<float>(count);
        notes.values[fold_input::left] = static_cast<float>(notes.end - count);
        if (count > 0 && notes.end - count <= steps) graphs.fold(notes.values);
    }

    // Stores results(0), results(1) and so on. A pixel that was not reduced gets NaN. The bits of a
    // NaN differ by device, so each is replaced by the same one.
    template <typename T, typename Results>
    JULIASCOPE_HD static void store(const Frame<T>& frame, std::uint32_t index, bool is_reduced,
                                    Results results) {
        const auto four_from = [&](int first) {
            FourFloats four{};
            JULIASCOPE_UNROLL
            for (int i = 0; i < 4; ++i) {
                const float value = results(first + i);
                four.part[i] = is_reduced && !std::isnan(value) ? value : float_with(0x7fc00000);
            }
            return four;
        };
        frame.put(frame.out.reductions, index, four_from(0));
        if (frame.out.more_reductions != nullptr)
            frame.put(frame.out.more_reductions, index, four_from(4));
    }

    template <typename T, typename Graphs>
    JULIASCOPE_HD static void close(const Frame<T>& frame, Graphs& graphs, ReduceNotes& notes) {
        if (notes.end > 0) graphs.close(notes.values);
        store(frame, notes.index, notes.end > 0, [&](int i) { return notes.values[i]; });
    }
};

// Its `steps` are those of a DirectLoop, with fold() and close() as well.
template <typename T>
struct DirectReducer : DirectLoop<T> {
    using DirectLoop<T>::frame;

    struct Orbit {
        Complex<T> z;
        Complex<T> prev;
        Complex<T> c;
        std::uint32_t count;
        ReduceNotes notes;
    };

    ReduceRules reducing;

    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& steps, std::uint32_t column, std::uint32_t row) const {
        ReduceNotes notes = reducing.open(frame, frame.index(column, row));
        const DirectOrbit<T> first = DirectLoop<T>::start(steps, column, row, notes.start);
        notes.set(fold_input::z, rounded<float>(first.z));
        notes.set(fold_input::c, rounded<float>(first.c));
        return {first.z, first.prev, first.c, 0, notes};
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        DirectOrbit<T> own{};
        own.z = orbit.z;
        own.prev = orbit.prev;
        own.c = orbit.c;
        own.count = orbit.count;
        const std::uint32_t stop =
            lesser(own.count + static_cast<std::uint32_t>(work), orbit.notes.end);
        const std::uint32_t unseen = greater(reducing.first_needed(orbit.notes.end), 1U) - 1;
        JULIASCOPE_UNROLL_TWICE
        for (const std::uint32_t end = lesser(unseen, stop); own.count < end;)
            own.step(steps, this->k);
        JULIASCOPE_KEEP_LOOP
        while (own.count < stop) {
            own.step(steps, this->k);
            reducing.see(steps, orbit.notes, rounded<float>(own.z), own.count);
        }
        orbit.z = own.z;
        orbit.prev = own.prev;
        orbit.count = own.count;
        if (own.count < orbit.notes.end) return false;
        ReduceRules::close(frame, steps, orbit.notes);
        return true;
    }
};

// The steps of a job that has no program.
struct SquareSteps {
    template <typename T>
    JULIASCOPE_HD void start(DirectOrbit<T>& /*orbit*/, Complex<T> /*k*/) const {}
    template <typename T>
    JULIASCOPE_HD void step(DirectOrbit<T>& orbit, Complex<T> /*k*/) const {
        orbit.z = juliascope::step(orbit.z, orbit.c);
    }
};

}  // namespace juliascope
