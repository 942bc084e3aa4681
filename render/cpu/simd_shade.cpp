// The two jobs of typed colouring on the CPU's vectors: reducing a chunk's orbits by the direct
// method (see render/orbit/reduce.h), and working out the shades of samples that are to be painted.
//
// Highway compiles this file once for each instruction set, and picks one at run time.
#include <numeric>

#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/loop/choose_loop.h"
#include "render/shade/shades.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_shade.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_machine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {
namespace {

// Pixels are sorted by their counts, and a strip of them takes its steps together. A lane whose
// orbit has ended goes on with the others, but its running values stay as they were.
template <typename T>
class ReduceChunk {
public:
    ReduceChunk(const DirectReducer<T>& reducer, const Job& job)
        : reducer_(reducer),
          program_(job.program.get()),
          states_(job.reductions->fold().outputs.size()),
          fold_(job.reductions->code.step_tape, {}, {}),
          close_(job.reductions->code.start_tape, {}, {}) {
        if (program_ != nullptr) {
            starter_.emplace(program_->in<T>().start_tape, frame().c, reducer.k);
            stepper_.emplace(program_->in<T>().step_tape, frame().c, reducer.k);
        }
        for (const auto [place, input] : job.reductions->code.step_tape.columns)
            fold_.borrow(place, values_[input].data());
        for (const auto [place, input] : job.reductions->code.start_tape.columns)
            close_.borrow(place, values_[input].data());
    }

    HWY_NOINLINE bool run(const Progress& progress) {
        const std::vector<std::uint32_t> pixels = sorted_pixels();
        for (std::size_t first = 0; first < pixels.size(); first += size) {
            const auto strip =
                std::span(pixels).subspan(first, std::min(size, pixels.size() - first));
            begin(strip);
            if (!follow(progress)) return false;
            close_.run(size);
            for (std::size_t i = 0; i < strip.size(); ++i) {
                ReduceRules::store(frame(), strip[i], true, [&](int result) {
                    return close_.output(static_cast<std::size_t>(result))[i];
                });
            }
        }
        return true;
    }

private:
    static constexpr std::size_t size = Machine<T>::strip;
    template <typename Value>
    using Lanes = std::array<Value, size>;

    template <typename Work>
    static HWY_INLINE void each_lane(Work work) {
        JULIASCOPE_INDEPENDENT
        for (std::size_t i = 0; i < size; ++i) work(i);
    }

    [[nodiscard]] const Frame<T>& frame() const { return reducer_.frame; }
    [[nodiscard]] T* z(std::size_t part) {
        return stepper_ ? (*stepper_)[z_re + part] : z_[part].data();
    }

    // Stores the pixels that are not reduced, and lists the rest. A chunk is whole rows or part of
    // one row, so its pixels lie one after another.
    [[nodiscard]] std::vector<std::uint32_t> sorted_pixels() const {
        const std::span counts(frame().out.counts, std::size_t{frame().width} * frame().height);
        const auto is_reduced = [&](std::uint32_t count) {
            return count < frame().budget || reducer_.reducing.inside;
        };
        std::array<std::uint32_t, order_bins + 1> starts{};
        for (const std::uint32_t count : counts)
            starts[order_bin(count) + 1] += is_reduced(count) ? 1 : 0;
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::uint32_t> pixels(starts.back());
        for (std::uint32_t pixel = 0; pixel < counts.size(); ++pixel) {
            if (is_reduced(counts[pixel])) {
                pixels[starts[order_bin(counts[pixel])]++] = pixel;
            } else {
                ReduceRules::store(frame(), pixel, false, [](int /*result*/) { return 0.0F; });
            }
        }
        return pixels;
    }

    // A short strip is padded with copies of its last pixel.
    HWY_NOINLINE HWY_FLATTEN void begin(std::span<const std::uint32_t> pixels) {
        T* const re = starter_ ? (*starter_)[z_re] : z(0);
        T* const im = starter_ ? (*starter_)[z_im] : z(1);
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t pixel = pixels[std::min(i, pixels.size() - 1)];
            const ReduceNotes notes = reducer_.reducing.open(frame(), pixel);
            const Complex<T> point = frame().point(pixel % frame().width, pixel / frame().width);
            re[i] = point.re;
            im[i] = point.im;
            ends_[i] = notes.end;
            for (const int input : {fold_input::fraction, fold_input::count})
                values_[input][i] = notes.values[input];
            if (starter_) (*starter_)[prev_re][i] = static_cast<T>(notes.start);
        }
        if (starter_) start_formula();
        for (std::size_t state = 0; state < states_; ++state) values_[state].fill(0);
        for (std::size_t part = 0; part < 2; ++part) {
            const T fixed = part == 0 ? frame().c.re : frame().c.im;
            const T* const own = stepper_ ? (*stepper_)[c_re + part] : nullptr;
            each_lane([&, from = z(part)](std::size_t i) {
                values_[fold_input::z + part][i] = static_cast<float>(from[i]);
                values_[fold_input::c + part][i] =
                    static_cast<float>(own != nullptr ? own[i] : fixed);
            });
        }
    }

