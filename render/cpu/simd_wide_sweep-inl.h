// Sweeps a list of wide orbits. Each lane reads its own point and its own skip.
#include "render/cpu/simd_gather-inl.h"
#include "render/cpu/simd_orbit_row-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T, Family family>
HWY_NOINLINE HWY_FLATTEN void sweep_wide(const Perturbation<T, family>& maths, StageLists<T>& lists,
                                         int followed) {
    using Row = typename StageLists<T>::Row;
    using Mask = MaskOf<Simd<T>>;
    constexpr std::size_t rows = 4;  // A move is a long chain, which the other rows' moves overlap.
    constexpr int most_moves = 8;
    std::array<OrbitRow<T, family>, rows> orbits;
    RowObserver<T, family> observer{{}, {maths}, lists};

    const auto advance = [&](Row first, std::size_t size) JULIASCOPE_SIMD_LAMBDA {
        std::array<Mask, rows> going;
        for (std::size_t k = 0; k < rows; ++k) {
            orbits[k].load(first.below(k), wide_stage, followed);
            if (lists.keeps_derivatives)
                orbits[k].derivative = first.below(k).wides(derivative_column);
            going[k] = Mask::within(k * Simd<T>::lanes, size);
        }
        for (int move = 0; move < most_moves; ++move) {
            std::size_t left = 0;
            for (std::size_t k = 0; k < rows; ++k) {
                if (!any(going[k])) continue;
                maths.wide_move(orbits[k], going[k], followed, observer);
                going[k] = going[k] && orbits[k].stage == wide_stage &&
                           (family == Family::map || orbits[k].followed == followed);
                left += going[k].count();
            }
            if (4 * left < 3 * size) break;  // The rest are packed again first.
        }
    };
    lists.template sweep<rows>(list_number<int>(wide_stage, followed), advance,
                               [&](Row row, std::size_t k) JULIASCOPE_SIMD_LAMBDA {
                                   if (lists.seeks_cycles) orbits[k].end_if_repeating(row, maths);
                                   if (lists.keeps_derivatives)
                                       row.set(derivative_column, orbits[k].derivative);
                                   return orbits[k].store(row);
                               });
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
