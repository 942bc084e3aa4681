// The numbers of deep zoom on vectors: wide.h again, for many pixels at once, with the same names
// and the same bits.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_WIDE) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_WIDE
#undef JULIASCOPE_SIMD_WIDE
#else
#define JULIASCOPE_SIMD_WIDE
#endif

#include "render/cpu/simd_orbits-inl.h"
#include "render/orbit/wide.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

template <typename T>
struct WideMaths {
    using Tag = hn::ScalableTag<T>;
    using IntTag = hn::RebindToSigned<Tag>;
    using Int = hn::TFromD<IntTag>;  // As wide as T, so that masks serve both.
    using Reals = hn::Vec<Tag>;
    using Ints = hn::Vec<IntTag>;
    using Mask = hn::Mask<Tag>;
    using Points = typename VectorMaths<T>::Orbits;
    using Bits = BitLayout<T>;
    static constexpr std::size_t lanes = hn::MaxLanes(Tag{});

    struct Wides {
        Points digits;
        Ints exponent;
    };

    static HWY_INLINE Reals all(T value) { return hn::Set(Tag{}, value); }
    static HWY_INLINE Ints ints(std::int64_t n) { return hn::Set(IntTag{}, static_cast<Int>(n)); }
    static HWY_INLINE Points all(Complex<T> z) { return {all(z.re), all(z.im)}; }
    static HWY_INLINE Wides all(WideOf<T> z) { return {all(z.digits), ints(z.exponent)}; }

    static HWY_INLINE Mask whether(bool is_so) { return hn::FirstN(Tag{}, is_so ? lanes : 0); }
    static HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Tag{}, mask); }
    static HWY_INLINE bool every(Mask mask) { return hn::AllTrue(Tag{}, mask); }
    static HWY_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
    static HWY_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
    static HWY_INLINE Mask unless(Mask a, Mask b) { return hn::AndNot(b, a); }
    static HWY_INLINE Mask less(Reals a, Reals b) { return hn::Lt(a, b); }
    static HWY_INLINE Mask less(Ints a, Ints b) { return hn::RebindMask(Tag{}, hn::Lt(a, b)); }
    static HWY_INLINE Mask same(Ints a, Ints b) { return hn::RebindMask(Tag{}, hn::Eq(a, b)); }

    static HWY_INLINE Reals pick(Mask mask, Reals a, Reals b) { return hn::IfThenElse(mask, a, b); }
    static HWY_INLINE Ints pick(Mask mask, Ints a, Ints b) {
        return hn::IfThenElse(hn::RebindMask(IntTag{}, mask), a, b);
    }
    static HWY_INLINE Points pick(Mask mask, Points a, Points b) {
        return {pick(mask, a.re, b.re), pick(mask, a.im, b.im)};
    }
    static HWY_INLINE Wides pick(Mask mask, Wides a, Wides b) {
        return {pick(mask, a.digits, b.digits), pick(mask, a.exponent, b.exponent)};
    }

    // A mask's lanes are -1 as integers.
    static HWY_INLINE Ints one_more(Ints n, Mask mask) {
        return hn::Sub(n, hn::BitCast(IntTag{}, hn::VecFromMask(Tag{}, mask)));
    }

    static HWY_INLINE Reals fused(Reals a, Reals b, Reals c) {
        return VectorMaths<T>::fused(a, b, c);
    }
    static HWY_INLINE Reals norm(Points z) { return VectorMaths<T>::norm(z); }
    static HWY_INLINE Points sum(Points a, Points b) {
        return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)};
    }
    static HWY_INLINE Points times(Points z, Reals factor) {
        return {hn::Mul(z.re, factor), hn::Mul(z.im, factor)};
    }
    static HWY_INLINE Points product(Points a, Points b) {
        return {hn::MulSub(a.re, b.re, hn::Mul(a.im, b.im)),
                fused(a.re, b.im, hn::Mul(a.im, b.re))};
    }

    static HWY_INLINE Points scaled(Points z, Ints exponent) {
        const Ints field = hn::Max(hn::Add(exponent, ints(Bits::bias)), ints(0));
        return times(z, hn::BitCast(Tag{}, hn::ShiftLeft<Bits::shift>(field)));
    }

    // The exponent's bits are in the same order as the sizes, and a vector unit compares those
    // faster than it does long integers.
    static HWY_INLINE Wides widened(Points z, Ints exponent = ints(0)) {
        const Reals only_exponent = all(std::numeric_limits<T>::infinity());
        const Reals larger = hn::Max(hn::And(z.re, only_exponent), hn::And(z.im, only_exponent));
        const hn::RebindToUnsigned<Tag> words;
        const Ints field =
            hn::BitCast(IntTag{}, hn::ShiftRight<Bits::shift>(hn::BitCast(words, larger)));
        const Ints top = hn::Sub(field, ints(Bits::bias));
        const Wides wide{scaled(z, hn::Neg(top)), hn::Add(exponent, top)};
        const Mask not_zero =
            both(less(all(0), larger), less(ints(Wide::exponent_of_zero), wide.exponent));
        return pick(not_zero, wide, all(WideOf<T>{}));
    }

    static HWY_INLINE Wides widened(Wides z) { return widened(z.digits, z.exponent); }
    static HWY_INLINE Points narrowed(Wides z) { return scaled(z.digits, z.exponent); }

    static HWY_INLINE Wides product(Wides a, Wides b) {
        return widened(product(a.digits, b.digits), hn::Add(a.exponent, b.exponent));
    }

    static HWY_INLINE Wides careful_product(Wides a, Wides b) {
        const Points x = a.digits;
        const Points y = b.digits;
        const Points rough = product(x, y);
        return widened({hn::Sub(rough.re, hn::MulSub(x.im, y.im, hn::Mul(x.im, y.im))),
                        hn::Add(rough.im, hn::MulSub(x.im, y.re, hn::Mul(x.im, y.re)))},
                       hn::Add(a.exponent, b.exponent));
    }

    static HWY_INLINE Wides sum(Wides a, Wides b) {
        const Ints top = hn::Max(a.exponent, b.exponent);
        return widened(sum(scaled(a.digits, hn::Sub(a.exponent, top)),
                           scaled(b.digits, hn::Sub(b.exponent, top))),
                       top);
    }

    static HWY_INLINE Mask smaller(Wides a, Wides b) {
        const Ints gap = hn::Sub(a.exponent, b.exponent);
        return both(less(gap, ints(2)), less(norm(scaled(a.digits, gap)), norm(b.digits)));
    }

    // See power_perturbation.h.
    template <typename Numbers>
    static HWY_INLINE Numbers offset_factor(Numbers point, Numbers z, int power) {
        Numbers total = sum(point, z);
        Numbers point_power = point;
        for (int i = 2; i < power; ++i) {
            point_power = product(point_power, point);
            total = sum(product(total, z), point_power);
        }
        return total;
    }

