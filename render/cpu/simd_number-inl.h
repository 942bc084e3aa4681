// Simd<T> is one SIMD vector of floats, doubles or integers, with the operators of a scalar. So the
// maths of render/core and render/orbit runs on it as it stands; see render/orbit/lanes.h.
//
// Nothing here may be HWY_INLINE. The shared maths has no instruction set until it is inlined into
// its caller, and only then may these functions be inlined into the maths.
#if defined(JULIASCOPE_SIMD_NUMBER) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_NUMBER
#undef JULIASCOPE_SIMD_NUMBER
#else
#define JULIASCOPE_SIMD_NUMBER
#endif

#include <hwy/highway.h>

#include <array>
#include <limits>

#include "render/orbit/wide.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Highway's NEON types have constructors that leave the lanes unset, even in Simd{}. Elsewhere
// Simd{} is zero by itself, and a Simd with no braces must stay free of cost.
#undef JULIASCOPE_ZERO_ON_ARM
#if HWY_ARCH_ARM
#define JULIASCOPE_ZERO_ON_ARM(zero) = zero
#else
#define JULIASCOPE_ZERO_ON_ARM(zero)
#endif

// A truth value for each lane of a vector of T, or of the integers that are as wide as a T.
template <typename T>
struct SimdMask {
    using Tag = hn::ScalableTag<T>;

    SimdMask() = default;
    SimdMask(hn::Mask<Tag> of_lanes) : bits(of_lanes) {}
    SimdMask(bool of_all) : bits(hn::FirstN(Tag{}, of_all ? hn::MaxLanes(Tag{}) : 0)) {}

    // The lanes that hold entries of a list, if they start at its entry `first`.
    static SimdMask within(std::size_t first, std::size_t size) {
        return hn::FirstN(Tag{}, std::min(size - std::min(first, size), hn::MaxLanes(Tag{})));
    }

    [[nodiscard]] std::size_t count() const { return hn::CountTrue(Tag{}, bits); }

    friend HWY_ATTR bool any(SimdMask a) { return !hn::AllFalse(Tag{}, a.bits); }
    friend HWY_ATTR bool all(SimdMask a) { return hn::AllTrue(Tag{}, a.bits); }
    friend HWY_ATTR SimdMask operator!(SimdMask a) { return hn::Not(a.bits); }
    friend HWY_ATTR SimdMask operator&&(SimdMask a, SimdMask b) { return hn::And(a.bits, b.bits); }
    friend HWY_ATTR SimdMask operator||(SimdMask a, SimdMask b) { return hn::Or(a.bits, b.bits); }
    // A bool is often a constant, and these then cost nothing.
    friend HWY_ATTR SimdMask operator&&(SimdMask a, bool b) { return b ? a : SimdMask(false); }
    friend HWY_ATTR SimdMask operator&&(bool a, SimdMask b) { return b && a; }
    friend HWY_ATTR SimdMask operator||(bool a, SimdMask b) { return a ? SimdMask(true) : b; }

    hn::Mask<Tag> bits JULIASCOPE_ZERO_ON_ARM(hn::FirstN(Tag{}, 0));
};

template <typename Value>
struct Simd {
    using Tag = hn::ScalableTag<Value>;
    using Scalar = Value;
    using Int = Simd<hwy::MakeSigned<Value>>;
    using Count = Int;
    using Mask = SimdMask<hwy::MakeFloat<Value>>;
    static constexpr std::size_t lanes = hn::MaxLanes(Tag{});

    Simd() = default;
    Simd(hn::Vec<Tag> of_lanes) : vec(of_lanes) {}
    template <typename Number>
    requires std::is_scalar_v<Number> Simd(Number of_all)
        : vec(hn::Set(Tag{}, static_cast<Value>(of_all))) {}

    static Simd counting_from(std::size_t first) {
        return hn::Iota(Tag{}, static_cast<Value>(static_cast<std::int32_t>(first)));
    }
    static Simd load(const Value* from) { return hn::LoadU(Tag{}, from); }
    void store(Value* to) const { hn::StoreU(vec, Tag{}, to); }

    // Stores each lane as a 32-bit float or integer.
    template <typename Short>
    void store_as(Short* to) const {
        const hn::Rebind<Short, Tag> shorts;
        if constexpr (std::is_same_v<Short, Value>) {
            store(to);
        } else if constexpr (sizeof(Short) == sizeof(Value)) {
            hn::StoreU(hn::ConvertTo(shorts, vec), shorts, to);
        } else {
            hn::StoreU(hn::DemoteTo(shorts, vec), shorts, to);
        }
    }

    template <typename Other>
    [[nodiscard]] Other same_bits() const {
        return hn::BitCast(typename Other::Tag{}, vec);
    }

    // Counts pass 2^31, so integers are added as unsigned. With NEON, GCC assumes that signed lanes
    // never overflow.
    [[nodiscard]] auto wrapping() const {
        if constexpr (std::is_floating_point_v<Value>)
            return vec;
        else
            return hn::BitCast(hn::RebindToUnsigned<Tag>{}, vec);
    }

