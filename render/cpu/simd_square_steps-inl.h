// The calm, narrow and plain stages of a DeepFrame on vectors. perturbation.h defines them, and
// deep_tracer.h their slopes.
//
// No step waits for a test. Lanes run on whatever happens, and beside that each keeps the last
// state up to which its steps were the right ones.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_SQUARE_STEPS) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_SQUARE_STEPS
#undef JULIASCOPE_SIMD_SQUARE_STEPS
#else
#define JULIASCOPE_SIMD_SQUARE_STEPS
#endif

#include "render/cpu/simd_points_ahead-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, bool with_slopes>
class SquareSteps {
public:
    SquareSteps(const DeepFrame<T>& deep, DeepBatch<T>& batch) : deep_(deep), batch_(batch) {}

    // All orbits here are at the same point, and need no tests. The narrow stage takes the last
    // few steps if their points are wanted.
    HWY_NOINLINE HWY_FLATTEN void sweep_calm() {
        constexpr std::uint32_t most_steps = 1024;
        const auto first = static_cast<std::uint32_t>(batch_.calm.row(0).int_of(at_column));
        const std::uint32_t left_out = batch_.keeps_points ? kept_points / 2 : 0;
        const std::uint32_t end = std::max(deep_.calm.end, first + left_out) - left_out;
        const std::uint32_t stop = std::min(end, first + most_steps);
        batch_.template sweep<4>(
            batch_.calm,
            [&](Row rows, std::size_t /*size*/) HWY_ATTR { calm_steps<4>(rows, first, stop); },
            [&](Row row, std::size_t /*k*/, Exits& exits) HWY_ATTR {
                row.set(kept_since_column, M::ints(stop));
                exits.send(batch_.narrow[on_center], M::whether(stop == end));
            });
    }

    HWY_NOINLINE HWY_FLATTEN void sweep_narrow(Course course) {
        constexpr std::size_t rows = 2;
        const ReferenceView<T> reference = course == on_center ? deep_.center : deep_.zero;
        const T most_norm = course == lingering ? infinite<T> : deep_.plain_norm;
        const PointsAhead<T> ahead(reference);
        std::array<Mask, rows> lasted;
        const auto advance = [&](Row first, std::size_t /*size*/) HWY_ATTR {
            lasted = ahead.template for_rows<rows>(first, [&](auto point_at) HWY_ATTR {
                return narrow_steps<rows>(first, most_norm, point_at);
            });
        };
        batch_.template sweep<rows>(
            batch_.narrow[course], advance, [&](Row row, std::size_t k, Exits& exits) HWY_ATTR {
                const Mask goes_on = M::both(lasted[k], M::less(row.ints(count_column), budget()));
                if (!M::every(goes_on) || deep_.frame.trap.exists())
                    leave_narrow(row, reference, most_norm, course, exits);
            });
    }

    // An orbit's `at` is the count at which it must leave this stage.
    HWY_NOINLINE HWY_FLATTEN void sweep_plain() {
        constexpr std::size_t rows = with_slopes ? 2 : 3;
        const VectorMaths<T> maths(deep_.frame);
        const auto sort = [&](Row row, std::size_t /*k*/, Exits& exits) HWY_ATTR {
            const Points z = row.points(offset_column);
            const Ints count = M::pick(maths.trapped(z), budget(), row.ints(count_column));
            const Mask lingers = M::same(count, row.ints(at_column));
            row.set(count_column, count);
            row.set(at_column, M::pick(lingers, M::ints(0), row.ints(at_column)));
            exits.send(batch_.done, hn::Not(M::both(maths.inside(z), M::less(count, budget()))));
            exits.send(batch_.narrow[lingering], lingers);
        };
        batch_.template sweep<rows>(
            batch_.plain,
            [&](Row first, std::size_t /*size*/) HWY_ATTR { plain_steps<rows>(first, maths); },
            sort);
    }

private:
    using M = WideMaths<T>;
    using Mask = typename M::Mask;
    using Reals = typename M::Reals;
    using Ints = typename M::Ints;
    using Points = typename M::Points;
    using Row = typename OrbitList<T>::Row;
    using Exits = typename DeepBatch<T>::Exits;

    // One row during a sweep. With its factor of 2, a slope grows as the offset does, and needs no
    // rescaling on the way.
    struct Run {
        Points value;
        Points slope;
        Points good_value;
        Points good_slope;
        Ints good_steps;
        Mask going;

        HWY_INLINE void load(Row row) {
            good_value = value = row.points(offset_column);
            good_slope = slope = row.points(slope_column);
            good_steps = M::ints(0);
            going = M::whether(true);
        }

        HWY_INLINE void step(Points z, Points next, Mask right) {
            going = M::both(going, right);
            value = next;
            good_value = M::pick(going, value, good_value);
            good_steps = M::one_more(good_steps, going);
            if (!with_slopes) return;
            slope = M::product(M::sum(z, z), slope);
            good_slope = M::pick(going, slope, good_slope);
        }

        HWY_INLINE void store(Row row) const {
            row.set(offset_column, good_value);
            row.set(count_column, hn::Add(row.ints(count_column), good_steps));
            if (with_slopes)
                row.set(slope_column, M::widened(good_slope, row.ints(slope_column + 2)));
        }
    };

