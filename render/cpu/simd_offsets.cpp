// Counts and traces a chunk of a typed formula's deep picture.
//
// Each lane of a strip has an orbit, and all take their steps in double together, each from its own
// row of the reference table. If a lane's step gives a signal, scalar code handles that lane: its
// orbit skips, takes a wide step or ends. A lane whose orbit has ended takes the next pixel.
//
// Highway compiles this file once for each instruction set, and picks one at run time.
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/loop/choose_loop.h"
#include "render/offsets/interpreted_offsets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_offsets.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_machine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {
namespace {

// `Loop` is OffsetLoop, OffsetTracer or OffsetReducer. `Steps` is the scalar code for one lane.
template <typename Loop, typename Steps = InterpretedOffsets>
class OffsetChunk {
public:
    OffsetChunk(const Loop& loop, const OffsetProgram& program, Observer observer, Steps steps)
        : loop_(loop),
          traits_(program.traits),
          tape_(program.code(observer).step_tape),
          steps_(std::move(steps)),
          machine_(tape_, {}, {}) {
        for (const auto [place, index] : tape_.headings)
            machine_.fill(place, loop.table.headings[index]);
        for (int input = 0; input < Orbit::inputs; ++input) {
            if (Orbit::is_carried(input, traits_))
                carried_.push_back(static_cast<std::size_t>(input));
        }
    }

    HWY_NOINLINE bool run(const Progress& progress) {
        while (busy_ < strip && fill(busy_, false)) ++busy_;
        while (busy_ > 0) {
            if (progress.cancelled()) return false;
            step();
            for (std::size_t at = (busy_ - 1) / lanes * lanes; at < strip; at -= lanes) {
                const Reals signals = Reals::load(machine_.output(offset_output::signal) + at);
                if (any(signals > 0.0 || Reals::load(&stops_[at]) <= clock_))
                    handle_stopped_lanes(at);
            }
        }
        return true;
    }

private:
    using Orbit = typename Loop::Orbit;
    using Reals = Simd<double>;
    static constexpr std::size_t lanes = Reals::lanes;
    static constexpr std::size_t strip = Machine<double>::strip;

    // Takes one step in every lane. The registers are then swapped, so each carried input holds its
    // new value, and its output register holds the old value.
    HWY_INLINE void step() {
        const double* rows = machine_[offset_input::row];
        std::array<const double*, strip> starts;
        for (std::size_t lane = 0; lane < busy_; ++lane) {
            starts[lane] =
                loop_.table.rows + static_cast<std::size_t>(static_cast<std::int32_t>(rows[lane])) *
                                       loop_.table.columns;
        }
        for (const auto [place, index] : tape_.columns) {
            double* HWY_RESTRICT to = machine_[place];
            for (std::size_t lane = 0; lane < busy_; ++lane) to[lane] = starts[lane][index];
        }
        machine_.swap(size_before_, Tape::first_output + offset_output::size);
        machine_.swap(gap_before_, Tape::first_output + offset_output::gap);
        machine_.prepare(busy_);
        machine_.run(busy_);
        for (const std::size_t input : carried_)
            machine_.swap(input, Tape::first_output + offset_output::next + input);
        ++clock_;
    }

    // Handles the lanes of the vector at `at` that gave a signal or have run out of steps. A gap is
    // filled from the last busy lane, so lanes are handled from the last one down.
    HWY_NOINLINE HWY_FLATTEN void handle_stopped_lanes(std::size_t at) {
        for (std::size_t lane = std::min(at + lanes, busy_); lane-- > at;) {
            const double signal = machine_.output(offset_output::signal)[lane];
            if (signal == 0 && stops_[lane] > clock_) continue;
            end_run(lane, signal == signal_too_wide);
            if (signal == signal_too_wide) orbits_[lane].wide_step(steps_);
            if (fill(lane, true)) continue;
            if (--busy_ > lane) {
                end_run(busy_, false);
                orbits_[lane] = orbits_[busy_];
                begin_run(lane);
            }
        }
    }