#if HWY_TARGET != HWY_SCALAR  // One lane cannot be split.
    // `address` gives the complex number for a lane. They are read one by one, since a gather
    // instruction is no faster, and on many CPUs far slower.
    template <typename Address>
    static HWY_INLINE Points gathered(Address address) {
        if constexpr (Bits::is_float) {
            const Reals low = joined<1>(Tag{}, 0, address);
            const Reals high = joined<1>(Tag{}, lanes / 2, address);
            return {hn::ConcatEven(Tag{}, high, low), hn::ConcatOdd(Tag{}, high, low)};
        } else {
            const Reals even = joined<2>(Tag{}, 0, address);
            const Reals odd = joined<2>(Tag{}, 1, address);
            return {hn::InterleaveLower(Tag{}, even, odd), hn::InterleaveUpper(Tag{}, even, odd)};
        }
    }

    // From a table. The places go by way of memory, which is quicker than taking a vector apart.
    template <typename Entry>
    static HWY_INLINE Points gathered(const Entry* table, Ints at) {
        std::array<Int, lanes> places;
        hn::StoreU(at, IntTag{}, places.data());
        const volatile Int* stored = places.data();
        return gathered([&](std::size_t lane) { return table + stored[lane]; });
    }

private:
    // The numbers of every `Stride`th lane from `first` on, side by side.
    template <std::size_t Stride, typename Part, typename Address>
    static HWY_INLINE hn::Vec<Part> joined(Part part, std::size_t first, Address address) {
        constexpr std::size_t numbers = hn::MaxLanes(Part{}) / 2;
        if constexpr (numbers == 1) {
            return hn::LoadU(part, &address(first)->re);
        } else {
            const hn::Half<Part> half;
            return hn::Combine(part, joined<Stride>(half, first + Stride * numbers / 2, address),
                               joined<Stride>(half, first, address));
        }
    }
#endif
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
