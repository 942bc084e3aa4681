// A list of orbits, with a column for each of their numbers. A row is one vector's worth of orbits.
// Orbits end at different times, so those that go on are packed together again and no lane idles.
#if defined(JULIASCOPE_SIMD_COLUMNS) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_COLUMNS
#undef JULIASCOPE_SIMD_COLUMNS
#else
#define JULIASCOPE_SIMD_COLUMNS
#endif

#include <bit>

#include "render/core/frame.h"
#include "render/cpu/simd_number-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// Stores the lanes that a mask selects, one after another.
//
// Highway's Compress does this too, but with version 1.0.3 GCC rebuilds its table on the stack at
// every call, for all but vectors of 16 lanes. That would take most of the time.
template <typename T>
class Packer {
public:
    explicit HWY_INLINE Packer(SimdMask<T> mask) : mask_(mask.bits) {}

    // Writes a whole vector: the selected lanes, and then rubbish.
    HWY_INLINE void store(Simd<T> values, T* to) const {
        if constexpr (lanes == 1 || lanes > 8) {
            hn::StoreU(hn::Compress(values.vec, mask_), Tag{}, to);
        } else {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(Tag{}, mask_, bits.data());
            const auto order = hn::SetTableIndices(Tag{}, orders[bits[0]].data());
            hn::StoreU(hn::TableLookupLanes(values.vec, order), Tag{}, to);
        }
    }

private:
    using Tag = hn::ScalableTag<T>;
    static constexpr std::size_t lanes = Simd<T>::lanes;

    // For each mask, the numbers of its selected lanes.
    static constexpr auto orders = [] {
        std::array<std::array<hwy::MakeSigned<T>, lanes>, 256> table{};
        for (std::size_t mask = 0; mask < table.size(); ++mask) {
            for (std::size_t lane = 0, size = 0; lane < lanes; ++lane) {
                if ((mask >> lane & 1) != 0) table[mask][size++] = static_cast<int>(lane);
            }
        }
        return table;
    }();

    hn::Mask<Tag> mask_;
};

// `Capacity` includes the room for whole vectors to be read and written at the list's end. Integers
// are kept as the bits of a T. A complex number takes two columns, and a wide one three.
template <typename T, std::size_t Capacity, std::size_t Columns>
class OrbitColumns {
public:
    using Reals = Simd<T>;
    using Ints = IntOf<Reals>;

    class Row {
    public:
        explicit HWY_INLINE Row(T* first) : first_(first) {}

        [[nodiscard]] HWY_INLINE T* address(int column) const { return first_ + column * pitch; }
        [[nodiscard]] HWY_INLINE Row below(std::size_t rows) const {
            return Row(first_ + rows * Reals::lanes);
        }

        [[nodiscard]] HWY_INLINE Reals reals(int column) const {
            return Reals::load(address(column));
        }
        [[nodiscard]] HWY_INLINE Ints ints(int column) const {
            return reals(column).template same_bits<Ints>();
        }
        [[nodiscard]] HWY_INLINE Complex<Reals> points(int column) const {
            return {reals(column), reals(column + 1)};
        }
        [[nodiscard]] HWY_INLINE WideOf<Reals> wides(int column) const {
            return {points(column), ints(column + 2)};
        }

        HWY_INLINE void set(int column, Reals values) const { values.store(address(column)); }
        HWY_INLINE void set(int column, Ints values) const {
            set(column, values.template same_bits<Reals>());
        }
        HWY_INLINE void set(int column, Complex<Reals> values) const {
            set(column, values.re);
            set(column + 1, values.im);
        }
        HWY_INLINE void set(int column, WideOf<Reals> values) const {
            set(column, values.digits);
            set(column + 2, values.exponent);
        }

        // int_of() and wide_of() read a single lane.
        [[nodiscard]] HWY_INLINE ScalarOf<Ints> int_of(int column, std::size_t lane = 0) const {
            return std::bit_cast<ScalarOf<Ints>>(address(column)[lane]);
        }
        [[nodiscard]] HWY_INLINE WideOf<T> wide_of(int column) const {
            return {{*address(column), *address(column + 1)}, static_cast<int>(int_of(column + 2))};
        }

    private:
        T* first_;
    };

    // The row that starts at the orbit with that number.
    [[nodiscard]] HWY_INLINE Row row(std::size_t first) { return Row(&values_[first]); }

    // Appends the `wanted` lanes. `values_of` gives the vector for each of the `columns`. It may
    // read a later row of this same list, since the writing never overtakes the reading.
    template <typename ColumnNumbers, typename ValuesOf>
    HWY_INLINE void append(SimdMask<T> wanted, const ColumnNumbers& columns, ValuesOf values_of) {
        if (!any(wanted)) return;
        const Row end = row(size);
        size += wanted.count();
        const Packer<T> packer(wanted);
        for (const int column : columns) packer.store(values_of(column), end.address(column));
    }

    std::size_t size = 0;

private:
    // The extra vector keeps the columns from competing for the same places in the cache.
    static constexpr std::ptrdiff_t pitch = Capacity + Reals::lanes;
    alignas(64) std::array<T, pitch * Columns> values_;
};

// Writes the mirror image of the row of pixels that starts at `first`, as Frame::put would.
template <typename T, typename Value, typename Mirrored>
void mirror_row(const Frame<T>& frame, Value* values, std::uint32_t first, Mirrored mirrored) {
    if (frame.mirror == 0) return;
    const Value* from = values + first;
    Value* to = values + (frame.mirror - first - (frame.width - 1));
    if (to == from) return;
    JULIASCOPE_INDEPENDENT
    for (std::size_t i = 0, width = frame.width; i < width; ++i)
        to[i] = mirrored(from[width - 1 - i]);
}

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