    // Goes on with the lane's orbit, or else with a new pixel's. Returns false if none is left.
    HWY_NOINLINE HWY_FLATTEN bool fill(std::size_t lane, bool has_orbit) {
        const Frame<double>& frame = loop_.frame;
        for (; !has_orbit || loop_.arrive(steps_, orbits_[lane]); has_orbit = true) {
            if (row_ == frame.height) return false;
            orbits_[lane] = loop_.start(steps_, column_, row_);
            if (++column_ == frame.width) column_ = 0, ++row_;
        }
        begin_run(lane);
        return true;
    }

    HWY_INLINE void begin_run(std::size_t lane) {
        std::array<double, Orbit::inputs> inputs;
        orbits_[lane].load(inputs.data(), traits_);
        for (std::size_t i = 0; i < inputs.size(); ++i) machine_[i][lane] = inputs[i];
        starts_[lane] = clock_;
        stops_[lane] = clock_ + loop_.quiet_steps(orbits_[lane]);
    }

    // Moves the lane's state into its orbit. A step that was too wide is left out.
    HWY_INLINE void end_run(std::size_t lane, bool is_too_wide) {
        Orbit& orbit = orbits_[lane];
        const auto steps = static_cast<std::uint32_t>(clock_ - starts_[lane]);
        if (steps == 0) return;
        const auto output = [&](std::size_t which) { return machine_.output(which)[lane]; };
        if (steps > 1) {
            orbit.size = machine_[size_before_][lane];
            if (traits_.converges) orbit.gap = machine_[gap_before_][lane];
        }
        if (!is_too_wide) {
            orbit.take_results(output(0), output(1), output(offset_output::size),
                               traits_.converges ? output(offset_output::gap) : HUGE_VAL);
        }
        std::array<double, Orbit::inputs> inputs{};
        for (const std::size_t input : carried_)
            inputs[input] =
                is_too_wide ? output(offset_output::next + input) : machine_[input][lane];
        orbit.end_run(inputs.data(), is_too_wide ? steps - 1 : steps, traits_);
    }

    const Loop& loop_;
    const FormulaTraits traits_;
    const Tape& tape_;
    Steps steps_;
    Machine<double> machine_;
    const std::size_t size_before_ = machine_.add_register();
    const std::size_t gap_before_ = machine_.add_register();
    std::vector<std::size_t> carried_;

    std::uint32_t column_ = 0;  // Of the next pixel.
    std::uint32_t row_ = 0;
    std::size_t busy_ = 0;  // The first so many lanes have an orbit.
    std::array<Orbit, strip> orbits_;
    // The strip's steps so far. Each lane's run starts and stops at such a time.
    double clock_ = 0;
    std::array<double, strip> starts_{};
    std::array<double, strip> stops_{};
};

template <Observer observer>
bool run_offsets(const Job& job, Rect area, Pixels out, const Progress& progress) {
    const auto loop = make_offset_loop<observer>(job, area, out);
    const OffsetProgram& program = *job.deep->typed->program;
    return std::make_unique<OffsetChunk<std::decay_t<decltype(loop)>>>(
               loop, program, observer, InterpretedOffsets(program, observer, loop.table))
        ->run(progress);
}

bool reduce_offsets(const Job& job, Rect area, Pixels out, const Progress& progress) {
    using Steps = WithReductions<InterpretedOffsets>;
    const OffsetReducer loop = make_offset_reducer(job, area, out);
    const OffsetProgram& program = *job.deep->typed->program;
    return std::make_unique<OffsetChunk<OffsetReducer, Steps>>(
               loop, program, Observer::counter,
               Steps{InterpretedOffsets(program, Observer::counter, loop.table),
                     InterpretedReductions(*job.reductions)})
        ->run(progress);
}

bool compute_offsets(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return run_offsets<Observer::counter>(job, area, out, progress) &&
           (!out.traced() || run_offsets<Observer::tracer>(job, area, out, progress)) &&
           (!job.reduces(out) || reduce_offsets(job, area, out, progress));
}

}  // namespace
}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(compute_offsets);

bool compute_offset_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_offsets)(job, area, out, progress);
}

}  // namespace juliascope
#endif
