// The escape arithmetic on vectors: escape.h again, for many pixels at once.
//
// Highway includes this once per instruction set, so its guard flips with HWY_TARGET_TOGGLE.
#if defined(JULIASCOPE_SIMD_ORBITS) == defined(HWY_TARGET_TOGGLE)
#ifdef JULIASCOPE_SIMD_ORBITS
#undef JULIASCOPE_SIMD_ORBITS
#else
#define JULIASCOPE_SIMD_ORBITS
#endif

#include <hwy/highway.h>

#include <array>
#include <cmath>

#include "render/core/frame.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Moves the lanes that a mask selects to the front of a vector.
//
// Highway's Compress does this too, but with version 1.0.3 GCC rebuilds its table on the stack at
// every call, for all but vectors of 16 lanes. That would take most of the time.
template <typename T>
class Packer {
public:
    using Tag = hn::ScalableTag<T>;

    explicit HWY_INLINE Packer(hn::Mask<Tag> mask) : mask_(mask) {}

    HWY_INLINE void store(hn::Vec<Tag> values, T* to) const {
        if constexpr (lanes == 1 || lanes > 8) {
            hn::StoreU(hn::Compress(values, mask_), Tag{}, to);
        } else {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(Tag{}, mask_, bits.data());
            const auto order = hn::SetTableIndices(Tag{}, orders[bits[0]].data());
            hn::StoreU(hn::TableLookupLanes(values, order), Tag{}, to);
        }
    }

private:
    static constexpr std::size_t lanes = hn::MaxLanes(Tag{});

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

// Frame::put's second copy, for the whole row that starts at the index `first`.
template <typename T, typename Entry>
void mirror_row(const Frame<T>& frame, Entry* entries, std::uint32_t first) {
    if (frame.mirror == 0) return;
    const Entry* from = entries + first;
    Entry* to = entries + (frame.mirror - first - (frame.width - 1));
    if (to != from) std::reverse_copy(from, from + frame.width, to);
}

template <typename T>
class VectorMaths {
public:
    using Tag = hn::ScalableTag<T>;
    using Vector = hn::Vec<Tag>;
    using Mask = hn::Mask<Tag>;
    static constexpr std::size_t lanes = hn::MaxLanes(Tag{});

    // A step takes about eight cycles from start to end, and a core could start sixteen operations
    // in that time. So four independent vectors are in flight together.
    static constexpr std::size_t in_flight = 4;

    struct Orbits {
        Vector re;
        Vector im;
    };
    using Group = std::array<Orbits, in_flight>;
    // Steps with no tests have less to do while they wait, so they need more. Six fill the sixteen
    // registers of AVX2.
    using LeapGroup = std::array<Orbits, 6>;

    explicit VectorMaths(const Frame<T>& frame) : frame_(frame) {}

    static HWY_INLINE Vector all(T value) { return hn::Set(Tag{}, value); }

    // Highway's MulAdd rounds twice where the hardware has no fused form, which would change
    // counts.
    static HWY_INLINE Vector fused(Vector a, Vector b, Vector c) {
#if HWY_NATIVE_FMA
        return hn::MulAdd(a, b, c);
#else
        std::array<std::array<T, lanes>, 3> values{};
        hn::StoreU(a, Tag{}, values[0].data());
        hn::StoreU(b, Tag{}, values[1].data());
        hn::StoreU(c, Tag{}, values[2].data());
        for (std::size_t i = 0; i < lanes; ++i) {
            values[0][i] = std::fma(values[0][i], values[1][i], values[2][i]);
        }
        return hn::LoadU(Tag{}, values[0].data());
#endif
    }

    // c - a·b, rounded once.
    static HWY_INLINE Vector minus_product(Vector c, Vector a, Vector b) {
#if HWY_NATIVE_FMA
        return hn::NegMulAdd(a, b, c);
#else
        return fused(hn::Neg(a), b, c);
#endif
    }

    static HWY_INLINE Vector norm(Orbits z) {
        return fused(z.re, z.re, hn::Mul(z.im, z.im));
    }

    // The points of `lanes` neighbouring pixels; see Frame::point.
    [[nodiscard]] HWY_INLINE Orbits points(Vector columns, std::uint32_t row) const {
        const Vector u = fused(columns, all(frame_.stride_u), all(frame_.first_u));
        const T v = std::fma(static_cast<T>(row), -frame_.stride_v, frame_.first_v);
        const T row_re = std::fma(-v, frame_.pixel.im, frame_.center.re);
        const Vector column_im = fused(u, all(frame_.pixel.im), all(frame_.center.im));
        return {fused(u, all(frame_.pixel.re), all(row_re)),
                fused(all(v), all(frame_.pixel.re), column_im)};
    }

    [[nodiscard]] HWY_INLINE Orbits step(Orbits z) const {
        const Vector t = minus_product(all(frame_.c.re), z.im, z.im);
        return {fused(z.re, z.re, t), fused(hn::Add(z.re, z.re), z.im, all(frame_.c.im))};
    }

    [[nodiscard]] HWY_INLINE Mask inside(Orbits z) const {
        return hn::Lt(norm(z), all(frame_.radius_squared));
    }

    [[nodiscard]] HWY_INLINE Mask trapped(Orbits z) const {
        const Orbits gap{hn::Sub(z.re, all(frame_.trap.center.re)),
                         hn::Sub(z.im, all(frame_.trap.center.im))};
        return hn::Lt(norm(gap), all(frame_.trap.radius_squared));
    }

    // two_short_steps() of short_step.h.
    [[nodiscard]] HWY_INLINE Orbits two_short_steps(Orbits z) const {
        const Vector h = fused(z.re, z.im, all(frame_.half_c_im));
        const Vector q = hn::Mul(h, all(4));
        const Vector x = fused(z.re, z.re, minus_product(all(frame_.c.re), z.im, z.im));
        return {fused(x, x, minus_product(all(frame_.c.re), q, h)), fused(x, q, all(frame_.c.im))};
    }

    // Steps with no test at all. Short steps pay only with AVX-512. With narrower vectors, the
    // addition that they save goes to a unit that would be idle.
    HWY_INLINE void leap(LeapGroup& group, std::uint32_t steps) const {
        if (sizeof(Vector) == 64 && frame_.can_shorten) {
            for (; steps >= 2; steps -= 2) {
                for (Orbits& z : group) z = two_short_steps(z);
            }
        }
        for (; steps > 0; --steps) {
            for (Orbits& z : group) z = step(z);
        }
    }

    // Steps with a test each time. An orbit stops at its first point outside, and the result says
    // how many steps each one took.
    HWY_INLINE std::array<Vector, in_flight> count_steps(Group& group, std::uint32_t steps) const {
        std::array<Vector, in_flight> taken;
        for (Vector& count : taken) count = all(0);
        for (std::uint32_t i = 0; i < steps; ++i) {
            Mask any = hn::FirstN(Tag{}, 0);
            for (std::size_t k = 0; k < in_flight; ++k) {
                const Mask going = inside(group[k]);
                const Orbits next = step(group[k]);
                group[k] = {hn::IfThenElse(going, next.re, group[k].re),
                            hn::IfThenElse(going, next.im, group[k].im)};
                taken[k] = hn::Add(taken[k], hn::IfThenElseZero(going, all(1)));
                any = hn::Or(any, going);
            }
            if (hn::AllFalse(Tag{}, any)) break;
        }
        return taken;
    }

private:
    Frame<T> frame_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
