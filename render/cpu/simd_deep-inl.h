// How a chunk of deep pixels is counted and traced, a batch at a time: it starts the orbits, sweeps
// the longest list until none is left, and stores the results.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_DEEP) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_DEEP
#undef JULIASCOPE_SIMD_DEEP
#else
#define JULIASCOPE_SIMD_DEEP
#endif

#include "render/base/per_thread.h"
#include "render/cpu/deep_pixels.h"
#include "render/cpu/simd_square_steps-inl.h"
#include "render/cpu/simd_wide_steps-inl.h"
#include "render/deep/deep_plan.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, bool c_varies>
class DeepChunk {
public:
    DeepChunk(const Job& job, Rect area, Pixels out, const Progress& progress)
        : job_(job), area_(area), out_(out), progress_(progress) {
        batch_.keeps_slopes = out.traced() && job.rules.traces_outside(out);
        batch_.keeps_points = batch_.keeps_slopes && job.rules.texture.steps > 0;
    }

    // Returns false if it was cancelled.
    bool compute() {
        const std::size_t pixels = area_.size.area();
        for (std::size_t first = 0; first < pixels; first += deep_batch_size) {
            start(std::min(deep_batch_size, pixels - first));
            if (!run()) return false;
            for (std::size_t i = 0; i < batch_.done.size; ++i) store(batch_.done.row(i));
        }
        return count_deep_pixels(job_, area_, uncounted_, out_, progress_) &&
               (!out_.traced() || trace_deep_pixels(job_, area_, untraced_, out_, progress_));
    }

private:
    using M = WideMaths<T>;
    using Mask = typename M::Mask;
    using Points = typename M::Points;
    using List = OrbitList<T>;
    using Row = typename List::Row;
    using Exits = typename DeepBatch<T>::Exits;

    // Down each column of a band of rows. A batch is then a compact patch, whose orbits are alike.
    PixelPlace next_place() {
        constexpr std::uint32_t band = 32;
        const PixelPlace place = next_;
        const std::uint32_t top = place.row / band * band;
        if (++next_.row == std::min(top + band, frame().height))
            next_ = ++next_.column < frame().width ? PixelPlace{next_.column, top}
                                                   : PixelPlace{0, top + band};
        return place;
    }

    void use_columns(int first, int end) {
        for (int column = first; column < end; ++column) batch_.columns.push_back(column);
    }

    // See end_if_repeating(). No orbit is ever at -1.
    void seek_cycles() {
        batch_.seeks_cycles = true;
        use_columns(landmark_column, column_count);
        for (List* list : lists_) {
            for (std::size_t i = 0; i < list->size; i += M::lanes) {
                list->row(i).set(landmark_column + 3, M::ints(-1));
                list->row(i).set(landmark_column + 4, M::ints(0));
            }
        }
    }

    HWY_NOINLINE HWY_FLATTEN void start(std::size_t count) {
        for (List* list : lists_) list->size = 0;
        batch_.done.size = 0;
        batch_.seeks_cycles = false;
        batch_.columns.clear();
        use_columns(offset_column, slope_column);
        if (batch_.keeps_slopes) use_columns(slope_column, dc_column);
        if (c_varies) use_columns(dc_column, norm_before_column);
        if (power_ > 2) use_columns(norm_before_column, landmark_column);
        List& fresh = batch_.wide[on_center];
        for (; fresh.size < count; ++fresh.size) {
            const PixelPlace place = places_[fresh.size] = next_place();
            const Complex<T> point = frame().point(place.column, place.row);
            const Row row = fresh.row(fresh.size);
            *row.address(offset_column) = point.re;
            *row.address(offset_column + 1) = point.im;
            *row.address(pixel_column) = std::bit_cast<T>(static_cast<typename M::Int>(fresh.size));
        }
        batch_.template sweep<1>(
            fresh, [](Row /*row*/, std::size_t /*size*/) {},
            [&](Row row, std::size_t /*k*/, Exits& exits) HWY_ATTR {
                const Mask narrow = start_row(row);
                const auto d_norm = M::norm(row.points(offset_column));
                const Mask calm = M::both(M::less(M::all(deep_.calm.least_norm), d_norm),
                                          M::less(d_norm, M::all(deep_.calm.most_norm)));
                exits.send(batch_.calm, M::both(narrow, calm));
                exits.send(batch_.narrow[on_center], narrow);
            });
    }

