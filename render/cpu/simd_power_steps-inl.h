// The narrow stage of a PowerFrame or a ParameterFrame on vectors. The two differ in little more
// than that the second adds dc.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_POWER_STEPS) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_POWER_STEPS
#undef JULIASCOPE_SIMD_POWER_STEPS
#else
#define JULIASCOPE_SIMD_POWER_STEPS
#endif

#include "render/cpu/simd_points_ahead-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// An orbit that is back where it was, with the very same bits, will go round for ever. This is
// ParameterFrame's test, made after each sweep in place of each return to 0.
template <typename T, typename M = WideMaths<T>>
HWY_INLINE void end_if_repeating(typename OrbitList<T>::Row row, std::uint32_t budget) {
    const auto count = row.ints(count_column);
    const auto then = row.ints(landmark_column + 4);
    const auto moves = M::less(hn::Add(then, hn::ShiftRight<2>(then)), count);
    auto repeats = M::less(then, count);
    for (int part = 0; part <= at_column; ++part) {
        const auto now = row.ints(offset_column + part);
        const auto before = row.ints(landmark_column + part);
        repeats = M::both(repeats, M::same(now, before));
        row.set(landmark_column + part, M::pick(moves, now, before));
    }
    row.set(landmark_column + 4, M::pick(moves, count, then));
    row.set(count_column, M::pick(repeats, M::ints(budget), count));
}

// As in simd_square_steps-inl.h, lanes run on whatever happens, and keep their last good state. But
// here an orbit that has gone back to 0 once does so every few steps, without leaving its lane.
template <typename T, bool c_varies, bool with_slopes>
class PowerSteps {
public:
    PowerSteps(const DeepFrame<T>& deep, WideOf<T> span, DeepBatch<T>& batch)
        : deep_(deep), span_(narrowed(span)), batch_(batch) {}

    HWY_NOINLINE HWY_FLATTEN void sweep_narrow(Course course) {
        // A square gets loops of its own, with the power known to the compiler.
        if (c_varies && deep_.center.power == 2)
            return sweep_with(std::integral_constant<int, 2>(), course);
        sweep_with(deep_.center.power, course);
    }

private:
    using M = WideMaths<T>;
    using Mask = typename M::Mask;
    using Reals = typename M::Reals;
    using Ints = typename M::Ints;
    using Points = typename M::Points;
    using Wides = typename M::Wides;
    using Row = typename OrbitList<T>::Row;
    using Exits = typename DeepBatch<T>::Exits;

    static constexpr std::size_t rows = 3;

    struct State {
        Points d;
        Ints at;
        Wides slope;
    };

    struct Run {
        State now;
        State good;
        Ints good_steps;
        Mask going;
        Points dc;
        Points point;  // At `now.at`.
        Reals d_norm;
        Reals norm_before;

        HWY_INLINE void load(Row row) {
            good = now = {row.points(offset_column), row.ints(at_column), row.wides(slope_column)};
            good_steps = M::ints(0);
            going = M::whether(true);
            dc = M::narrowed(row.wides(dc_column));
            d_norm = M::norm(now.d);
            norm_before = row.reals(norm_before_column);
        }

        HWY_INLINE void store(Row row) const {
            row.set(offset_column, good.d);
            row.set(count_column, hn::Add(row.ints(count_column), good_steps));
            if (with_slopes) row.set(slope_column, good.slope);
        }
    };

    template <typename Power>
    HWY_INLINE void sweep_with(Power power, Course course) {
        const ReferenceView<T> reference = course == on_center ? deep_.center : deep_.zero;
        const PointsAhead<T> ahead(reference);
        std::array<Mask, rows> lasted;
        const auto finish = [&](Row first, const std::array<Run, rows>& runs,
                                bool in_line) HWY_ATTR {
            for (std::size_t k = 0; k < rows; ++k) {
                const Row row = first.below(k);
                row.set(at_column, in_line ? hn::Add(row.ints(at_column), runs[k].good_steps)
                                           : runs[k].good.at);
                if (power > 2) row.set(norm_before_column, runs[k].norm_before);
                lasted[k] = runs[k].going;
            }
        };
        const auto advance = [&](Row first, std::size_t /*size*/) HWY_ATTR {
            if (course != on_center) {
                return finish(first,
                              batch_.template run_rows<Run, rows, with_slopes>(
                                  first,
                                  [&](Run& run, std::size_t k, int i) HWY_ATTR {
                                      if (i == 0)
                                          run.point = points_of<T>(first.below(k), reference);
                                      return step_or_go_back(run, reference, power);
                                  }),
                              false);
            }
            ahead.template for_rows<rows>(first, [&](auto point_at) HWY_ATTR {
                finish(first,
                       batch_.template run_rows<Run, rows, with_slopes>(
                           first,
                           [&](Run& run, std::size_t k, int i) HWY_ATTR {
                               const Points point = point_at(k, i);
                               const Points z = M::sum(point, run.now.d);
                               run.going = M::unless(run.going, is_near_zero(z, run.d_norm, power));
                               return step(run, point, z, run.now.d, power);
                           }),
                       true);
            });
        };
        batch_.template sweep<rows>(
            batch_.narrow[course], advance, [&](Row row, std::size_t k, Exits& exits) HWY_ATTR {
                if (c_varies && batch_.seeks_cycles) end_if_repeating<T>(row, deep_.frame.budget);
                const Mask in_budget = M::less(row.ints(count_column), M::ints(deep_.frame.budget));
                if (!M::every(M::both(lasted[k], in_budget)))
                    leave(row, lasted[k], in_budget, reference, course, exits);
            });
    }

