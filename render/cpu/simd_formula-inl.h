// How a chunk of pixels is worked through for a typed formula. It is the plan of simd_chunk-inl.h,
// with a strip of the interpreter's registers in place of a group of vectors: after a few opening
// steps the orbits that go on are packed into a list, which is taken further round after round.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_FORMULA) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_FORMULA
#undef JULIASCOPE_SIMD_FORMULA
#else
#define JULIASCOPE_SIMD_FORMULA
#endif

#include <hwy/highway.h>

#include "render/cpu/simd.h"
#include "render/cpu/simd_machine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, bool Settles>
class FormulaChunk {
public:
    FormulaChunk(const FormulaFrame<T>& formula, const Program& program)
        : formula_(formula),
          program_(program),
          cost_(static_cast<std::uint32_t>(program.in<T>().step.cost()) + 1),
          machine_(program.in<T>().step_tape, frame_.c, formula.k) {
        if (program.uses_prev) carried_.insert(carried_.end(), {prev_re, prev_im});
        if (program.c_varies) carried_.insert(carried_.end(), {c_re, c_im});
    }

    bool compute(const Progress& progress) {
        const std::uint32_t least_steps = std::clamp(64 / cost_, 2U, 6U);
        open(std::min(least_steps, frame_.budget));
        while (live_.size > 0 && count_ < frame_.budget) {
            if (progress.cancelled()) return false;
            const std::uint32_t steps = std::min(
                std::max(least_steps, std::min(count_ / 3, 1024 / cost_)), frame_.budget - count_);
            // A leap pays only if few of the orbits then have to replay it.
            const bool leaps = frame_.can_batch && count_ >= 64;
            if (leaps) leap(steps);
            replay(leaps ? escaped_ : live_, steps);
            count_ += steps;
        }
        for (std::uint32_t row = 0; row < frame_.height; ++row) write(row);
        return true;
    }

private:
    using Maths = VectorMaths<T>;
    using Tag = typename Maths::Tag;
    using Vector = typename Maths::Vector;
    using Mask = typename Maths::Mask;
    static constexpr std::size_t lanes = Maths::lanes;
    static constexpr std::size_t strip = Machine<T>::strip;

    // What is kept of an orbit's last step. It stops changing when the orbit ends, though the
    // interpreter runs on. Only the first three matter unless orbits can converge.
    enum Fact : std::uint8_t { taken, norm, norm_before, gap, gap_before, last_re, last_im };
    static constexpr std::size_t fact_count = Settles ? 7 : 3;
    using Column = std::array<T, max_chunk_pixels + 2 * strip>;

    struct List {
        std::array<Column, k_re> registers;
        Column gaps;
        Column pixels;  // Indices into the chunk, held as T so that they pack like the rest.
        std::size_t size;
    };

    struct Scratch {
        List live;
        List escaped;
        std::array<Column, fact_count> results;
        std::array<std::uint32_t, max_chunk_pixels> counts;  // With `taken`, that is the count.
    };

    static HWY_INLINE Vector load(const T* from) { return hn::LoadU(Tag{}, from); }
    static HWY_INLINE void store(Vector values, T* to) { hn::StoreU(values, Tag{}, to); }
    static HWY_INLINE Mask before(std::size_t at, std::size_t end) {
        return hn::FirstN(Tag{}, at < end ? std::min(end - at, lanes) : 0);
    }

    [[nodiscard]] HWY_INLINE Vector z_norm(std::size_t at) const {
        return Maths::norm({load(machine_[z_re] + at), load(machine_[z_im] + at)});
    }

    [[nodiscard]] HWY_INLINE Mask goes_on(Vector radius_squared, std::size_t at) const {
        const Mask inside = hn::Lt(load(&facts_[norm][at]), radius_squared);
        if constexpr (!Settles) return inside;
        return hn::AndNot(hn::Lt(load(&facts_[gap][at]), Maths::all(settled_gap)), inside);
    }

    // Takes the machine's first `size` orbits through tested steps. Their gaps are in place.
    void count_steps(std::size_t size, std::uint32_t steps) {
        const Vector radius_squared = Maths::all(frame_.radius_squared);
        for (std::size_t at = 0; at < size; at += lanes) {
            store(Maths::all(0), &facts_[taken][at]);
            store(Maths::all(0), &facts_[norm_before][at]);
            store(z_norm(at), &facts_[norm][at]);
        }
        for (std::uint32_t i = 0; i < steps; ++i) {
            machine_.step(size);
            const T* const re = machine_[z_re];
            const T* const im = machine_[z_im];
            Mask any = before(0, 0);
            for (std::size_t at = 0; at < size; at += lanes) {
                const Mask going = goes_on(radius_squared, at);
                const auto update = [&](Fact fact, Vector value) HWY_ATTR {
                    store(hn::IfThenElse(going, value, load(&facts_[fact][at])), &facts_[fact][at]);
                };
                update(taken, Maths::all(static_cast<T>(i + 1)));
                update(norm_before, load(&facts_[norm][at]));
                update(norm, Maths::norm({load(re + at), load(im + at)}));
                if constexpr (Settles) {
                    update(gap_before, load(&facts_[gap][at]));
                    update(gap, load(machine_.output(2) + at));
                    update(last_re, load(re + at));
                    update(last_im, load(im + at));
                }
                any = hn::Or(any, going);
            }
            if (hn::AllFalse(Tag{}, any)) break;
        }
    }

