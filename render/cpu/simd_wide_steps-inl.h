// The wide stage on vectors: wide_step() of all three kinds of deep frame.
//
// Skips of many lengths would scatter a vector's lanes all over the reference orbit. So the list is
// sorted, and in each part of it only the orbits that are furthest back move. They share one skip
// or one point, and the others wait for them to catch up.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_WIDE_STEPS) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_WIDE_STEPS
#undef JULIASCOPE_SIMD_WIDE_STEPS
#else
#define JULIASCOPE_SIMD_WIDE_STEPS
#endif

#include "render/cpu/simd_power_steps-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, bool c_varies>
class WideSteps {
public:
    using M = WideMaths<T>;
    using Mask = typename M::Mask;
    using Wides = typename M::Wides;
    using Row = typename OrbitList<T>::Row;

    WideSteps(const DeepFrame<T>& deep, WideOf<T> span, DeepBatch<T>& batch)
        : deep_(deep), span_(span), batch_(batch) {}

    // Stores an offset as the kind of number that suits it. Returns the lanes that are now narrow.
    HWY_INLINE Mask set_offset(Row row, Wides d, Mask may_narrow) const {
        Mask narrow = M::unless(may_narrow, M::less(d.exponent, M::ints(deep_.narrow_exponent)));
        if (!is_square_) narrow = M::both(narrow, M::less(d.exponent, huge_exponent()));
        row.set(offset_column,
                M::any(narrow) ? M::pick(narrow, {M::narrowed(d), M::ints(0)}, d) : d);
        return narrow;
    }

    HWY_NOINLINE HWY_FLATTEN void sweep(Course course) {
        const ReferenceView<T> reference = course == on_center ? deep_.center : deep_.zero;
        const Course after_rebase = std::max(course, on_zero);
        std::array<Fates, rows> fates;
        batch_.wide[course].sort(batch_.columns);
        batch_.template sweep<rows>(
            batch_.wide[course],
            [&](Row first, std::size_t size) HWY_ATTR {
                const std::span part(fates.data(), divide_up(size, M::lanes));
                for (std::size_t k = 0; k < part.size(); ++k) {
                    const Mask none = M::whether(false);
                    part[k] = {
                        hn::FirstN(typename M::Tag{}, std::min(size - k * M::lanes, M::lanes)),
                        none, none, none};
                }
                for (int moves = 0;
                     moves < most_moves && move_hindmost(first, part, reference, course); ++moves) {
                }
            },
            [&](Row row, std::size_t k, Exits& exits) HWY_ATTR {
                exits.send(batch_.done, fates[k].ended);
                if (c_varies && batch_.seeks_cycles) end_if_repeating<T>(row, deep_.frame.budget);
                exits.send(batch_.narrow[after_rebase], M::both(fates[k].rebased, fates[k].narrow));
                exits.send(batch_.narrow[course], fates[k].narrow);
                exits.send(batch_.wide[after_rebase], fates[k].rebased);
            });
    }

private:
    using Ints = typename M::Ints;
    using Exits = typename DeepBatch<T>::Exits;

    static constexpr std::size_t rows = 8;
    static constexpr int most_moves = 256;  // In one sweep.

    // Of one row's lanes.
    struct Fates {
        Mask going;  // In this sweep.
        Mask narrow;
        Mask rebased;
        Mask ended;
    };

    static HWY_INLINE Ints huge_exponent() { return M::ints(OffsetLimits<T>::huge_exponent); }

