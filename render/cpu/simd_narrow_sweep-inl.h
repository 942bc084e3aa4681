// Sweeps a list of orbits at the narrow or the direct stage. render/orbit/perturbed_orbit.h
// explains the stages.
//
// No step depends on a test. Every lane steps on regardless, and also keeps its last good state:
// the state before its first step that failed a test.
#include "render/cpu/simd_gather-inl.h"
#include "render/cpu/simd_orbit_row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, Family family, bool with_derivatives>
class NarrowSweep {
public:
    NarrowSweep(const Perturbation<T, family>& maths, StageLists<T>& lists)
        : maths_(maths), lists_(lists) {}

    // The parameter plane of z² + c gets a copy in which the power is a constant.
    HWY_NOINLINE HWY_FLATTEN void sweep_narrow(int followed) {
        if (Maths::c_varies && maths_.n() == 2) return sweep_narrow(followed, 2);
        sweep_narrow(followed, maths_.n());
    }

    HWY_NOINLINE HWY_FLATTEN void sweep_direct() {
        constexpr std::size_t rows = with_derivatives ? 2 : 3;
        const Frame<T> frame = maths_.frame;
        const auto advance = [&](Row first, std::size_t /*size*/) JULIASCOPE_SIMD_LAMBDA {
            std::array<Ints, rows> steps_left;
            JULIASCOPE_UNROLL
            for (std::size_t k = 0; k < rows; ++k)
                steps_left[k] = first.below(k).ints(at_column) - first.below(k).ints(count_column);
            run_rows<rows>(first, [&](Run& run, std::size_t k, int /*i*/) JULIASCOPE_SIMD_LAMBDA {
                const Points z = run.now.d;
                const Points c = broadcast<Reals>(frame.c);
                run.step(next_state(run.now, z, step(z, Maths::c_varies ? sum(c, run.dc) : c), 2),
                         frame.inside(z) && run.good_steps < steps_left[k]);
                return z;
            });
        };
        lists_.template sweep<rows>(list_number<int>(direct_stage, zero_orbit), advance,
                                    [&](Row row, std::size_t /*k*/) JULIASCOPE_SIMD_LAMBDA {
                                        OrbitRow<T, family> orbits;
                                        orbits.load(row, direct_stage, zero_orbit);
                                        maths_.leave_direct(orbits, CountObserver());
                                        return orbits.store(row);
                                    });
    }

private:
    using Maths = Perturbation<T, family>;
    using Reals = Simd<T>;
    using Ints = IntOf<Reals>;
    using Mask = MaskOf<Reals>;
    using Points = Complex<Reals>;
    using Row = typename StageLists<T>::Row;

    struct State {
        Points d;
        WideOf<Reals> derivative;
    };

    // One row of orbits during a sweep, in registers.
    struct Run {
        State now;
        State good;
        Ints good_steps;
        Mask going;  // The lanes whose steps have all passed their tests.
        Points dc;
        Reals norm_before;
        // These are for orbits that are rebased within the sweep.
        Ints at;
        Ints good_at;
        Points point;

        HWY_INLINE void load(Row row) {
            good = now = {row.points(d_column), row.wides(derivative_column)};
            good_steps = 0;
            going = true;
            dc = narrowed(row.wides(dc_column));
            norm_before = row.reals(norm_before_column);
            good_at = at = row.ints(at_column);
        }

        HWY_INLINE void step(State next, Mask was_right) {
            now = next;
            going = going && was_right;
            good_steps.count(going);
            assign_if(going, good.d, now.d);
            assign_if(going, good.derivative.digits, now.derivative.digits);
            if (!Maths::is_square)
                assign_if(going, good.derivative.exponent, now.derivative.exponent);
        }

        HWY_INLINE void store(Row row) const {
            row.set(d_column, good.d);
            row.set(count_column, row.ints(count_column) + good_steps);
            if (!with_derivatives) return;
            row.set(derivative_column,
                    Maths::is_square ? widened(good.derivative.digits, good.derivative.exponent)
                                     : good.derivative);
        }
    };

    // For a square, z' -> 2 z z' here puts the factor of 2 into the digits, not the exponent. The
    // digits then grow as the offset does, and so stay within range for a whole sweep.
    [[nodiscard]] HWY_INLINE State next_state(State state, Points z, Points next_d,
                                              int power) const {
        const WideOf<Reals> before = state.derivative;
        if (!with_derivatives) return {next_d, before};
        if (Maths::is_square) return {next_d, {product(sum(z, z), before.digits), before.exponent}};
        return {next_d, PerturbedDerivative<T, family>{maths_}.after_step(before, z, power)};
    }