    HWY_INLINE void start_formula() {
        starter_->run(size);
        for (std::size_t part = 0; part < 2; ++part) {
            std::copy_n(starter_->output(part), size, (*stepper_)[z_re + part]);
            std::copy_n(starter_->output(2 + part), size, (*stepper_)[c_re + part]);
        }
        stepper_->fill(prev_re, reducer_.first_prev);
        stepper_->fill(prev_im, 0);
        stepper_->prepare(size);
    }

    HWY_NOINLINE HWY_FLATTEN bool follow(const Progress& progress) {
        const auto [least, most] = std::ranges::minmax(ends_);
        const std::uint32_t first_needed = reducer_.reducing.first_needed(least);
        for (std::uint32_t count = 1; count <= most; ++count) {
            if (count % 4096 == 0 && progress.cancelled()) return false;
            step();
            if (count >= first_needed) see(count);
        }
        return true;
    }

    HWY_INLINE void step() {
        if (stepper_) return stepper_->step(size);
        each_lane([&, c = frame().c](std::size_t i) {
            const Complex<T> next = juliascope::step(Complex<T>{z_[0][i], z_[1][i]}, c);
            z_[0][i] = next.re;
            z_[1][i] = next.im;
        });
    }

    // ReduceRules::see(). The fold itself passes over a point that is before its window.
    HWY_INLINE void see(std::uint32_t count) {
        const auto keep = [&](std::size_t input, auto value_of) {
            float* const to = values_[input].data();
            each_lane([&](std::size_t i) {
                const auto value = static_cast<float>(value_of(i));
                to[i] = count <= ends_[i] ? value : to[i];
            });
        };
        for (std::size_t part = 0; part < 2; ++part) {
            keep(fold_input::prev + part,
                 [&](std::size_t i) { return values_[fold_input::z + part][i]; });
            keep(fold_input::z + part, [from = z(part)](std::size_t i) { return from[i]; });
        }
        keep(fold_input::n, [&](std::size_t /*i*/) { return count; });
        keep(fold_input::left, [&](std::size_t i) { return ends_[i] - count; });
        fold_.run(size);
        for (std::size_t state = 0; state < states_; ++state)
            keep(state, [from = fold_.output(state)](std::size_t i) { return from[i]; });
    }

    alignas(64) std::array<Lanes<float>, fold_input::all> values_{};
    std::array<Lanes<T>, 2> z_{};  // For z² + c, which has no machines.
    Lanes<std::uint32_t> ends_{};
    const DirectReducer<T>& reducer_;
    const Program* program_;
    std::size_t states_;
    Machine<float> fold_;
    Machine<float> close_;
    std::optional<Machine<T>> starter_;
    std::optional<Machine<T>> stepper_;
};

bool reduce_direct(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return with_precision(job.precision, [&]<typename T>(T) {
        const DirectReducer<T> reducer = make_direct_reducer<T>(job, area, out);
        return std::make_unique<ReduceChunk<T>>(reducer, job)->run(progress);
    });
}

template <typename T>
HWY_FLATTEN void shade_in(const ShadeProgram& program, const ShadeInputs inputs, std::size_t first,
                          std::size_t end, std::span<float> planes) {
    const Tape& tape = program.code.step_tape;
    Machine<T> machine(tape, {}, {});
    std::array<T*, shade_input::all> columns{};
    for (const auto [place, input] : tape.columns) columns.at(input) = machine[place];
    for (; first < end; first += Machine<T>::strip) {
        const std::size_t count = std::min(Machine<T>::strip, end - first);
        inputs.each_input<T>([&](int input, auto value_at) HWY_ATTR {
            T* HWY_RESTRICT to = columns[static_cast<std::size_t>(input)];
            if (to == nullptr) return;
            for (std::size_t i = 0; i < count; ++i) to[i] = value_at(first + i);
        });
        machine.run(count);
        for (std::size_t shade = 0; shade < program.size(); ++shade)
            std::copy_n(machine.output(shade), count,
                        &planes[shade * planes.size() / program.size() + first]);
    }
}

void shade_some(const ShadeProgram& program, const ShadeInputs& inputs, std::size_t first,
                std::size_t end, std::span<float> planes) {
    program.in_double ? shade_in<double>(program, inputs, first, end, planes)
                      : shade_in<float>(program, inputs, first, end, planes);
}

}  // namespace
}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(reduce_direct);
HWY_EXPORT(shade_some);

bool reduce_direct_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(reduce_direct)(job, area, out, progress);
}

void shade_samples(const ShadeProgram& program, const ShadeInputs& inputs, std::size_t first,
                   std::size_t end, std::span<float> planes) {
    HWY_DYNAMIC_DISPATCH(shade_some)(program, inputs, first, end, planes);
}

}  // namespace juliascope
#endif