    friend HWY_ATTR Simd operator+(Simd a, Simd b) {
        return hn::BitCast(Tag{}, hn::Add(a.wrapping(), b.wrapping()));
    }
    friend HWY_ATTR Simd operator-(Simd a, Simd b) {
        return hn::BitCast(Tag{}, hn::Sub(a.wrapping(), b.wrapping()));
    }
    friend HWY_ATTR Simd operator*(Simd a, Simd b) { return hn::Mul(a.vec, b.vec); }
    friend HWY_ATTR Simd operator>>(Simd a, int bits) { return hn::ShiftRightSame(a.vec, bits); }
    friend HWY_ATTR Simd lesser(Simd a, Simd b) { return hn::Min(a.vec, b.vec); }
    friend HWY_ATTR Simd greater(Simd a, Simd b) { return hn::Max(a.vec, b.vec); }

    // The compiler folds its own negation into a multiply-add, but not Highway's.
    friend HWY_ATTR Simd operator-(Simd a) {
        if constexpr (HWY_NATIVE_FMA && std::is_floating_point_v<Value>)
            return hn::Vec<Tag>{-a.vec.raw};
        else
            return hn::Neg(a.vec);
    }

    // Highway's MulAdd rounds twice if the CPU has no fused multiply-add, which would change
    // counts.
    friend HWY_ATTR Simd fma(Simd a, Simd b, Simd c) {
        if constexpr (HWY_NATIVE_FMA) return hn::MulAdd(a.vec, b.vec, c.vec);
        std::array<std::array<Value, lanes>, 3> parts{};
        a.store(parts[0].data());
        b.store(parts[1].data());
        c.store(parts[2].data());
        for (std::size_t i = 0; i < lanes; ++i)
            parts[0][i] = std::fma(parts[0][i], parts[1][i], parts[2][i]);
        return load(parts[0].data());
    }

    friend HWY_ATTR Mask operator==(Simd a, Simd b) { return as_mask(hn::Eq(a.vec, b.vec)); }
    friend HWY_ATTR Mask operator<(Simd a, Simd b) { return as_mask(hn::Lt(a.vec, b.vec)); }
    friend HWY_ATTR Mask operator>(Simd a, Simd b) { return b < a; }
    friend HWY_ATTR Mask operator>=(Simd a, Simd b) { return b <= a; }
    friend HWY_ATTR Mask operator<=(Simd a, Simd b) {
        if constexpr (std::is_floating_point_v<Value>)
            return hn::Le(a.vec, b.vec);
        else
            return !(b < a);
    }

    // For counts; see render/orbit/lanes.h. Only in 32 bits can a count reach the sign.
    friend HWY_ATTR Mask is_below(Simd a, Simd b) {
        if constexpr (sizeof(Value) > sizeof(std::uint32_t)) return a < b;
        const Simd sign = std::numeric_limits<Value>::min();
        return a + sign < b + sign;
    }

    // With AVX2, three bitwise operations are quicker than GCC's code for a blend.
    friend HWY_ATTR Simd select(Mask mask, Simd if_so, Simd if_not) {
        const auto bits = hn::RebindMask(Tag{}, mask.bits);
        if constexpr (HWY_TARGET != HWY_AVX2) return hn::IfThenElse(bits, if_so.vec, if_not.vec);
        return hn::IfVecThenElse(hn::VecFromMask(Tag{}, bits), if_so.vec, if_not.vec);
    }

    // Adds 1 to the lanes in `mask`. AVX-512 can mask an addition; elsewhere the 1 is masked.
    void count(Mask mask) {
        const auto ones = hn::IfThenElseZero(hn::RebindMask(Tag{}, mask.bits), Simd(1).vec);
        *this = sizeof vec == 64 ? select(mask, *this + 1, *this) : *this + ones;
    }

    // For this and larger_exponent(), see OneLane in render/orbit/lanes.h.
    static Simd power_of_two(Int exponent) {
        const Int biased = greater(exponent + Bits::bias, Int(0));
        return hn::BitCast(Tag{}, hn::ShiftLeft<Bits::shift>(biased.vec));
    }

    // Infinity's bits are a mask for the exponent. Vectors compare the results faster as floats.
    static Int larger_exponent(Simd a, Simd b) {
        const auto infinity = Simd(std::numeric_limits<Value>::infinity()).vec;
        const auto larger = hn::Max(hn::And(a.vec, infinity), hn::And(b.vec, infinity));
        const auto biased =
            hn::ShiftRight<Bits::shift>(hn::BitCast(hn::RebindToUnsigned<Tag>{}, larger));
        return Int(hn::BitCast(typename Int::Tag{}, biased)) - Bits::bias;
    }

    hn::Vec<Tag> vec JULIASCOPE_ZERO_ON_ARM(hn::Zero(Tag{}));

private:
    using Bits = BitLayout<Value>;

    static Mask as_mask(hn::Mask<Tag> bits) { return hn::RebindMask(typename Mask::Tag{}, bits); }
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
