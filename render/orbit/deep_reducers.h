// The reducers (see reduce.h) of the two perturbed methods. A skip hides the points on its way, so
// each takes only the skips that end before the first point that is needed.
#pragma once

#include "render/orbit/float_pair.h"
#include "render/orbit/offset_loop.h"
#include "render/orbit/perturbed_loop.h"
#include "render/orbit/reduce.h"

namespace juliascope {

// `frame.trap` must be empty, or it would end inside orbits before the limit.
template <typename T, Family family>
struct PerturbedReducer : PerturbedLoop<T, family> {
    using Loop = PerturbedLoop<T, family>;
    using Loop::frame;

    struct Orbit : Loop::Orbit {
        ReduceNotes notes;
        std::uint32_t next_needed;  // The count of the next point to see.
    };

    ReduceRules reducing;

    template <typename Graphs>
    JULIASCOPE_HD Orbit start(Graphs& graphs, std::uint32_t column, std::uint32_t row) const {
        const ReduceNotes notes = reducing.open(frame, frame.index(column, row));
        Orbit orbit{Loop::start(column, row), notes, reducing.first_needed(notes.end)};
        orbit.notes.set(fold_input::c, rounded<float>(rough(this->template rounded_c<T>(orbit))));
        Observer<Graphs> observer{*this, graphs, orbit};
        if (notes.end > 0 && orbit.count > orbit.next_needed)
            this->go_to_first_point(orbit, frame.point(column, row), observer);
        return orbit;
    }

    template <typename Graphs>
    JULIASCOPE_HD bool advance(Graphs& graphs, Orbit& orbit, std::int32_t work) const {
        if (orbit.notes.end > 0) {
            Observer<Graphs> observer{*this, graphs, orbit};
            if (!this->run(orbit, work, observer)) return false;
            observer.step(orbit, true, orbit.d);  // An orbit that is done holds its last z.
            if (orbit.count == 0) step_from_outside(orbit, observer);
        }
        ReduceRules::close(frame, graphs, orbit.notes);
        return true;
    }

private:
    // See CountObserver for what each function must do.
    template <typename Graphs>
    struct Observer : CountObserver {
        using Counted = typename Loop::Orbit;

        JULIASCOPE_HD Observer(const PerturbedReducer& its_reducer, Graphs& its_graphs,
                               Orbit& its_orbit)
            : reducer(its_reducer), graphs(its_graphs), orbit(its_orbit) {}

        JULIASCOPE_HD void step(const Counted& counted, bool lanes, WideOf<T> z) {
            step(counted, lanes, narrowed(z));
        }

        JULIASCOPE_HD void step(const Counted& /*counted*/, bool /*lanes*/, Complex<T> z) {
            // With no saved state, end_if_repeating() lets a cycle go on.
            if constexpr (Loop::c_varies) orbit.saved_count = UINT32_MAX;
            if (orbit.count < orbit.next_needed || orbit.count > orbit.notes.end) return;
            orbit.next_needed = orbit.count + 1;
            reducer.reducing.see(graphs, orbit.notes, rounded<float>(rough(z)), orbit.count);
        }

        [[nodiscard]] JULIASCOPE_HD std::uint32_t choose_skip(const ReferenceView<T>& reference,
                                                              std::uint32_t at, int d_exponent,
                                                              int dc_exponent) const {
            if (orbit.count >= orbit.next_needed) return no_skip;
            std::uint32_t number = reference.longest_skip(at, d_exponent, dc_exponent);
            while (number != no_skip &&
                   reference.skips[number].length > orbit.next_needed - orbit.count)
                number = reference.shorter_skip(at, number);
            return number;
        }

        [[nodiscard]] JULIASCOPE_HD bool has_seen_enough(const Counted& /*counted*/) const {
            return orbit.count >= orbit.notes.end;
        }

        const PerturbedReducer& reducer;
        Graphs& graphs;
        Orbit& orbit;
    };

    // The one step of an orbit that starts outside the escape circle; see ReduceRules::open().
    template <typename Graphs>
    JULIASCOPE_HD void step_from_outside(Orbit& orbit, Observer<Graphs>& observer) const {
        const Complex<T> z = narrowed(orbit.d);
        Complex<T> power = z;
        JULIASCOPE_KEEP_LOOP
        for (int i = 1; i < this->n(); ++i) power = product(power, z);
        orbit.count = 1;
        observer.step(orbit, true, sum(power, this->template rounded_c<T>(orbit)));
    }
};

// Its `steps` are those of an OffsetLoop, with fold() and close() as well.
struct OffsetReducer : DirectLoop<double> {
    struct Orbit : OffsetOrbit<false> {
        ReduceNotes notes;
        bool has_started;
    };

    OffsetTable table;
    int exponent;  // As in an OffsetLoop.
    ReduceRules reducing{};

    template <typename Steps>
    JULIASCOPE_HD Orbit start(Steps& /*steps*/, std::uint32_t column, std::uint32_t row) const {
        Orbit orbit{};
        orbit.notes = reducing.open(frame, frame.index(column, row));
        orbit.row = orbit.notes.start;
        orbit.offsets[0].z = widened(frame.point(column, row), exponent);
        return orbit;
    }

    template <typename Steps>
    JULIASCOPE_HD bool advance(Steps& steps, Orbit& orbit, std::int32_t work) const {
        return advance_offsets(*this, steps, orbit, work);
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t quiet_steps(const Orbit& orbit) const {
        return greater(unseen_steps(orbit), 1U);
    }

    // As OffsetLoop::arrive(). A skip leaves z as it was, so a step must follow it.
    template <typename Steps>
    JULIASCOPE_HD bool arrive(Steps& steps, Orbit& orbit) const {
        const FormulaTraits traits = steps.traits();
        ReduceNotes& notes = orbit.notes;
        if (notes.end > 0 && !orbit.has_started) {
            if (!orbit.skip_start(table, traits, unseen_steps(orbit))) orbit.start(steps);
            orbit.has_started = true;
            const Complex<double> moved = narrowed(orbit.offsets[0].c);
            notes.set(fold_input::c, rounded<float>(sum(frame.c, moved)));
        }
        if (notes.end > 0 && unseen_steps(orbit) == 0)
            reducing.see(steps, notes, rounded<float>(orbit.z), orbit.count);
        if (orbit.count >= notes.end) {
            ReduceRules::close(frame, steps, notes);
            return true;
        }
        orbit.skip(
            table, traits,
            [&](const OffsetSkip& skip) { return skip.length < unseen_steps(orbit); },
            [](const OffsetSkip& /*skip*/) {});
        return false;
    }

private:
    [[nodiscard]] JULIASCOPE_HD std::uint32_t unseen_steps(const Orbit& orbit) const {
        const std::uint32_t first = reducing.first_needed(orbit.notes.end);
        return first - lesser(first, orbit.count);
    }
};

}  // namespace juliascope
