// The deep orbits that are under way, in a list for each stage and reference orbit.
//
// All lanes of a vector must take the same kind of step. So a sweep takes one whole list a few
// steps on. A lane that needs another kind waits where it is, and is then sent to another list.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_DEEP_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_DEEP_BATCH
#undef JULIASCOPE_SIMD_DEEP_BATCH
#else
#define JULIASCOPE_SIMD_DEEP_BATCH
#endif

#include <utility>
#include <vector>

#include "render/base/size.h"
#include "render/cpu/simd_orbit_list-inl.h"
#include "render/orbit/parameter_tracer.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// Which reference orbit a list follows. One that lingers follows that of 0; see DeepOrbit.
enum Course : std::uint8_t { on_center, on_zero, lingering, course_count };

// Prime, so that a trap is looked for all around a cycle.
constexpr int steps_a_sweep = 13;

// An orbit is traced as it is counted. Nobody knows which points will be its last, so it keeps a
// ring of the latest. That has room for a texture's points, and for a sweep's rubbish after them.
constexpr std::uint32_t kept_points = 32;

// The points that a row has passed in one sweep.
template <typename T>
class PassedPoints {
public:
    HWY_INLINE void add(int step, typename WideMaths<T>::Points z) {
        const hn::Rebind<float, typename WideMaths<T>::Tag> floats;
        if constexpr (BitLayout<T>::is_float) {
            hn::StoreU(z.re, floats, re_[step].data());
            hn::StoreU(z.im, floats, im_[step].data());
        } else {
            hn::StoreU(hn::DemoteTo(floats, z.re), floats, re_[step].data());
            hn::StoreU(hn::DemoteTo(floats, z.im), floats, im_[step].data());
        }
    }

    [[nodiscard]] Complex<float> at(int step, std::size_t lane) const {
        return {re_[step][lane], im_[step][lane]};
    }

private:
    std::array<std::array<float, WideMaths<T>::lanes>, steps_a_sweep> re_;
    std::array<std::array<float, WideMaths<T>::lanes>, steps_a_sweep> im_;
};

template <typename T>
struct DeepBatch {
    using M = WideMaths<T>;
    using List = OrbitList<T>;
    using Row = typename List::Row;
    using Mask = typename M::Mask;

    std::array<List, course_count> wide;
    std::array<List, course_count> narrow;
    List calm;
    List plain;
    List done;                 // Here the offset's columns hold the last z.
    std::vector<int> columns;  // That are in use.

    bool seeks_cycles = false;  // Only once orbits have lasted long, since it takes five columns.
    bool keeps_slopes = false;
    bool keeps_points = false;
    // By pixel, and then by count. The lanes that pad a list have a pixel of their own.
    std::array<std::array<Complex<float>, kept_points>, deep_batch_size + 1> latest;

    // The row's counts must still be those of its first point.
    HWY_INLINE void keep(Row row, const PassedPoints<T>& passed, int steps) {
        for (std::size_t lane = 0; keeps_points && lane < M::lanes; ++lane) {
            auto& ring = latest[row.int_of(pixel_column, lane)];
            const auto count = static_cast<std::uint32_t>(row.int_of(count_column, lane));
            for (int i = 0; i < steps; ++i) ring[(count + i) % kept_points] = passed.at(i, lane);
        }
    }

    // A `Run` is a row in registers. This calls `step` with each run, its number and the step's,
    // until the sweep is over or none is `going`. `step` returns the z that it stepped on from.
    template <typename Run, std::size_t Rows, bool with_points, typename Step>
    HWY_INLINE std::array<Run, Rows> run_rows(Row first, Step step) {
        std::array<Run, Rows> runs;
        std::array<PassedPoints<T>, Rows> passed;
        for (std::size_t k = 0; k < Rows; ++k) runs[k].load(first.below(k));
        int steps = 0;
        for (bool any = true; any && steps < steps_a_sweep; ++steps) {
            Mask going = M::whether(false);
            JULIASCOPE_UNROLL
            for (std::size_t k = 0; k < Rows; ++k) {
                const typename M::Points z = step(runs[k], k, steps);
                if (with_points) passed[k].add(steps, z);
                going = M::either(going, runs[k].going);
            }
            any = M::any(going);
        }
        for (std::size_t k = 0; k < Rows; ++k) {
            if (with_points) keep(first.below(k), passed[k], steps);
            runs[k].store(first.below(k));
        }
        return runs;
    }

    // Where the lanes of one row go after a sweep. Those that are sent nowhere stay.
    class Exits {
    public:
        HWY_INLINE Exits(DeepBatch& batch, List& from, Row row, Mask present)
            : batch_(batch), from_(from), row_(row), staying_(present) {}

        // A lane goes to the first list that it is sent to.
        HWY_INLINE void send(List& to, Mask wanted) {
            if (&to == &from_ || !M::any(M::both(wanted, staying_))) return;
            to.append(row_, M::both(wanted, staying_), batch_.columns);
            staying_ = M::unless(staying_, wanted);
        }

        HWY_INLINE void close() { from_.append(row_, staying_, batch_.columns); }

    private:
        DeepBatch& batch_;
        List& from_;
        Row row_;
        Mask staying_;
    };

    // A step takes long from start to end, so `advance` gets `Rows` rows at a time, and the
    // number of orbits in them. Then `sort` gets each row, with its number among those.
    template <std::size_t Rows, typename Advance, typename Sort>
    HWY_INLINE void sweep(List& list, Advance advance, Sort sort) {
        static_assert(Rows <= most_rows_together);
        list.pad(Rows);
        const std::size_t size = std::exchange(list.size, 0);
        for (std::size_t at = 0; at < size;) {
            advance(list.row(at), std::min(size - at, Rows * M::lanes));
            for (std::size_t k = 0; k < Rows && at < size; ++k, at += M::lanes) {
                const Mask present = hn::FirstN(typename M::Tag{}, std::min(size - at, M::lanes));
                Exits exits(*this, list, list.row(at), present);
                sort(list.row(at), k, exits);
                exits.close();
            }
        }
    }
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