    // From the pixels' points, which are in the offset's columns. Returns the narrow lanes.
    HWY_INLINE Mask start_row(Row row) const {
        const Points place = row.points(offset_column);
        typename M::Wides d = M::widened(place, M::ints(deep_.exponent));
        typename M::Wides slope = M::all(span_);
        if constexpr (c_varies) {
            row.set(dc_column, d);
            d = series_at(place);
            if (batch_.keeps_slopes)
                slope = M::product(series_slope_at(place), {slope.digits, M::ints(0)});
        }
        row.set(at_column, M::ints(deep_.first_count));
        row.set(count_column, M::ints(first_count_));
        row.set(slope_column, slope);
        row.set(kept_since_column, M::ints(first_count_));
        row.set(norm_before_column, M::all(0));
        return wide_steps_.set_offset(row, d, M::whether(true));
    }

    // These two are OffsetSeries::at() and slope_at().
    [[nodiscard]] HWY_INLINE typename M::Wides series_at(Points u) const {
        Points total = M::all(Complex<T>{});
        for (int i = OffsetSeries<T>::length - 1; i >= 0; --i)
            total = M::product(M::sum(total, M::all(series_.terms[i])), u);
        return M::widened(total, M::ints(series_.exponent));
    }

    [[nodiscard]] HWY_INLINE typename M::Wides series_slope_at(Points u) const {
        Points total = M::all(Complex<T>{});
        for (int i = OffsetSeries<T>::length - 1; i >= 0; --i)
            total = M::sum(M::product(total, u),
                           M::all(times(series_.terms[i], static_cast<T>(i + 1))));
        return M::widened(total, M::ints(series_.exponent));
    }

    // A vector with so few orbits is slower than the plain loop. If they go on for long, they are
    // left to it.
    bool run() {
        constexpr std::size_t few = 3;
        std::ptrdiff_t current = 0;
        for (int sweeps = 0, patience = 200; !progress_.cancelled();) {
            if (c_varies && !batch_.seeks_cycles && ++sweeps == 40) seek_cycles();
            std::size_t left = 0;
            for (const List* list : lists_) left += list->size;
            if (left == 0 || (left <= few && --patience == 0)) break;
            const auto longest = std::ranges::max_element(lists_, {}, &List::size) - lists_.begin();
            if (lists_[current]->size * 4 < lists_[longest]->size) current = longest;
            batch_.keeps_slopes ? sweep<true>(current) : sweep<false>(current);
        }
        for (List* list : lists_) {
            for (std::size_t i = 0; i < list->size; ++i) {
                uncounted_.push_back(places_[list->row(i).int_of(pixel_column)]);
                untraced_.push_back(uncounted_.back());
            }
        }
        return !progress_.cancelled();
    }

    template <bool with_slopes>
    void sweep(std::ptrdiff_t number) {
        const auto course = static_cast<Course>(number % course_count);
        if (number < course_count) return wide_steps_.sweep(course);
        if constexpr (!c_varies) {
            SquareSteps<T, with_slopes> square_steps(deep_, batch_);
            if (lists_[number] == &batch_.calm) return square_steps.sweep_calm();
            if (lists_[number] == &batch_.plain) return square_steps.sweep_plain();
            if (power_ == 2) return square_steps.sweep_narrow(course);
        }
        PowerSteps<T, c_varies, with_slopes>(deep_, span_, batch_).sweep_narrow(course);
    }