    [[nodiscard]] HWY_INLINE Ints budget() const { return M::ints(deep_.frame.budget); }

    static HWY_INLINE Points offset_step(Points point, Points d) {
        return M::product(
            {M::fused(M::all(2), point.re, d.re), M::fused(M::all(2), point.im, d.im)}, d);
    }

    template <std::size_t Rows>
    HWY_INLINE void calm_steps(Row first, std::uint32_t from, std::uint32_t stop) {
        std::array<Run, Rows> runs;
        for (std::size_t k = 0; k < Rows; ++k) runs[k].load(first.below(k));
        for (std::uint32_t at = from; at < stop; ++at) {
            const Points point = M::all(deep_.center.points[at]);
            JULIASCOPE_UNROLL
            for (Run& run : runs) {
                const Points z = M::sum(point, run.value);
                if (with_slopes) run.slope = M::product(M::sum(z, z), run.slope);
                run.value = offset_step(point, run.value);
            }
        }
        for (std::size_t k = 0; k < Rows; ++k) {
            runs[k].good_value = runs[k].value;
            runs[k].good_slope = runs[k].slope;
            runs[k].good_steps = M::ints(stop - from);
            runs[k].store(first.below(k));
            first.below(k).set(at_column, M::ints(stop));
        }
    }

    // Returns the lanes that took every step. An orbit may run past its budget, which does no harm.
    template <std::size_t Rows, typename PointAt>
    HWY_INLINE std::array<Mask, Rows> narrow_steps(Row first, T most_norm, PointAt point_at) {
        const Reals least = M::all(deep_.wide_norm);
        const Reals most = M::all(most_norm);
        const Reals radius_squared = M::all(deep_.frame.radius_squared);
        const auto runs = batch_.template run_rows<Run, Rows, with_slopes>(
            first, [&](Run& run, std::size_t k, int i) HWY_ATTR {
                const Points point = point_at(k, i);
                const Points z = M::sum(point, run.value);
                const Reals z_norm = M::norm(z);
                const Reals d_norm = M::norm(run.value);
                const Mask in_range =
                    M::both(hn::Le(least, d_norm), hn::Le(d_norm, hn::Min(most, z_norm)));
                run.step(z, offset_step(point, run.value),
                         M::both(in_range, M::less(z_norm, radius_squared)));
                return z;
            });
        std::array<Mask, Rows> lasted;
        for (std::size_t k = 0; k < Rows; ++k) {
            first.below(k).set(at_column,
                               hn::Add(first.below(k).ints(at_column), runs[k].good_steps));
            lasted[k] = runs[k].going;
        }
        return lasted;
    }

    // The narrow stage's tests, in the order in which they count.
    HWY_INLINE void leave_narrow(Row row, const ReferenceView<T>& reference, T most_norm,
                                 Course course, Exits& exits) {
        const VectorMaths<T> maths(deep_.frame);
        const Points d = row.points(offset_column);
        const Points z = M::sum(d, points_of<T>(row, reference));
        const Ints count = M::pick(maths.trapped(z), budget(), row.ints(count_column));
        const Mask ended = hn::Not(M::less(count, budget()));
        const Mask to_wide = M::unless(M::less(M::norm(d), M::all(deep_.wide_norm)), ended);
        const Mask large =
            M::either(hn::Not(maths.inside(z)), M::less(M::all(most_norm), M::norm(d)));
        const Mask to_plain = M::unless(M::either(ended, large), to_wide);
        const Mask at_end = M::same(row.ints(at_column), M::ints(reference.last));
        const Mask rebases = M::unless(M::either(M::less(M::norm(z), M::norm(d)), at_end),
                                       M::either(to_plain, to_wide));

        // The plain loop looks at the length of its stay only after whole stretches.
        constexpr auto stretch = DeepFrame<T>::stretch;
        constexpr auto longest_stay = (DeepFrame<T>::most_plain_steps / stretch + 1) * stretch;
        const Ints plain_end = hn::Min(hn::Add(count, M::ints(longest_stay)), budget());
        row.set(offset_column, M::pick(to_wide, M::widened(d),
                                       {M::pick(M::either(to_plain, rebases), z, d), M::ints(0)}));
        row.set(at_column,
                M::pick(to_plain, plain_end, M::pick(rebases, M::ints(0), row.ints(at_column))));
        row.set(count_column, count);
        exits.send(batch_.plain, to_plain);
        exits.send(batch_.wide[course], to_wide);
        exits.send(batch_.narrow[std::max(course, on_zero)], rebases);
    }

    template <std::size_t Rows>
    HWY_INLINE void plain_steps(Row first, const VectorMaths<T>& maths) {
        std::array<Ints, Rows> left;
        for (std::size_t k = 0; k < Rows; ++k)
            left[k] = hn::Sub(first.below(k).ints(at_column), first.below(k).ints(count_column));
        batch_.template run_rows<Run, Rows, with_slopes>(first, [&](Run& run, std::size_t k,
                                                                    int /*i*/) HWY_ATTR {
            const Points z = run.value;
            run.step(z, maths.step(z), M::both(maths.inside(z), M::less(run.good_steps, left[k])));
            return z;
        });
    }

    const DeepFrame<T>& deep_;
    DeepBatch<T>& batch_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
