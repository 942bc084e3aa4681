// Counts a chunk of pixels by the direct method, so that no lane of a vector idles.
//
// After a few opening steps, the orbits that go on are packed into a list. The whole list then
// leaps ahead with no escape tests. Orbits found outside after a leap are set aside, and replay it
// step by step to learn their exact count. The rest are packed together again for the next round.
//
// Highway compiles this file once for each instruction set, and picks one at run time.
#include <functional>
#include <utility>

#include "render/base/per_thread.h"
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/loop/choose_loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_direct.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/simd_columns-inl.h"
#include "render/cpu/simd_direct_steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {
namespace {

// `Group` is SquareGroup or FormulaGroup, from simd_direct_steps-inl.h.
template <typename Group>
class DirectChunk {
public:
    template <typename Loop>
    DirectChunk(const Loop& loop, const Program* program) : group_(loop, program) {}

    bool count(const Progress& progress) {
        if constexpr (requires { group_.start_number; }) {
            if (group_.loop.start_count > 1) return count_each_start(progress);
        }
        if (!run_orbits(progress)) return false;
        store();
        return true;
    }

private:
    bool count_each_start(const Progress& progress) {
        std::vector<PixelResult> results(pitch_ * frame().height);
        for (std::uint32_t& number = group_.start_number; number < group_.loop.start_count;
             ++number) {
            if (!run_orbits(progress)) return false;
            for (std::size_t pixel = 0; pixel < results.size(); ++pixel)
                group_.loop.gather(results[pixel], end_of(scratch_, pixel, frame().budget), number);
        }
        for (std::uint32_t row = 0; row < frame().height; ++row) {
            for (std::uint32_t column = 0; column < frame().width; ++column)
                group_.loop.store(results[row * pitch_ + column], frame().index(column, row));
        }
        return true;
    }

    HWY_NOINLINE bool run_orbits(const Progress& progress) {
        constexpr bool has_marks = requires {
            Group::first_marked_count;
        };
        if constexpr (has_marks) group_.carry_marks(false);
        take_opening_steps();
        for (bool marked = false; live_.size > 0 && count_ < frame().budget;) {
            if (progress.cancelled()) return false;
            if constexpr (has_marks) {
                if (count_ >= Group::first_marked_count && !std::exchange(marked, true)) {
                    group_.carry_marks(true);
                    std::fill_n(live_.row(0).address(mark_number), live_.size, HUGE_VALF);
                }
            }
            const std::uint32_t steps =
                std::min(group_.round_steps(count_), frame().budget - count_);
            const bool leaps = frame().can_batch && count_ >= Group::first_leap_count;
            moves_marks_ = passes_a_doubling(count_, count_ + steps);
            if (leaps) leap(steps);
            replay(leaps ? escaped_ : live_, steps);
            count_ += steps;
        }
        return true;
    }

    using Reals = typename Group::Reals;
    using T = ScalarOf<Reals>;
    using Mask = MaskOf<Reals>;
    static constexpr std::size_t lanes = Reals::lanes;
    static constexpr std::size_t capacity = max_chunk_pixels + Group::leap_size;
    // Each row of pixels is padded to a multiple of this.
    static constexpr std::size_t pitch_unit = Group::steps_all ? Group::tested_size : lanes;

    // A list has a column for each number of the group's orbits, and one for their pixels.
    static constexpr int pixel_column = Group::pixel_column;
    using List = OrbitColumns<T, capacity, pixel_column + 1>;

    struct Scratch {
        List live;
        List escaped;
        // Indexed by pixel. The count of an orbit that never ends stays at `still_going`. Vectors
        // convert only to signed integers, so these are read back as unsigned.
        std::array<std::int32_t, capacity> counts;
        std::array<std::array<typename Group::FactValue, capacity>, Group::fact_count> facts;
    };

    HWY_INLINE static DirectEnd<T> end_of(const Scratch& scratch, std::size_t pixel,
                                          std::uint32_t budget) {
        const auto fact = [&](std::size_t which) {
            return which < Group::fact_count ? scratch.facts[which][pixel] : 0;
        };
        const auto count = static_cast<std::uint32_t>(scratch.counts[pixel]);
        return {count,
                static_cast<bool>((Group::fact_count > last_gap) & (count < budget) &
                                  (fact(last_norm) < 0)),
                static_cast<float>(fact(last_norm)),
                static_cast<float>(fact(norm_before)),
                static_cast<float>(fact(last_gap)),
                static_cast<float>(fact(gap_before)),
                {fact(last_re), fact(last_im)}};
    }

