// One thread's unfinished perturbed orbits, in a list for each stage and reference orbit.
//
// All lanes of a vector must take the same kind of step. So a sweep takes one whole list a few
// steps on. A lane that needs another kind waits where it is, and is then sent to another list.
#if defined(JULIASCOPE_SIMD_STAGE_LISTS) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_STAGE_LISTS
#undef JULIASCOPE_SIMD_STAGE_LISTS
#else
#define JULIASCOPE_SIMD_STAGE_LISTS
#endif

#include <span>
#include <utility>
#include <vector>

#include "render/cpu/simd_columns-inl.h"
#include "render/orbit/perturbed_orbit.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// The pixels that are under way together: few enough for their columns to stay in the L2 cache.
constexpr std::size_t batch_size = 1024;
constexpr std::size_t most_rows_together = 8;
// A prime, so that the trapping disc is looked for at every point of a cycle in turn.
constexpr int steps_a_sweep = 13;
static_assert(steps_a_sweep < most_steps_past_the_end);

// An orbit is traced while it is counted, before its last points are known. So it keeps its latest
// points in a ring buffer, with room for a texture's window and for the rubbish that a sweep writes
// after the orbit's end.
constexpr std::uint32_t ring_size = 32;

// A list's columns: the members of a PerturbedOrbit, and its derivative.
enum Column : std::uint8_t {
    d_column = 0,
    at_column = d_column + 3,
    count_column = at_column + 1,
    pixel_column = count_column + 1,  // The pixel's number within the batch.
    derivative_column = pixel_column + 1,
    dc_column = derivative_column + 3,
    norm_before_column = dc_column + 3,
    saved_d_column = norm_before_column + 1,
    saved_at_column = saved_d_column + 3,
    saved_count_column = saved_at_column + 1,
    column_count = saved_count_column + 1,
};

// The index into StageLists::lists. The wide and the narrow stage have three lists each, one for
// each value of `Followed`, and every other stage has one.
template <typename Int>
HWY_INLINE Int list_number(Int stage, Int followed) {
    return select(stage <= narrow_stage, stage + stage + stage + followed, stage + 4);
}

// The points that a row of orbits has passed in one sweep.
template <typename T>
struct PassedPoints {
    HWY_INLINE void add(int step, Complex<Simd<T>> z) {
        z.re.store_as(re[step].data());
        z.im.store_as(im[step].data());
    }

    std::array<std::array<float, Simd<T>::lanes>, steps_a_sweep> re;
    std::array<std::array<float, Simd<T>::lanes>, steps_a_sweep> im;
};

template <typename T>
struct StageLists {
    using Reals = Simd<T>;
    using Ints = IntOf<Reals>;
    using Mask = MaskOf<Reals>;
    static constexpr std::size_t lanes = Reals::lanes;
    using List = OrbitColumns<T, batch_size + most_rows_together * lanes, column_count>;
    using Row = typename List::Row;

    std::array<List, 5 + done_stage> lists;
    std::vector<int> columns;  // Those that are in use.

    bool seeks_cycles = false;  // Turned on only for long orbits, since it takes five columns.
    bool keeps_derivatives = false;
    bool keeps_points = false;
    // rings[pixel][count % ring_size]. The lanes that pad a list share the last ring.
    std::array<std::array<Complex<float>, ring_size>, batch_size + 1> rings;

    List& list(int stage, int followed = center_orbit) {
        return lists[list_number(stage, followed)];
    }

    void use_columns(int first, int end) {
        for (int column = first; column < end; ++column) columns.push_back(column);
    }

    // `counts` has each lane's count at the first of the `passed` points.
    HWY_INLINE void add_to_rings(Ints pixels, Ints counts, const PassedPoints<T>& passed,
                                 int steps) {
        if (!keeps_points) return;
        std::array<std::array<ScalarOf<Ints>, lanes>, 2> of_lane;
        pixels.store(of_lane[0].data());
        counts.store(of_lane[1].data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            auto& ring = rings[of_lane[0][lane]];
            const auto count = static_cast<std::uint32_t>(of_lane[1][lane]);
            for (int i = 0; i < steps; ++i)
                ring[(count + i) % ring_size] = {passed.re[i][lane], passed.im[i][lane]};
        }
    }

    // Sweeps the list `number`. To hide a step's latency, `advance` gets `Rows` rows at a time, and
    // the number of orbits in them. Then `destinations` gets each row and its index among those
    // rows, and returns the list_number() for each lane.
    template <std::size_t Rows, typename Advance, typename Destinations>
    HWY_INLINE void sweep(int number, Advance advance, Destinations destinations) {
        static_assert(Rows <= most_rows_together);
        List& from = lists[number];
        pad(from, Rows);
        const std::size_t size = std::exchange(from.size, 0);
        for (std::size_t at = 0; at < size;) {
            advance(from.row(at), std::min(size - at, Rows * lanes));
            for (std::size_t k = 0; k < Rows && at < size; ++k, at += lanes) {
                const Ints numbers = destinations(from.row(at), k);
                const Mask present = Mask::within(at, size);
                if (from.size == at && all(present && numbers == number)) {
                    from.size += lanes;
                } else {
                    send(from.row(at), present, numbers, number);
                }
            }
        }
    }

private:
    // A sweep may step `rows` rows past the list's end. This padding fails their first test, and
    // keeps their indices within the tables that they read or write.
    static HWY_INLINE void pad(List& list, std::size_t rows) {
        for (std::size_t k = 0; k < rows; ++k) {
            const Row spare = list.row(list.size).below(k);
            spare.set(d_column, broadcast<Reals>(Complex<T>{infinite<T>, 0}));
            spare.set(at_column, Ints(0));
            spare.set(pixel_column, Ints(batch_size));
        }
    }

    // The lanes that stay in their `own` list go last, since packing them overwrites the row.
    HWY_INLINE void send(Row row, Mask present, Ints numbers, int own) {
        const auto values_of = [&](int column) JULIASCOPE_SIMD_LAMBDA { return row.reals(column); };
        std::array<ScalarOf<Ints>, lanes> of_lane;
        numbers.store(of_lane.data());
        const Mask stays = numbers == own;
        for (Mask left = present && !stays; any(left);) {
            const auto number = of_lane[hn::FindFirstTrue(typename Mask::Tag{}, left.bits)];
            lists[number].append(left && numbers == number, columns, values_of);
            left = left && !(numbers == number);
        }
        lists[own].append(present && stays, columns, values_of);
    }
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