    // Calls `step` with each row's Run, that row's number and the step's number, until the sweep is
    // over or no lane is going. `step` returns the z that it stepped on from.
    template <std::size_t Rows, typename Step>
    HWY_INLINE std::array<Run, Rows> run_rows(Row first, Step step) {
        std::array<Run, Rows> runs;
        std::array<PassedPoints<T>, Rows> passed;
        JULIASCOPE_UNROLL
        for (std::size_t k = 0; k < Rows; ++k) runs[k].load(first.below(k));
        int steps = 0;
        for (bool any_going = true; any_going && steps < steps_a_sweep; ++steps) {
            Mask going = false;
            JULIASCOPE_UNROLL
            for (std::size_t k = 0; k < Rows; ++k) {
                const Points z = step(runs[k], k, steps);
                if (with_derivatives) passed[k].add(steps, z);
                going = k == 0 ? runs[k].going : going || runs[k].going;
            }
            any_going = any(going);
        }
        JULIASCOPE_UNROLL
        for (std::size_t k = 0; k < Rows; ++k) {
            const Row row = first.below(k);
            if (with_derivatives)
                lists_.add_to_rings(row.ints(pixel_column), row.ints(count_column), passed[k],
                                    steps);
            runs[k].store(row);
        }
        return runs;
    }

    HWY_INLINE void sweep_narrow(int followed, int power) {
        constexpr std::size_t rows = Maths::is_square ? 2 : 3;
        const ReferenceView<T> reference = maths_.reference(followed);
        const PointsAhead<T> ahead(reference);
        std::array<Mask, rows> lasted;
        const auto finish = [&](Row first, const std::array<Run, rows>& runs,
                                bool rebased) JULIASCOPE_SIMD_LAMBDA {
            JULIASCOPE_UNROLL
            for (std::size_t k = 0; k < rows; ++k) {
                const Row row = first.below(k);
                row.set(at_column,
                        rebased ? runs[k].good_at : row.ints(at_column) + runs[k].good_steps);
                if (power > 2) row.set(norm_before_column, runs[k].norm_before);
                lasted[k] = runs[k].going;
            }
        };
        const auto advance = [&](Row first, std::size_t /*size*/) JULIASCOPE_SIMD_LAMBDA {
            if (!Maths::is_square && followed != center_orbit) {
                const auto step = [&](Run& run, std::size_t k, int i) JULIASCOPE_SIMD_LAMBDA {
                    if (i == 0) run.point = points_of(reference.points, first.below(k));
                    return rebase_and_step(run, reference, power, followed);
                };
                return finish(first, run_rows<rows>(first, step), true);
            }
            ahead.template for_rows<rows>(
                first, [&](auto point_at, auto wide_below) JULIASCOPE_SIMD_LAMBDA {
                    const auto step = [&](Run& run, std::size_t k, int i) JULIASCOPE_SIMD_LAMBDA {
                        const Points point = point_at(k, i);
                        const Points z = sum(point, run.now.d);
                        const Reals d_norm = norm(run.now.d);
                        run.going = run.going && maths_.is_clear_of_zero(norm(z), d_norm, power);
                        narrow_step(run, point, z, run.now.d, d_norm, wide_below(k, i), power,
                                    followed);
                        return z;
                    };
                    finish(first, run_rows<rows>(first, step), false);
                });
        };
        const int own = list_number<int>(narrow_stage, followed);
        lists_.template sweep<rows>(
            own, advance, [&](Row row, std::size_t k) JULIASCOPE_SIMD_LAMBDA {
                OrbitRow<T, family> orbits;
                orbits.load(row, narrow_stage, followed);
                if (lists_.seeks_cycles) orbits.end_if_repeating(row, maths_);
                if (all(lasted[k] && is_below(orbits.count, maths_.frame.budget)) &&
                    !maths_.frame.trap.exists())
                    return Ints(own);
                maths_.leave_narrow(orbits, !lasted[k], points_of(reference.points, row),
                                    reference.last, CountObserver());
                return orbits.store(row);
            });
    }

    // An orbit may run past its budget, which does no harm.
    HWY_INLINE void narrow_step(Run& run, Points point, Points z, Points d, Reals d_norm,
                                Ints wide_below, int power, int followed) const {
        const Points next = Maths::narrow_step(point, z, d, run.dc, power);
        run.step(next_state(run.now, z, next, power),
                 maths_.stays_narrow(norm(z), d_norm, next, wide_below, power,
                                     maths_.most_narrow_norm(followed)));
        if (power > 2) assign_if(run.going, run.norm_before, norm(z));
    }

    // An orbit that was rebased once is rebased every few steps, so it does not leave the sweep.
    HWY_INLINE Points rebase_and_step(Run& run, const ReferenceView<T>& reference, int power,
                                      int followed) const {
        const Points z = sum(run.point, run.now.d);
        const Reals d_norm = norm(run.now.d);
        const Mask has_next = run.at < reference.last;
        const Mask follows_on = has_next && maths_.is_clear_of_zero(norm(z), d_norm, power);

        // The next point is fetched before it is known whether the orbit goes on to it.
        Ints onwards = run.at;
        onwards.count(has_next);
        const Points next_point = entry_at(reference.points, onwards);
        const Ints wide_below =
            select(follows_on, entry_at(reference.wide_below, onwards), reference.wide_below[1]);
        narrow_step(
            run, select(follows_on, run.point, Points{}), z, select(follows_on, run.now.d, z),
            select(has_next, d_norm, greater(d_norm, norm(z))), wide_below, power, followed);
        run.at = select(follows_on, onwards, 1);
        run.point = select(follows_on, next_point, broadcast<Reals>(reference.points[1]));
        assign_if(run.going, run.good_at, run.at);
        return z;
    }

    const Maths& maths_;
    StageLists<T>& lists_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
