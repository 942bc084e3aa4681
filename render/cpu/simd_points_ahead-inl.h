// The points of a reference orbit that a sweep reads, where no orbit changes to another on the way.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_POINTS_AHEAD) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_POINTS_AHEAD
#undef JULIASCOPE_SIMD_POINTS_AHEAD
#else
#define JULIASCOPE_SIMD_POINTS_AHEAD
#endif

#include "render/cpu/simd_deep_batch-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// From the orbit's last point on they are not numbers, which fails every test.
template <typename T>
class PointsAhead {
public:
    explicit PointsAhead(const ReferenceView<T>& reference)
        : points_(reference.points),
          tail_at_(reference.last - std::min<std::uint32_t>(reference.last, steps_a_sweep)) {
        tail_.fill({{std::numeric_limits<T>::quiet_NaN(), 0}});
        std::copy(points_ + tail_at_, points_ + reference.last, tail_.begin());
    }

    // Calls `use` with a function from a row's number and a step to the points. Neighbours are
    // often at the same place, and then one read serves them all.
    template <std::size_t Rows, typename Use>
    HWY_INLINE auto for_rows(typename OrbitList<T>::Row first, Use use) const {
        const auto at = first.int_of(at_column);
        auto in_step = M::whether(true);
        for (std::size_t k = 0; k < Rows; ++k)
            in_step = M::both(in_step, M::same(first.below(k).ints(at_column), M::ints(at)));
        if (M::every(in_step))
            return use([points = from(at)](std::size_t /*k*/, int i)
                           HWY_ATTR { return M::all(points[i]); });

        std::array<const OrbitPoint<T>*, Rows * M::lanes> points;
        for (std::size_t lane = 0; lane < points.size(); ++lane)
            points[lane] = from(first.int_of(at_column, lane));
        return use([&](std::size_t k, int i) HWY_ATTR {
            return M::gathered([&](std::size_t lane) { return points[k * M::lanes + lane] + i; });
        });
    }

private:
    using M = WideMaths<T>;

    [[nodiscard]] const OrbitPoint<T>* from(std::int64_t at) const {
        return at < tail_at_ ? points_ + at : tail_.data() + (at - tail_at_);
    }

    const OrbitPoint<T>* points_;
    std::int64_t tail_at_;
    std::array<OrbitPoint<T>, 2 * std::size_t{steps_a_sweep}> tail_;
};

// The point at which each lane of a row stands.
template <typename T>
HWY_INLINE auto points_of(typename OrbitList<T>::Row row, const ReferenceView<T>& reference) {
    return WideMaths<T>::gathered(
        [&](std::size_t lane) { return reference.points + row.int_of(at_column, lane); });
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