    [[nodiscard]] const Frame<T>& frame() const { return group_.frame; }

    // How many lanes to step, in a group that holds `most` orbits, when `size` are left. For
    // SquareGroup it is a constant, which lets loops unroll.
    static constexpr std::size_t stepped(std::size_t size, std::size_t most) {
        return Group::steps_all ? most : std::min(size, most);
    }

    [[nodiscard]] HWY_INLINE Complex<Reals> z(std::size_t at) {
        return {Reals::load(group_.values(z_re) + at), Reals::load(group_.values(z_im) + at)};
    }

    [[nodiscard]] HWY_INLINE Mask goes_on(std::size_t at) const {
        return Reals::load(&group_.facts[taken][at]) == still_going;
    }

    // Takes every pixel's opening steps. Most pixels of a wide view end here, and join no list.
    HWY_NOINLINE HWY_FLATTEN void take_opening_steps() {
        const Frame<T> frame = group_.frame;
        count_ = std::min(frame.budget, group_.opening_steps());
        live_.size = 0;
        const std::size_t pixels = pitch_ * frame.height;
        std::size_t row = 0;
        std::size_t column = 0;
        for (std::size_t first = 0; first < pixels; first += Group::tested_size) {
            const std::size_t size = stepped(pixels - first, Group::tested_size);
            std::array<Mask, Group::tested_size / lanes> in_frame;
            for (std::size_t at = 0; at < size; at += lanes) {
                const Complex<Reals> point =
                    frame.point_at(Reals::counting_from(column), Reals(static_cast<int>(row)));
                point.re.store(group_.first_points(z_re) + at);
                point.im.store(group_.first_points(z_im) + at);
                in_frame[at / lanes] = Mask::within(column, frame.width);
                column += lanes;
                if ((at + lanes) % pitch_unit == 0 && column == pitch_) column = 0, ++row;
            }
            group_.start(size);
            group_.tested_steps(size, count_);
            for (std::size_t at = 0; at < size; at += lanes) {
                Reals::load(&group_.facts[taken][at]).store_as(&scratch_.counts[first + at]);
                for (std::size_t fact = last_norm; fact < Group::fact_count; ++fact)
                    Reals::load(&group_.facts[fact][at])
                        .store_as(&scratch_.facts[fact][first + at]);
                keep(at, Reals::counting_from(first + at), goes_on(at) && in_frame[at / lanes]);
            }
        }
    }

    // Moves the live orbits on. Those that escape go to `escaped_` as they were before the leap.
    HWY_NOINLINE HWY_FLATTEN void leap(std::uint32_t steps) {
        const std::size_t listed = std::exchange(live_.size, 0);
        escaped_.size = 0;
        for (std::size_t first = 0; first < listed; first += Group::leap_size) {
            const std::size_t size = std::min(Group::leap_size, listed - first);
            fetch<Group::leap_size>(live_, first, size);
            group_.leap(size, steps);
            for (std::size_t at = 0; at < stepped(size, Group::leap_size); at += lanes) {
                const auto before = live_.row(first + at);
                const Reals pixels = before.reals(pixel_column);
                const Mask inside = frame().inside(z(at));
                append(escaped_, !inside && Mask::within(at, size), pixels,
                       [&](int number) JULIASCOPE_SIMD_LAMBDA { return before.reals(number); });
                keep(at, pixels, inside && Mask::within(at, size));
            }
        }
    }