    // Returns false if no orbit is left to move.
    HWY_INLINE bool move_hindmost(Row first, std::span<Fates> fates,
                                  const ReferenceView<T>& reference, Course course) {
        Ints least = M::ints(reference.last + 1);
        for (std::size_t k = 0; k < fates.size(); ++k)
            least = M::pick(M::both(fates[k].going, M::less(first.below(k).ints(at_column), least)),
                            first.below(k).ints(at_column), least);
        const auto at =
            static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(typename M::IntTag{}, least)));
        if (at > reference.last) return false;

        // As Reference::longest_skip, but from the longest down. That finds the same one, since a
        // skip's limits are no higher than those of its first half.
        std::uint32_t half = (1U << std::countr_zero(at | std::bit_ceil(reference.last + 1))) / 2;
        while (half > 0 && at + 2 * half > reference.last) half /= 2;
        for (std::size_t k = 0; k < fates.size(); ++k) {
            const Row row = first.below(k);
            Mask left = M::both(fates[k].going, M::same(row.ints(at_column), M::ints(at)));
            const Mask in_budget = M::less(row.ints(count_column), M::ints(deep_.frame.budget));
            for (std::uint32_t part = half; part > 0 && M::any(left); part /= 2) {
                Mask skips = M::both(M::both(left, in_budget),
                                     M::less(row.ints(offset_column + 2),
                                             M::ints(reference.skips[at + part].limit)));
                if constexpr (c_varies)
                    skips = M::both(skips, M::less(row.ints(dc_column + 2),
                                                   M::ints(reference.drifts[at + part].limit)));
                if (!M::any(skips)) continue;
                skip(row, skips, reference, at, 2 * part, fates[k]);
                left = M::unless(left, skips);
            }
            if (M::any(left)) step(row, left, reference, at, course, fates[k]);
        }
        return true;
    }

    // An offset that may skip is far too small to take z out of the circle, or near to 0. So this
    // needs none of a step's tests.
    HWY_INLINE void skip(Row row, Mask lanes, const ReferenceView<T>& reference, std::uint32_t at,
                         std::uint32_t length, Fates& fates) {
        const Wides factor = M::all(reference.skips[at + length / 2].factor);
        const Wides drift =
            M::all(c_varies ? reference.drifts[at + length / 2].factor : WideOf<T>{});
        Wides next = M::product(factor, row.wides(offset_column));
        if constexpr (c_varies) next = M::sum(next, M::product(drift, row.wides(dc_column)));
        move(row, lanes, next, lanes, fates);
        const Ints taken = M::pick(lanes, M::ints(length), M::ints(0));
        row.set(at_column, hn::Add(row.ints(at_column), taken));
        row.set(count_column, hn::Add(row.ints(count_column), taken));
        if (reference.power > 2) note_norm(row, lanes, M::all(reference.points[at + length - 1]));
        if (!batch_.keeps_slopes) return;

        const Wides slope = row.wides(slope_column);
        row.set(slope_column,
                M::pick(lanes, c_varies ? carried(slope, factor, drift) : M::product(factor, slope),
                        slope));
        row.set(kept_since_column,
                M::pick(lanes, row.ints(count_column), row.ints(kept_since_column)));
    }

    HWY_INLINE void step(Row row, Mask lanes, const ReferenceView<T>& reference, std::uint32_t at,
                         Course course, Fates& fates) {
        const Frame<T>& frame = deep_.frame;
        const Wides d = row.wides(offset_column);
        const Wides point = M::all(reference.wide_points[at]);
        const Wides z = M::sum(point, d);
        const typename M::Points near_z = M::narrowed(z);
        Ints count = row.ints(count_column);
        if (frame.trap.exists())
            count = M::pick(M::both(lanes, VectorMaths<T>(frame).trapped(near_z)),
                            M::ints(frame.budget), count);
        const Mask inside = M::both(M::less(z.exponent, huge_exponent()),
                                    M::less(M::norm(near_z), M::all(frame.radius_squared)));
        const Mask goes_on = M::both(lanes, M::both(inside, M::less(count, M::ints(frame.budget))));
        const bool at_zero = at == 0 && (c_varies || course != on_center);
        const Mask rebases =
            at == reference.last ? goes_on
            : at_zero
                ? M::whether(false)
                : M::both(goes_on, M::smaller(is_square_ ? z : M::product(z, M::all(share_)), d));
        const Mask steps = M::unless(goes_on, rebases);

        const Wides factor = M::offset_factor(point, z, reference.power);
        Wides next = is_square_ ? M::product(factor, d) : M::careful_product(factor, d);
        if constexpr (c_varies) next = M::sum(next, row.wides(dc_column));
        if (batch_.keeps_slopes) trace_step(row, z, steps);
        if (reference.power > 2) note_norm(row, steps, near_z);
        move(row, lanes, M::pick(steps, next, z), goes_on, fates);
        row.set(at_column, M::pick(rebases, M::ints(0), M::one_more(row.ints(at_column), steps)));
        row.set(count_column, M::one_more(count, steps));
        fates.going = M::unless(fates.going, M::unless(lanes, steps));
        fates.rebased = M::either(fates.rebased, rebases);
        fates.ended = M::either(fates.ended, M::unless(lanes, goes_on));
    }

    HWY_INLINE void move(Row row, Mask lanes, Wides to, Mask may_narrow, Fates& fates) const {
        const Mask narrow =
            set_offset(row, M::pick(lanes, to, row.wides(offset_column)), may_narrow);
        fates.narrow = M::either(fates.narrow, narrow);
        fates.going = M::unless(fates.going, narrow);
    }

    // See parameter_tracer.h.
    [[nodiscard]] HWY_INLINE Wides carried(Wides slope, Wides factor, Wides drift) const {
        return M::sum(M::product(factor, M::widened(slope)), M::product(drift, M::all(span_)));
    }

    HWY_INLINE void trace_step(Row row, Wides z, Mask steps) {
        const int power = deep_.center.power;
        const Wides slope = row.wides(slope_column);
        Wides next;
        if constexpr (c_varies) {
            next = carried(slope, M::offset_factor(z, z, power), M::all(widened<T>({1, 0})));
        } else {
            next =
                M::widened(M::times(slope.digits, M::all(static_cast<T>(power))), slope.exponent);
            for (int i = 1; i < power; ++i) next = M::product(next, z);
        }
        row.set(slope_column, M::pick(steps, next, slope));
        PassedPoints<T> passed;
        passed.add(0, M::narrowed(z));
        batch_.keep(row, passed, 1);  // What the waiting lanes keep here, they will write over.
    }

    static HWY_INLINE void note_norm(Row row, Mask moved, typename M::Points before) {
        row.set(norm_before_column, M::pick(moved, M::norm(before), row.reals(norm_before_column)));
    }

    const DeepFrame<T>& deep_;
    const bool is_square_ = !c_varies && deep_.center.power == 2;
    const WideOf<T> share_ = widened<T>({largest_share<T>(deep_.center.power), 0});
    const WideOf<T> span_;
    DeepBatch<T>& batch_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