    [[nodiscard]] HWY_INLINE Mask is_near_zero(Points z, Reals d_norm, int power) const {
        return M::less(power == 2 ? M::norm(z) : hn::Mul(M::norm(z), M::all(share_squared_)),
                       d_norm);
    }

    HWY_INLINE Points step(Run& run, Points point, Points z, Points d, int power) const {
        run.now.d = M::product(M::offset_factor(point, z, power), d);
        if (c_varies) run.now.d = M::sum(run.now.d, run.dc);
        run.d_norm = M::norm(run.now.d);
        run.going =
            M::both(run.going, M::both(M::less(M::norm(z), M::all(deep_.frame.radius_squared)),
                                       hn::Ge(run.d_norm, M::all(deep_.wide_norm))));
        if (power > 2) {
            run.going = M::both(run.going, M::less(run.d_norm, M::all(OffsetLimits<T>::huge_norm)));
            run.norm_before = M::pick(run.going, M::norm(z), run.norm_before);
        }
        run.good.d = M::pick(run.going, run.now.d, run.good.d);
        run.good_steps = M::one_more(run.good_steps, run.going);
        if (with_slopes) {
            run.now.slope = next_slope(run.now.slope, z, power);
            run.good.slope = M::pick(run.going, run.now.slope, run.good.slope);
        }
        return z;
    }

    HWY_INLINE Points step_or_go_back(Run& run, const ReferenceView<T>& reference,
                                      int power) const {
        const Points z = M::sum(run.point, run.now.d);
        const Mask at_end = M::same(run.now.at, M::ints(reference.last));
        const Mask rebases = M::either(is_near_zero(z, run.d_norm, power), at_end);
        if (!c_varies) run.going = M::unless(run.going, at_end);

        // The next point is fetched before it is known whether the orbit goes on to it.
        const Ints onwards = M::one_more(run.now.at, hn::Not(at_end));
        const Points next_point = M::gathered(reference.points, onwards);
        const Points point{hn::IfThenZeroElse(rebases, run.point.re),
                           hn::IfThenZeroElse(rebases, run.point.im)};
        step(run, point, z, M::pick(rebases, z, run.now.d), power);
        run.now.at = M::pick(rebases, M::ints(1), onwards);
        run.point = M::pick(rebases, M::all(reference.points[1]), next_point);
        run.good.at = M::pick(run.going, run.now.at, run.good.at);
        return z;
    }

    // A lane that has stopped has ended, or goes back to 0, or needs a wide step.
    HWY_INLINE void leave(Row row, Mask lasted, Mask in_budget, const ReferenceView<T>& reference,
                          Course course, Exits& exits) {
        const Points d = row.points(offset_column);
        const Ints at = row.ints(at_column);
        const Points z = M::sum(points_of<T>(row, reference), d);
        const Mask inside = M::less(M::norm(z), M::all(deep_.frame.radius_squared));
        // Only a high power's last z can need a wide number.
        const Mask escaped =
            M::unless(M::less(M::norm(z), M::all(OffsetLimits<T>::huge_norm)), inside);
        const Mask ended = M::either(escaped, hn::Not(in_budget));
        const Mask stopped = M::unless(hn::Not(lasted), ended);

        const Mask near =
            M::both(is_near_zero(z, M::norm(d), reference.power), M::less(M::ints(0), at));
        const Mask at_end = M::same(at, M::ints(reference.last));
        const Mask wanted = c_varies
                                ? M::either(near, at_end)
                                : M::both(M::unless(near, at_end), M::whether(course != on_center));
        const Mask rebases = M::both(M::both(stopped, inside), wanted);
        const Mask to_wide = M::unless(stopped, rebases);
        row.set(at_column, M::pick(rebases, M::ints(0), at));
        row.set(offset_column, M::pick(M::either(ended, rebases), z, d));
        if (M::any(to_wide))
            row.set(offset_column, M::pick(to_wide, M::widened(d), row.wides(offset_column)));
        exits.send(batch_.done, ended);
        exits.send(batch_.wide[course], to_wide);
        exits.send(batch_.narrow[on_zero], rebases);
    }

    [[nodiscard]] HWY_INLINE Wides next_slope(Wides slope, Points z, int power) const {
        if constexpr (c_varies) {
            const Ints exponent =
                hn::Min(slope.exponent, M::ints(ParameterTracer<T>::most_exponent));
            const Points carried =
                M::product(M::offset_factor(z, z, power), M::scaled(slope.digits, exponent));
            return {M::sum(carried, M::all(span_)), M::ints(0)};
        } else {
            Points factor = M::times(z, M::all(static_cast<T>(power)));
            for (int i = 2; i < power; ++i) factor = M::product(factor, z);
            return M::widened(M::product(factor, slope.digits), slope.exponent);
        }
    }

    const DeepFrame<T>& deep_;
    const T share_squared_ =
        largest_share<T>(deep_.center.power) * largest_share<T>(deep_.center.power);
    const Complex<T> span_;
    DeepBatch<T>& batch_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
