// Reads the points of a reference orbit into vectors, where each lane may be at a point of its own.
#include "render/cpu/simd_stage_lists-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// The complex numbers of every `Stride`th lane from `first` on, side by side in one vector.
template <std::size_t Stride, typename Tag, typename Address>
HWY_INLINE hn::Vec<Tag> side_by_side(Tag tag, std::size_t first, Address address) {
    constexpr std::size_t numbers = hn::MaxLanes(Tag{}) / 2;
    if constexpr (numbers == 1) {
        return hn::LoadU(tag, &address(first)->re);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, side_by_side<Stride>(half, first + Stride * numbers / 2, address),
                           side_by_side<Stride>(half, first, address));
    }
}

// `address` gives the point for a lane. They are read one by one, since a gather instruction is no
// faster, and on many CPUs far slower.
template <typename T, typename Address>
HWY_INLINE Complex<Simd<T>> gathered(Address address) {
    const hn::ScalableTag<T> tag;
    if constexpr (BitLayout<T>::is_float) {
        const auto low = side_by_side<1>(tag, 0, address);
        const auto high = side_by_side<1>(tag, Simd<T>::lanes / 2, address);
        return {hn::ConcatEven(tag, high, low), hn::ConcatOdd(tag, high, low)};
    } else {
        const auto even = side_by_side<2>(tag, 0, address);
        const auto odd = side_by_side<2>(tag, 1, address);
        return {hn::InterleaveLower(tag, even, odd), hn::InterleaveUpper(tag, even, odd)};
    }
}

// The indices go by way of memory, which is quicker than taking a vector apart.
template <typename T>
HWY_INLINE Complex<Simd<T>> points_at(const OrbitPoint<T>* points, IntOf<Simd<T>> at) {
    std::array<hwy::MakeSigned<T>, Simd<T>::lanes> indices;
    at.store(indices.data());
    const volatile auto* stored = indices.data();
    return gathered<T>([&](std::size_t lane) { return points + stored[lane]; });
}

// The point at which each lane of a row stands.
template <typename T>
HWY_INLINE Complex<Simd<T>> points_of(const OrbitPoint<T>* points,
                                      typename StageLists<T>::Row row) {
    return gathered<T>([&](std::size_t lane) { return points + row.int_of(at_column, lane); });
}

// The reference orbit's points, for a sweep in which no orbit is rebased. From the last point on
// they are NaN, which fails every test, so the sweep needs no test for the reference orbit's end.
template <typename T>
class PointsAhead {
public:
    explicit PointsAhead(const ReferenceView<T>& reference)
        : points_(reference.points),
          tail_at_(reference.last - std::min<std::uint32_t>(reference.last, steps_a_sweep)) {
        tail_.fill({{std::numeric_limits<T>::quiet_NaN(), 0}});
        std::copy(points_ + tail_at_, points_ + reference.last, tail_.begin());
    }

    // Calls `use` with a function that gives the points for a row's number and a step. Neighbours
    // are often at the same point, and then one read serves them all.
    template <std::size_t Rows, typename Use>
    HWY_INLINE void for_rows(typename StageLists<T>::Row first, Use use) const {
        constexpr std::size_t lanes = Simd<T>::lanes;
        const auto at = first.int_of(at_column);
        SimdMask<T> in_step = true;
        for (std::size_t k = 0; k < Rows; ++k)
            in_step = in_step && first.below(k).ints(at_column) == at;
        if (all(in_step)) {
            return use([points = from(at)](std::size_t /*k*/, int i)
                           JULIASCOPE_SIMD_LAMBDA { return broadcast<Simd<T>>(points[i]); });
        }
        std::array<const OrbitPoint<T>*, Rows * lanes> points;
        for (std::size_t lane = 0; lane < points.size(); ++lane)
            points[lane] = from(first.int_of(at_column, lane));
        use([&](std::size_t k, int i) JULIASCOPE_SIMD_LAMBDA {
            return gathered<T>([&](std::size_t lane) { return points[k * lanes + lane] + i; });
        });
    }

private:
    [[nodiscard]] const OrbitPoint<T>* from(std::int64_t at) const {
        return at < tail_at_ ? points_ + at : tail_.data() + (at - tail_at_);
    }

    const OrbitPoint<T>* points_;
    std::int64_t tail_at_;
    std::array<OrbitPoint<T>, 2 * std::size_t{steps_a_sweep}> tail_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