    // Adds those of the machine's orbits from `at` that are `wanted` to the live ones.
    HWY_INLINE void keep(std::size_t at, Vector pixels, Mask wanted) {
        if (hn::AllFalse(Tag{}, wanted)) return;
        const Packer<T> packer(wanted);
        const std::size_t end = live_.size;
        for (const Input place : carried_)
            packer.store(load(machine_[place] + at), &live_.registers[place][end]);
        if constexpr (Settles) packer.store(load(&facts_[gap][at]), &live_.gaps[end]);
        packer.store(pixels, &live_.pixels[end]);
        live_.size = end + hn::CountTrue(Tag{}, wanted);
    }

    void open(std::uint32_t steps) {
        const Maths maths(frame_);
        const Vector radius_squared = Maths::all(frame_.radius_squared);
        Machine<T> starter(program_.in<T>().start_tape, frame_.c, formula_.k);
        const bool has_start = program_.c_varies || program_.projects;
        const Machine<T>& first_machine = has_start ? starter : machine_;
        const std::size_t pixels = pitch_ * frame_.height;
        std::fill_n(scratch_.counts.begin(), pixels, 0);
        live_.size = 0;

        std::uint32_t row = 0;
        std::size_t column = 0;
        for (std::size_t first = 0; first < pixels; first += strip) {
            const std::size_t size = std::min(strip, pixels - first);
            std::array<std::size_t, strip / lanes> columns{};
            for (std::size_t at = 0; at < size; at += lanes) {
                const auto point = maths.points(hn::Iota(Tag{}, static_cast<T>(column)), row);
                store(point.re, first_machine[z_re] + at);
                store(point.im, first_machine[z_im] + at);
                columns[at / lanes] = column;
                column = column + lanes < pitch_ ? column + lanes : 0;
                row += column == 0 ? 1 : 0;
            }
            if (has_start) start(starter, size);
            if (program_.uses_prev) machine_.fill(prev_re, 0), machine_.fill(prev_im, 0);
            if constexpr (Settles) facts_[gap].fill(HUGE_VALF);

            count_steps(size, steps);
            for (std::size_t at = 0; at < size; at += lanes) {
                for (std::size_t fact = 0; fact < fact_count; ++fact)
                    store(load(&facts_[fact][at]), &scratch_.results[fact][first + at]);
                keep(at, hn::Iota(Tag{}, static_cast<T>(first + at)),
                     hn::And(goes_on(radius_squared, at),
                             before(columns[at / lanes], frame_.width)));
            }
        }
        count_ = steps;
    }

    void start(Machine<T>& starter, std::size_t size) {
        starter.run(size);
        for (std::size_t output = 0; const Input place : {z_re, z_im, c_re, c_im})
            std::copy_n(starter.output(output++), size, machine_[place]);
        if (program_.c_varies) machine_.prepare(size);
    }

    void fetch(const List& list, std::size_t first, std::size_t size) {
        for (const Input place : carried_) {
            T* const to = machine_[place];
            for (std::size_t at = 0; at < size; at += lanes)
                store(load(&list.registers[place][first + at]), to + at);
        }
        if constexpr (Settles) std::copy_n(&list.gaps[first], strip, facts_[gap].begin());
        if (program_.c_varies) machine_.prepare(size);
    }

    // Steps with no test. The orbits that escape go to `escaped_` as they were before. Lists are
    // packed in place: what is written never overtakes what is yet to be read.
    void leap(std::uint32_t steps) {
        const std::size_t all = std::exchange(live_.size, 0);
        escaped_.size = 0;
        for (std::size_t first = 0; first < all; first += strip) {
            const std::size_t size = std::min(strip, all - first);
            fetch(live_, first, size);
            for (std::uint32_t i = 0; i < steps; ++i) machine_.step(size);

            for (std::size_t at = 0; at < size; at += lanes) {
                const Vector pixels = load(&live_.pixels[first + at]);
                const Mask inside = hn::Lt(z_norm(at), Maths::all(frame_.radius_squared));
                const Mask escaped = hn::AndNot(inside, before(at, size));
                if (!hn::AllFalse(Tag{}, escaped)) {
                    const Packer<T> packer(escaped);
                    for (const Input place : carried_) {
                        packer.store(load(&live_.registers[place][first + at]),
                                     &escaped_.registers[place][escaped_.size]);
                    }
                    packer.store(pixels, &escaped_.pixels[escaped_.size]);
                    escaped_.size += hn::CountTrue(Tag{}, escaped);
                }
                keep(at, pixels, hn::And(inside, before(at, size)));
            }
        }
    }

