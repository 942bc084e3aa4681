// Sweeps a list of wide orbits.
//
// Skips of many lengths would scatter a vector's lanes all over the reference orbit. So the list is
// sorted, and in each part of it only the orbits that are furthest back move. They share one skip
// or one point, and the others wait for them to catch up.
#include "render/base/size.h"
#include "render/cpu/simd_orbit_row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, Family family>
class WideSweep {
public:
    WideSweep(const Perturbation<T, family>& maths, StageLists<T>& lists)
        : maths_(maths), lists_(lists) {}

    HWY_NOINLINE HWY_FLATTEN void sweep(int followed) {
        const ReferenceView<T> reference = maths_.reference(followed);
        lists_.sort(lists_.list(wide_stage, followed));
        const auto advance = [&](Row first, std::size_t size) JULIASCOPE_SIMD_LAMBDA {
            const std::size_t rows = divide_up(size, Reals::lanes);
            for (std::size_t k = 0; k < rows; ++k) {
                rows_[k].load(first.below(k), wide_stage, followed);
                if (lists_.keeps_derivatives) rows_[k].load_derivative(first.below(k));
                going_[k] = Mask::within(k * Reals::lanes, size);
            }
            for (int moves = 0; moves < most_moves && move_hindmost(rows, reference);) ++moves;
        };
        lists_.template sweep<most_rows_together>(
            list_number<int>(wide_stage, followed), advance,
            [&](Row row, std::size_t k) JULIASCOPE_SIMD_LAMBDA {
                if (lists_.seeks_cycles) rows_[k].end_if_repeating(row, maths_);
                if (lists_.keeps_derivatives) rows_[k].store_derivative(row);
                return rows_[k].store(row);
            });
    }

private:
    using Reals = Simd<T>;
    using Ints = IntOf<Reals>;
    using Mask = MaskOf<Reals>;
    using Row = typename StageLists<T>::Row;

    static constexpr int most_moves = 256;  // In one sweep.

    // Returns false if no orbit is left to move.
    HWY_INLINE bool move_hindmost(std::size_t rows, const ReferenceView<T>& reference) {
        Ints least = reference.last + 1;
        for (std::size_t k = 0; k < rows; ++k)
            assign_if(going_[k] && rows_[k].at < least, least, rows_[k].at);
        const auto at = static_cast<std::uint32_t>(
            hn::GetLane(hn::MinOfLanes(typename Ints::Tag{}, least.vec)));
        if (at > reference.last) return false;

        // As ReferenceView::longest_skip, but from the longest down. Both find the same skip, since
        // a skip's limits are no higher than those of its first half.
        std::uint32_t longest = 1U << std::countr_zero(at | std::bit_ceil(reference.last + 1));
        while (longest > 1 && at + longest > reference.last) longest /= 2;
        RowObserver<T, family> observer{{maths_}, lists_};
        for (std::size_t k = 0; k < rows; ++k) {
            OrbitRow<T, family>& row = rows_[k];
            Mask left = going_[k] && row.at == at;
            const Mask in_budget = row.count < maths_.frame.budget;
            for (std::uint32_t half = longest / 2; half > 0 && any(left); half /= 2) {
                Mask skips = left && in_budget && row.d.exponent < reference.skips[at + half].limit;
                if constexpr (family == Family::map)
                    skips = skips && row.dc.exponent < reference.dc_skips[at + half].limit;
                if (!any(skips)) continue;
                maths_.skip(row, skips, reference, at, 2 * half, observer);
                left = left && !skips;
            }
            // An orbit that is rebased may belong to another list now.
            if (any(left))
                going_[k] = !maths_.wide_step(row, left, reference, at, observer) && going_[k];
            going_[k] = going_[k] && row.stage == wide_stage;
        }
        return true;
    }

    const Perturbation<T, family>& maths_;
    StageLists<T>& lists_;
    std::array<OrbitRow<T, family>, most_rows_together> rows_{};
    std::array<Mask, most_rows_together> going_{};  // The lanes that still move in this sweep.
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
