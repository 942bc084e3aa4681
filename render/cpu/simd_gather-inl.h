// Reads the tables of a reference orbit into vectors, where each lane may be at a point of its own.
#if defined(JULIASCOPE_SIMD_GATHER) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_GATHER
#undef JULIASCOPE_SIMD_GATHER
#else
#define JULIASCOPE_SIMD_GATHER
#endif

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

// A vector of the integers that `value` gives for each lane. The compiler's own vector type keeps
// them in registers. To load them from an array would stall until each was written.
template <typename Int, typename Value>
HWY_INLINE Simd<Int> gathered_ints(Value value) {
    using Vector [[gnu::vector_size(Simd<Int>::lanes * sizeof(Int))]] = Int;
    Vector values{};
    JULIASCOPE_UNROLL
    for (std::size_t lane = 0; lane < Simd<Int>::lanes; ++lane)
        values[lane] = static_cast<Int>(value(lane));
    return Simd<Int>::load(reinterpret_cast<const Int*>(&values));
}

// Reads single lanes of a vector. They go by way of memory, which is quicker than extracting them.
template <typename Int>
class LaneValues {
public:
    explicit HWY_INLINE LaneValues(Simd<Int> of_lanes) { of_lanes.store(values_.data()); }
    HWY_INLINE Int operator[](std::size_t lane) const {
        return static_cast<const volatile Int*>(values_.data())[lane];
    }

private:
    std::array<Int, Simd<Int>::lanes> values_;
};

// The overloads for vectors of entry_at() and for_each_lane() in render/orbit/lanes.h. As in
// simd_number-inl.h, they may not be HWY_INLINE.
template <typename T>
Complex<Simd<T>> entry_at(const OrbitPoint<T>* points, IntOf<Simd<T>> index) {
    const LaneValues at(index);
    return gathered<T>([&](std::size_t lane) { return points + at[lane]; });
}

template <std::integral Entry, typename Int>
Simd<Int> entry_at(const Entry* table, Simd<Int> index) {
    const LaneValues at(index);
    return gathered_ints<Int>([&](std::size_t lane) { return table[at[lane]]; });
}

template <typename T>
WideOf<Simd<T>> entry_at(const WideOf<T>* table, IntOf<Simd<T>> index) {
    const LaneValues at(index);
    return {gathered<T>([&](std::size_t lane) { return &table[at[lane]].digits; }),
            gathered_ints<hwy::MakeSigned<T>>(
                [&](std::size_t lane) { return table[at[lane]].exponent; })};
}

template <typename T>
SkipOf<Simd<T>> entry_at(const SkipOf<T>* table, IntOf<Simd<T>> index) {
    using Int = hwy::MakeSigned<T>;
    const LaneValues at(index);
    std::array<const SkipOf<T>*, Simd<T>::lanes> of;
    for (std::size_t lane = 0; lane < of.size(); ++lane) of[lane] = table + at[lane];
    SkipOf<Simd<T>> skips;
    JULIASCOPE_UNROLL
    for (int i = 0; i < SkipOf<T>::term_count; ++i)
        skips.terms[i] = gathered<T>([&](std::size_t lane) { return of[lane]->terms + i; });
    skips.shift = {gathered<T>([&](std::size_t lane) { return &of[lane]->shift.digits; }),
                   gathered_ints<Int>([&](std::size_t lane) { return of[lane]->shift.exponent; })};
    skips.exponent = gathered_ints<Int>([&](std::size_t lane) { return of[lane]->exponent; });
    skips.unit = gathered_ints<Int>([&](std::size_t lane) { return of[lane]->unit; });
    skips.length = gathered_ints<Int>([&](std::size_t lane) { return of[lane]->length; });
    skips.least_gain = 0;  // Only the scalar loop traces the inside.
    return skips;
}

template <typename Int, typename Function>
Simd<Int> for_each_lane(Simd<Int> a, Simd<Int> b, Simd<Int> c, Function function) {
    const LaneValues first(a);
    const LaneValues second(b);
    const LaneValues third(c);
    return gathered_ints<Int>([&](std::size_t lane) {
        return function(static_cast<std::uint32_t>(first[lane]), static_cast<int>(second[lane]),
                        static_cast<int>(third[lane]));
    });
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
          wide_below_(reference.wide_below),
          tail_at_(reference.last - std::min<std::uint32_t>(reference.last, steps_a_sweep)) {
        tail_.fill({{std::numeric_limits<T>::quiet_NaN(), 0}});
        std::copy(points_ + tail_at_, points_ + reference.last, tail_.begin());
    }

    // Calls `use` with two functions of a row's number and a step. They give the points, and the
    // `wide_below` of the next points. Neighbours are often at the same point, and then one read
    // serves them all.
    template <std::size_t Rows, typename Use>
    HWY_INLINE void for_rows(typename StageLists<T>::Row first, Use use) const {
        constexpr std::size_t lanes = Simd<T>::lanes;
        const auto at = first.int_of(at_column);
        SimdMask<T> in_step = true;
        for (std::size_t k = 0; k < Rows; ++k)
            in_step = in_step && first.below(k).ints(at_column) == at;
        if (all(in_step)) {
            return use([points = from(at)](std::size_t /*k*/, int i)
                           JULIASCOPE_SIMD_LAMBDA { return broadcast<Simd<T>>(points[i]); },
                       [next = wide_below_ + at + 1](std::size_t /*k*/, int i)
                           JULIASCOPE_SIMD_LAMBDA { return IntOf<Simd<T>>(next[i]); });
        }
        std::array<const OrbitPoint<T>*, Rows * lanes> points;
        for (std::size_t lane = 0; lane < points.size(); ++lane)
            points[lane] = from(first.int_of(at_column, lane));
        use(
            [&](std::size_t k, int i) JULIASCOPE_SIMD_LAMBDA {
                return gathered<T>([&](std::size_t lane) { return points[k * lanes + lane] + i; });
            },
            [&](std::size_t k, int i) JULIASCOPE_SIMD_LAMBDA {
                return gathered_ints<hwy::MakeSigned<T>>([&](std::size_t lane) {
                    return wide_below_[first.below(k).int_of(at_column, lane) + i + 1];
                });
            });
    }

private:
    [[nodiscard]] const OrbitPoint<T>* from(std::int64_t at) const {
        return at < tail_at_ ? points_ + at : tail_.data() + (at - tail_at_);
    }

    const OrbitPoint<T>* points_;
    const std::int16_t* wide_below_;
    std::int64_t tail_at_;
    std::array<OrbitPoint<T>, 2 * std::size_t{steps_a_sweep}> tail_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