    // For the first lane of a row of ended orbits.
    HWY_INLINE void store(Row row) {
        const auto pixel = static_cast<std::size_t>(row.int_of(pixel_column));
        const PixelPlace place = places_[pixel];
        const WideOf<T> z = row.wide_of(offset_column);
        PowerOrbit<T> ended{};
        ended.count = static_cast<std::uint32_t>(row.int_of(count_column));
        ended.index = frame().index(place.column, place.row);
        if (!c_varies && power_ == 2) {
            frame().store(ended.index, ended.count, narrowed(z));
        } else {
            if (power_ > 2)
                ended.norm_before = static_cast<float>(*row.address(norm_before_column));
            const bool huge = z.exponent >= OffsetLimits<T>::huge_exponent;
            store_crossing(frame(), ended,
                           static_cast<float>(huge ? infinite<T> : norm(narrowed(z))));
        }
        if (out_.traced()) trace(row, pixel, z);
    }

    // The plain loop traces the inside, and any orbit that skipped some of its last points.
    HWY_NOINLINE HWY_FLATTEN void trace(Row row, std::size_t pixel, WideOf<T> z) {
        const TraceRules& rules = job_.rules;
        const PixelPlace place = places_[pixel];
        TraceNotes notes = rules.open(frame(), place.column, place.row);
        const std::uint32_t first_seen = notes.end - lesser(rules.texture.steps, notes.end);
        if (notes.inside || !batch_.keeps_slopes ||
            (batch_.keeps_points && std::cmp_less(first_seen, row.int_of(kept_since_column))))
            return untraced_.push_back(place);
        const Complex<T> c =
            c_varies ? sum(frame().c, narrowed(row.wide_of(dc_column))) : frame().c;
        for (std::uint32_t count = first_seen; count < notes.end; ++count)
            rules.see(notes, rounded<T>(batch_.latest[pixel][count % kept_points]), c, count);
        rules.close(frame(), notes,
                    within_range(widened(z.digits, z.exponent), row.wide_of(slope_column)));
    }

    [[nodiscard]] const Frame<T>& frame() const { return deep_.frame; }

    const Job& job_;
    const Rect area_;
    const Pixels out_;
    const Progress& progress_;
    const DeepPlan& plan_ = *job_.deep;
    const DeepFrame<T> deep_ = make_deep_frame<T>(job_, area_, out_);
    const int power_ = deep_.center.power;
    const OffsetSeries<T> series_ = plan_.series_in<T>();
    const WideOf<T> span_ = plan_.span_in<T>();
    const std::uint32_t first_count_ = deep_.first_count - (plan_.starts_at_c ? 1 : 0);

    DeepBatch<T>& batch_ = per_thread<DeepBatch<T>>();
    const std::array<List*, 2 * course_count + 2> lists_{&batch_.wide[on_center],
                                                         &batch_.wide[on_zero],
                                                         &batch_.wide[lingering],
                                                         &batch_.narrow[on_center],
                                                         &batch_.narrow[on_zero],
                                                         &batch_.narrow[lingering],
                                                         &batch_.calm,
                                                         &batch_.plain};
    WideSteps<T, c_varies> wide_steps_{deep_, span_, batch_};

    PixelPlace next_{};
    std::array<PixelPlace, deep_batch_size> places_;
    std::vector<PixelPlace> uncounted_;  // These two are left to the plain loop.
    std::vector<PixelPlace> untraced_;
};

// Without a fused multiply-add in hardware, vectors gain nothing.
inline bool compute_deep_in_vectors(const Job& job, Rect area, Pixels out,
                                    const Progress& progress) {
#if HWY_NATIVE_FMA
    if (!job.deep->grazes()) {
        return with_precision(job.precision, [&]<typename T>(T) HWY_ATTR {
            return job.deep->c_varies() ? DeepChunk<T, true>(job, area, out, progress).compute()
                                        : DeepChunk<T, false>(job, area, out, progress).compute();
        });
    }
#endif
    const std::vector<PixelPlace> places = every_place(area.size);
    return count_deep_pixels(job, area, places, out, progress) &&
           (!out.traced() || trace_deep_pixels(job, area, places, out, progress));
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