    // Takes a list through tested steps, and records the orbits that end.
    void replay(List& list, std::uint32_t steps) {
        const Vector radius_squared = Maths::all(frame_.radius_squared);
        const std::size_t all = std::exchange(list.size, 0);
        for (std::size_t first = 0; first < all; first += strip) {
            const std::size_t size = std::min(strip, all - first);
            fetch(list, first, size);
            count_steps(size, steps);

            // The lanes of the orbits that have ended, and their pixels.
            std::array<std::array<T, strip + lanes>, 2> ended;
            std::size_t count = 0;
            for (std::size_t at = 0; at < size; at += lanes) {
                const Vector pixels = load(&list.pixels[first + at]);
                const Mask going = goes_on(radius_squared, at);
                const Mask over = hn::AndNot(going, before(at, size));
                const Packer<T> packer(over);
                packer.store(hn::Iota(Tag{}, static_cast<T>(at)), &ended[0][count]);
                packer.store(pixels, &ended[1][count]);
                count += hn::CountTrue(Tag{}, over);
                keep(at, pixels, hn::And(going, before(at, size)));
            }
            for (std::size_t i = 0; i < count; ++i) {
                const auto lane = static_cast<std::int32_t>(ended[0][i]);
                const auto pixel = static_cast<std::int32_t>(ended[1][i]);
                scratch_.counts[pixel] = count_;
                for (std::size_t fact = 0; fact < fact_count; ++fact)
                    scratch_.results[fact][pixel] = facts_[fact][lane];
            }
        }
    }

    // FormulaFrame::store for a whole row, in loops that the compiler can vectorise. An orbit that
    // never ended still has the facts of the opening.
    void write(std::uint32_t row) {
        const Frame<T> frame = frame_;
        const bool by_degree = formula_.by_degree;
        const std::uint32_t first = frame.index(0, row);
        const std::uint32_t* bases = &scratch_.counts[row * pitch_];
        std::array<const T*, 7> of{};
        for (std::size_t fact = 0; fact < fact_count; ++fact)
            of[fact] = &scratch_.results[fact][row * pitch_];

        std::uint32_t* HWY_RESTRICT counts = frame.out.counts + first;
        for (std::size_t i = 0; i < frame.width; ++i) {
            const std::uint32_t count = bases[i] + static_cast<std::int32_t>(of[taken][i]);
            bool going = of[norm][i] < frame.radius_squared;
            if constexpr (Settles) going &= !(of[gap][i] < T{settled_gap});
            counts[i] = !going && count < frame.budget ? count : frame.max_iter;
        }
        mirror_row(frame, frame.out.counts, first);

        if (frame.out.fractions != nullptr) {
            std::uint16_t* HWY_RESTRICT fractions = frame.out.fractions + first;
            for (std::size_t i = 0; i < frame.width; ++i) {
                std::uint16_t fraction = crossing_fraction(
                    static_cast<float>(of[norm][i]), static_cast<float>(of[norm_before][i]),
                    frame.fraction_scale, by_degree || counts[i] == 0);
                if constexpr (Settles) {
                    const std::uint16_t settling =
                        settling_fraction(static_cast<float>(of[gap][i]),
                                          static_cast<float>(of[gap_before][i]), settled_gap);
                    fraction = of[norm][i] < frame.radius_squared ? settling : fraction;
                }
                fractions[i] = counts[i] < frame.budget ? fraction : 0;
            }
            mirror_row(frame, frame.out.fractions, first);
        }

        for (std::size_t i = 0; frame.out.basins != nullptr && i < frame.width; ++i) {
            const bool settled =
                Settles && counts[i] < frame.budget && of[norm][i] < frame.radius_squared;
            frame.put(frame.out.basins, first + static_cast<std::uint32_t>(i),
                      settled ? formula_.attractors.basin_of({static_cast<float>(of[last_re][i]),
                                                              static_cast<float>(of[last_im][i])})
                              : std::uint16_t{0});
        }
    }

    const FormulaFrame<T>& formula_;
    const Frame<T>& frame_ = formula_.frame;
    const Program& program_;
    std::uint32_t cost_;
    std::size_t pitch_ = divide_up<std::size_t>(frame_.width, lanes) * lanes;
    Machine<T> machine_;
    std::vector<Input> carried_{z_re, z_im};  // The registers that differ from orbit to orbit.
    alignas(64) std::array<std::array<T, strip>, 7> facts_{};
    Scratch& scratch_ = per_thread<Scratch>();
    List& live_ = scratch_.live;
    List& escaped_ = scratch_.escaped;
    std::uint32_t count_ = 0;  // The steps that every live orbit has taken.
};

template <typename T>
bool compute_formula(const FormulaFrame<T>& frame, const Program& program,
                     const Progress& progress) {
    return program.settles ? FormulaChunk<T, true>(frame, program).compute(progress)
                           : FormulaChunk<T, false>(frame, program).compute(progress);
}

inline bool compute_float_formula(const FormulaFrame<float>& frame, const Program& program,
                                  const Progress& progress) {
    return compute_formula(frame, program, progress);
}

inline bool compute_double_formula(const FormulaFrame<double>& frame, const Program& program,
                                   const Progress& progress) {
    return compute_formula(frame, program, progress);
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
