// A list of deep orbits that are all at the same stage, with a column for each of their numbers.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_ORBIT_LIST) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_ORBIT_LIST
#undef JULIASCOPE_SIMD_ORBIT_LIST
#else
#define JULIASCOPE_SIMD_ORBIT_LIST
#endif

#include <bit>
#include <span>

#include "render/cpu/simd_wide-inl.h"
#include "render/orbit/offset_limits.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// So many pixels are under way together. Their columns then stay in the level 2 cache.
constexpr std::size_t deep_batch_size = 1024;

constexpr std::size_t most_rows_together = 8;

// A complex number has two columns in a row, and a wide one has its exponent in a third.
enum Column : std::uint8_t {
    offset_column = 0,
    at_column = 3,
    count_column = at_column + 1,
    pixel_column = count_column + 1,  // Its number within the batch.
    slope_column = pixel_column + 1,
    kept_since_column = slope_column + 3,  // The count after its last skip.
    dc_column = kept_since_column + 1,
    norm_before_column = dc_column + 3,
    // An earlier offset, and then its `at` and its count.
    landmark_column = norm_before_column + 1,
    column_count = landmark_column + 5,
};

template <typename T>
class OrbitList : WideMaths<T> {
public:
    using Maths = WideMaths<T>;
    using Maths::lanes;
    using typename Maths::Int, typename Maths::Ints, typename Maths::IntTag, typename Maths::Mask;
    using typename Maths::Points, typename Maths::Reals, typename Maths::Tag, typename Maths::Wides;

    // One vector's worth of the list.
    class Row {
    public:
        explicit HWY_INLINE Row(T* first) : first_(first) {}

        [[nodiscard]] HWY_INLINE T* address(int column) const { return first_ + column * pitch; }

        [[nodiscard]] HWY_INLINE Reals reals(int column) const {
            return hn::LoadU(Tag{}, address(column));
        }
        [[nodiscard]] HWY_INLINE Ints ints(int column) const {
            return hn::BitCast(IntTag{}, reals(column));
        }
        [[nodiscard]] HWY_INLINE Points points(int column) const {
            return {reals(column), reals(column + 1)};
        }
        [[nodiscard]] HWY_INLINE Wides wides(int column) const {
            return {points(column), ints(column + 2)};
        }

        HWY_INLINE void set(int column, Reals values) const {
            hn::StoreU(values, Tag{}, address(column));
        }
        HWY_INLINE void set(int column, Ints values) const {
            set(column, hn::BitCast(Tag{}, values));
        }
        HWY_INLINE void set(int column, Points values) const {
            set(column, values.re);
            set(column + 1, values.im);
        }
        HWY_INLINE void set(int column, Wides values) const {
            set(column, values.digits);
            set(column + 2, values.exponent);
        }

        // These two are of one lane.
        [[nodiscard]] HWY_INLINE Int int_of(int column, std::size_t lane = 0) const {
            return std::bit_cast<Int>(address(column)[lane]);
        }
        [[nodiscard]] HWY_INLINE WideOf<T> wide_of(int column) const {
            return {{*address(column), *address(column + 1)}, static_cast<int>(int_of(column + 2))};
        }

        [[nodiscard]] HWY_INLINE Row below(std::size_t rows) const {
            return Row(first_ + rows * lanes);
        }

    private:
        T* first_;
    };

    [[nodiscard]] HWY_INLINE Row row(std::size_t first) { return Row(&values_[first]); }

    // So many rows past the end may run along. This stops them at their first test, and keeps them
    // within the tables that they read or write.
    HWY_INLINE void pad(std::size_t rows) {
        for (std::size_t k = 0; k < rows; ++k) {
            const Row spare = row(size).below(k);
            spare.set(offset_column, Maths::all(Complex<T>{infinite<T>, 0}));
            spare.set(at_column, Maths::ints(0));
            spare.set(pixel_column, Maths::ints(deep_batch_size));
        }
    }

    // `from` may be a later row of this very list.
    HWY_INLINE void append(Row from, Mask wanted, std::span<const int> columns) {
        const std::size_t added = hn::CountTrue(Tag{}, wanted);
        const Row end = row(size);
        size += added;
        if (added == 0 || (added == lanes && end.address(0) == from.address(0))) return;
        const Packer<T> packer(wanted);
        for (const int column : columns) packer.store(from.reals(column), end.address(column));
    }

    // By their place in the reference orbit.
    void sort(std::span<const int> columns) {
        std::array<std::uint32_t, deep_batch_size> order;
        for (std::size_t i = 0; i < size; ++i)
            order[i] = static_cast<std::uint32_t>(row(i).int_of(at_column) * deep_batch_size + i);
        const std::span keys(order.data(), size);
        if (std::ranges::is_sorted(keys)) return;
        std::ranges::sort(keys);
        std::array<T, deep_batch_size> before;
        for (const int column : columns) {
            T* values = row(0).address(column);
            std::copy_n(values, size, before.begin());
            for (std::size_t i = 0; i < size; ++i) values[i] = before[keys[i] % deep_batch_size];
        }
    }

    std::size_t size = 0;

private:
    static constexpr std::ptrdiff_t pitch = deep_batch_size + most_rows_together * lanes;
    alignas(64) std::array<T, pitch * column_count> values_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
