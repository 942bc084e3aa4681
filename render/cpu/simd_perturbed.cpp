// Counts and traces a chunk of pixels by the perturbed method, a batch at a time. It starts the
// batch's orbits, sweeps the longest list until none is left, and stores the results.
//
// Highway compiles this file once for each instruction set, and picks one at run time.
#include "render/base/per_thread.h"
#include "render/cpu/scalar_orbits.h"
#include "render/cpu/simd.h"
#include "render/cpu/simd_targets.h"
#include "render/loop/choose_loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/simd_perturbed.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Without a fused multiply-add in hardware, vectors gain nothing.
#if HWY_NATIVE_FMA
#include "render/cpu/simd_narrow_sweep-inl.h"
#include "render/cpu/simd_wide_sweep-inl.h"
#endif

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {
namespace {

// The pixels of a chunk that are left to the scalar loop.
struct LeftOver {
    std::vector<PixelPlace> uncounted;
    std::vector<PixelPlace> untraced;
};

#if HWY_NATIVE_FMA
template <typename T, Family family>
class PerturbedChunk {
public:
    PerturbedChunk(const PerturbedLoop<T, family>& loop, const TraceRules& rules, LeftOver& left)
        : maths_(loop), rules_(rules), left_(left) {
        lists_.keeps_derivatives = rules.traces_outside(frame().out);
        lists_.keeps_points = lists_.keeps_derivatives && rules.texture.steps > 0;
    }

    void compute(const Progress& progress) {
        const std::size_t pixels = std::size_t{frame().width} * frame().height;
        for (std::size_t first = 0; first < pixels && !progress.cancelled(); first += batch_size) {
            start(std::min(batch_size, pixels - first));
            sweep_all(progress);
            List& done = lists_.list(done_stage);
            for (std::size_t i = 0; i < done.size; ++i) store(done.row(i));
        }
    }

private:
    using Maths = Perturbation<T, family>;
    using Reals = Simd<T>;
    using Ints = IntOf<Reals>;
    using List = typename StageLists<T>::List;
    using Row = typename List::Row;

    [[nodiscard]] const Frame<T>& frame() const { return maths_.frame; }

    // Goes down each column of a band of rows, so that a batch is compact and its orbits alike.
    PixelPlace next_place() {
        constexpr std::uint32_t band = 32;
        const PixelPlace place = next_;
        const std::uint32_t top = place.row / band * band;
        if (++next_.row == std::min(top + band, frame().height))
            next_ = ++next_.column < frame().width ? PixelPlace{next_.column, top}
                                                   : PixelPlace{0, top + band};
        return place;
    }

    HWY_NOINLINE HWY_FLATTEN void start(std::size_t count) {
        for (List& list : lists_.lists) list.size = 0;
        lists_.seeks_cycles = false;
        lists_.columns.clear();
        lists_.use_columns(d_column, derivative_column);
        if (lists_.keeps_derivatives) lists_.use_columns(derivative_column, dc_column);
        if (Maths::c_varies) lists_.use_columns(dc_column, norm_before_column);
        if (maths_.n() > 2) lists_.use_columns(norm_before_column, saved_d_column);

        // The columns of d hold each pixel's point until start_at() turns it into an offset.
        List& fresh = lists_.list(wide_stage);
        for (; fresh.size < count; ++fresh.size) {
            const PixelPlace place = next_place();
            places_[fresh.size] = place;
            const Complex<T> point = frame().point(place.column, place.row);
            const Row row = fresh.row(fresh.size);
            *row.address(d_column) = point.re;
            *row.address(d_column + 1) = point.im;
            *row.address(pixel_column) = std::bit_cast<T>(static_cast<ScalarOf<Ints>>(fresh.size));
        }
        lists_.template sweep<1>(
            list_number<int>(wide_stage, center_orbit), [](Row /*row*/, std::size_t /*size*/) {},
            [&](Row row, std::size_t /*k*/) JULIASCOPE_SIMD_LAMBDA {
                const Complex<Reals> point = row.points(d_column);
                OrbitRow<T, family> orbits{maths_.start_at(point), {}};
                if constexpr (Maths::c_varies) row.set(dc_column, orbits.dc);
                if (lists_.keeps_derivatives) {
                    row.set(derivative_column,
                            PerturbedDerivative<T, family>{maths_}.at_start(point));
                }
                return orbits.store(row);
            });
    }

    // Sweeps until every orbit is done. A vector with very few orbits is slower than the scalar
    // loop, so the last few orbits are left to that loop if they go on for long.
    void sweep_all(const Progress& progress) {
        constexpr std::size_t few = 3;
        constexpr int sweeps_before_cycles = 40;
        const auto under_way = std::span(lists_.lists).first(lists_.lists.size() - 1);
        std::ptrdiff_t current = 0;
        for (int sweeps = 0, sweeps_for_few = 200; !progress.cancelled();) {
            // A wide sweep costs as much as several narrow ones.
            if (Maths::c_varies && !lists_.seeks_cycles) {
                sweeps += current < list_number<int>(narrow_stage, center_orbit) ? 8 : 1;
                if (sweeps >= sweeps_before_cycles) seek_cycles(under_way);
            }
            std::size_t left = 0;
            for (const List& list : under_way) left += list.size;
            if (left == 0 || (left <= few && --sweeps_for_few == 0)) break;
            const auto longest = std::ranges::max_element(under_way, {}, &List::size);
            if (under_way[current].size * 4 < longest->size) current = longest - under_way.begin();
            lists_.keeps_derivatives ? sweep<true>(static_cast<int>(current))
                                     : sweep<false>(static_cast<int>(current));
        }
        for (List& list : under_way) {
            for (std::size_t i = 0; i < list.size; ++i) {
                left_.uncounted.push_back(places_[list.row(i).int_of(pixel_column)]);
                left_.untraced.push_back(left_.uncounted.back());
            }
        }
    }

    // Turns on cycle detection. `saved_at` starts at -1, which matches no orbit's `at`.
    void seek_cycles(std::span<List> under_way) {
        lists_.seeks_cycles = true;
        lists_.use_columns(saved_d_column, column_count);
        for (List& list : under_way) {
            for (std::size_t i = 0; i < list.size; i += Reals::lanes) {
                list.row(i).set(saved_at_column, Ints(-1));
                list.row(i).set(saved_count_column, Ints(0));
            }
        }
    }

    template <bool with_derivatives>
    void sweep(int number) {
        const int first_narrow = list_number<int>(narrow_stage, center_orbit);
        if (number < first_narrow) return sweep_wide(maths_, lists_, number);
        NarrowSweep<T, family, with_derivatives> narrow(maths_, lists_);
        if constexpr (family != Family::power_julia) {
            if (number == list_number<int>(direct_stage, 0)) return narrow.sweep_direct();
        }
        narrow.sweep_narrow(number - first_narrow);
    }

    // Stores the channels of the finished orbit in the row's first lane.
    HWY_INLINE void store(Row row) {
        const auto pixel = static_cast<std::size_t>(row.int_of(pixel_column));
        typename Maths::template OrbitOf<T> orbit{};
        orbit.d = row.wide_of(d_column);
        orbit.count = static_cast<std::uint32_t>(row.int_of(count_column));
        orbit.index = frame().index(places_[pixel].column, places_[pixel].row);
        if (maths_.n() > 2) orbit.norm_before = *row.address(norm_before_column);
        maths_.store(orbit);
        if (is_traced_) trace(row, pixel, orbit.d);
    }

    // The scalar loop traces the inside.
    HWY_NOINLINE HWY_FLATTEN void trace(Row row, std::size_t pixel, WideOf<T> z) {
        const PixelPlace place = places_[pixel];
        TraceNotes notes = rules_.open(frame(), place.column, place.row);
        const std::uint32_t first_seen = notes.end - lesser(rules_.texture.steps, notes.end);
        if (notes.inside || !lists_.keeps_derivatives) return left_.untraced.push_back(place);
        const Complex<T> c =
            Maths::c_varies ? sum(frame().c, narrowed(row.wide_of(dc_column))) : frame().c;
        for (std::uint32_t count = first_seen; count < notes.end; ++count)
            rules_.see(notes, rounded<T>(lists_.rings[pixel][count % ring_size]), c, count);
        rules_.close(frame(), notes,
                     rules_.on_screen(within_range(z, row.wide_of(derivative_column))));
    }

    const Maths maths_;
    const TraceRules& rules_;
    const bool is_traced_ = frame().out.traced();
    LeftOver& left_;
    StageLists<T>& lists_ = per_thread<StageLists<T>>();
    PixelPlace next_{};
    std::array<PixelPlace, batch_size> places_;
};
#endif

bool compute_perturbed(const Job& job, Rect area, Pixels out, const Progress& progress) {
    LeftOver left;
#if HWY_NATIVE_FMA
    with_perturbed_loop<Observer::counter>(job, area, out, [&](const auto& loop) HWY_ATTR {
        // Two floats are for a GPU. The CPU is quicker in double, and has no vectors of them.
        if constexpr (std::is_same_v<decltype(loop.share), FloatPair>) {
            left.uncounted = left.untraced = every_place(area.size);
        } else {
            PerturbedChunk(loop, job.rules, left).compute(progress);
        }
    });
#else
    left.uncounted = left.untraced = every_place(area.size);
#endif
    return !progress.cancelled() &&
           run_orbits(job, Observer::counter, area, left.uncounted, out, progress) &&
           (!out.traced() || run_orbits(job, Observer::tracer, area, left.untraced, out, progress));
}

}  // namespace
}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace juliascope {

HWY_EXPORT(compute_perturbed);

bool compute_perturbed_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return HWY_DYNAMIC_DISPATCH(compute_perturbed)(job, area, out, progress);
}

}  // namespace juliascope
#endif