    // Takes a list through tested steps, and records the orbits that end.
    HWY_NOINLINE HWY_FLATTEN void replay(List& list, std::uint32_t steps) {
        const std::size_t listed = std::exchange(list.size, 0);
        for (std::size_t first = 0; first < listed; first += Group::tested_size) {
            const std::size_t size = std::min(Group::tested_size, listed - first);
            fetch<Group::tested_size>(list, first, size);
            group_.tested_steps(size, steps);

            std::array<T, Group::tested_size + lanes> ended_lanes;
            std::array<T, Group::tested_size + lanes> ended_pixels;
            std::size_t ended = 0;
            for (std::size_t at = 0; at < stepped(size, Group::tested_size); at += lanes) {
                const Reals pixels = list.row(first + at).reals(pixel_column);
                const Mask ends = !goes_on(at) && Mask::within(at, size);
                Packer<T>(ends).store(Reals::counting_from(at), &ended_lanes[ended]);
                Packer<T>(ends).store(pixels, &ended_pixels[ended]);
                ended += ends.count();
                keep(at, pixels, goes_on(at) && Mask::within(at, size));
            }
            const std::uint32_t count = count_;
            for (std::size_t i = 0; i < ended; ++i) {
                const auto lane = static_cast<std::int32_t>(ended_lanes[i]);
                const auto pixel = static_cast<std::int32_t>(ended_pixels[i]);
                const auto more = static_cast<std::int32_t>(group_.facts[taken][lane]);
                scratch_.counts[pixel] =
                    static_cast<std::int32_t>(count + static_cast<std::uint32_t>(more));
                for (std::size_t fact = last_norm; fact < Group::fact_count; ++fact)
                    scratch_.facts[fact][pixel] =
                        static_cast<typename Group::FactValue>(group_.facts[fact][lane]);
            }
        }
    }

    // Loads a list's orbits into the group. Lanes past the list's end get harmless rubbish.
    template <std::size_t GroupSize>
    HWY_INLINE void fetch(List& list, std::size_t first, std::size_t size) {
        for (const int number : group_.numbers) {
            T* const to = group_.values(number);
            for (std::size_t at = 0; at < GroupSize; at += lanes)
                list.row(first + at).reals(number).store(to + at);
        }
        group_.resume(size);
    }

    // Appends to `live_` those lanes of the vector at `at` that are `going`, unless a shortcut
    // shows that they never escape.
    HWY_INLINE void keep(std::size_t at, Reals pixels, Mask going) {
        if (!any(going)) return;
        append(live_, group_.not_caught(at, going, moves_marks_), pixels,
               [&](int number)
                   JULIASCOPE_SIMD_LAMBDA { return Reals::load(group_.values(number) + at); });
    }

    template <typename ValuesOf>
    HWY_INLINE void append(List& list, Mask wanted, Reals pixels, ValuesOf values_of) {
        if (!any(wanted)) return;
        const auto end = list.row(list.size);
        list.append(wanted, group_.numbers, values_of);
        Packer<T>(wanted).store(pixels, end.address(pixel_column));
    }

    // Each channel has a loop of its own, which is simple enough for the compiler to vectorise.
    HWY_NOINLINE HWY_FLATTEN void store() const {
        const Frame<T> frame = group_.frame;
        const Scratch& scratch = scratch_;
        group_.each_channel([&, pitch = pitch_](auto* values, auto value_of) HWY_ATTR {
            for (std::uint32_t row = 0; values != nullptr && row < frame.height; ++row) {
                auto* const to = values + frame.index(0, row);
                JULIASCOPE_INDEPENDENT
                for (std::size_t i = 0; i < frame.width; ++i)
                    to[i] = value_of(end_of(scratch, row * pitch + i, frame.budget));
                mirror_row(frame, values, frame.index(0, row), std::identity());
            }
        });
    }

    Group group_;
    std::size_t pitch_ = divide_up<std::size_t>(frame().width, pitch_unit) * pitch_unit;
    Scratch& scratch_ = per_thread<Scratch>();
    List& live_ = scratch_.live;
    List& escaped_ = scratch_.escaped;
    std::uint32_t count_ = 0;  // The steps that every live orbit has taken.
    bool moves_marks_ = true;  // Whether this round moves each orbit's mark to its z.
};

template <typename T>
bool count_with(const SquareLoop<T>& loop, const Program* program, const Progress& progress) {
    return DirectChunk<SquareGroup<T>>(loop, program).count(progress);
}

template <typename T>
bool count_with(const DirectLoop<T>& loop, const Program* program, const Progress& progress) {
    return program->settles ? DirectChunk<FormulaGroup<T, true>>(loop, program).count(progress)
                            : DirectChunk<FormulaGroup<T, false>>(loop, program).count(progress);
}

bool count_direct(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return with_direct_loop<Observer::counter>(job, area, out, [&](const auto& loop) {
        return count_with(loop, job.program.get(), progress);
    });
}

}  // namespace
}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(count_direct);

bool count_direct_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(count_direct)(job, area, out, progress);
}

}  // namespace juliascope
#endif
