// The numbers that perturbation works with: those of one orbit, and those that all the pixels of a
// job share. perturbation.h explains the method.
#pragma once

#include "render/core/frame.h"
#include "render/orbit/offset_limits.h"
#include "render/orbit/reference_view.h"

namespace juliascope {

// The pictures of zⁿ + c, each with a step of its own for the offset.
enum class Family {
    square_julia,  // A Julia set of z² + c. It is a fast path.
    power_julia,   // A Julia set of a higher power.
    map,           // The parameter plane, in which each pixel has its own c.
};

// How an orbit stores its offset d. The stage changes with the size of d; see offset_limits.h.
enum OrbitStage : std::uint8_t {
    wide_stage,    // As a wide number, which can be too small for a T. Only here can it skip.
    narrow_stage,  // As an ordinary T.
    direct_stage,  // d is so large that z itself is iterated. For z² + c only.
    done_stage,    // The orbit has ended, and d is its last z.
};

// Which reference orbit an offset is from.
enum Followed : std::uint8_t {
    center_orbit,  // The orbit of the picture's centre, with which every pixel starts.
    zero_orbit,    // The orbit of 0. In the parameter plane, the centre's again from its start.
    // The orbit of 0, for a pixel that may not use the direct stage again.
    zero_orbit_after_direct,
};

// The extra members of an orbit in the parameter plane, whose c is not the reference orbit's.
template <typename R, bool CVaries>
struct OwnParameter {};

template <typename R>
struct OwnParameter<R, true> {
    WideOf<R> dc;  // Its c minus the reference orbit's.
    // An earlier state of the orbit, by which a cycle is noticed; see end_if_repeating().
    WideOf<R> saved_d;
    CountOf<R> saved_at;
    CountOf<R> saved_count;
};

template <typename R, bool CVaries>
struct PerturbedOrbit : OwnParameter<R, CVaries> {
    WideOf<R> d;  // Outside the wide stage its exponent is 0, and `digits` is the whole value.
    // The index of its point in the reference orbit. In the direct stage, which reads no reference
    // orbit, this is the count at which the stage ends.
    CountOf<R> at;
    CountOf<R> count;
    CountOf<R> index;  // Of its pixel.
    IntOf<R> stage;
    IntOf<R> followed;
    R norm_before;  // |z|² a step ago. It is kept for powers above 2, whose last step can overflow.
};

// Series approximation: every pixel's offset after the first steps of a picture, as a polynomial
// in the pixel's place u. render/deep/first_stretch.h works it out.
template <typename T>
struct OffsetSeries {
    static constexpr int length = 12;

    // The coefficients of u, u², and so on, in units of 2^exponent.
    Complex<T> terms[length]{};  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array.
    int exponent = 0;

    template <typename R>
    [[nodiscard]] JULIASCOPE_HD WideOf<R> at(Complex<R> u) const {
        Complex<R> total = broadcast<R>(terms[length - 1]);
        for (int i = length - 2; i >= 0; --i)
            total = multiply_add(total, u, broadcast<R>(terms[i]));
        return widened(product(total, u), exponent);
    }

    template <typename R>
    [[nodiscard]] JULIASCOPE_HD WideOf<R> derivative_at(Complex<R> u) const {
        Complex<R> total{};
        for (int i = length - 1; i >= 0; --i)
            total = multiply_add(total, u, broadcast<R>(times(terms[i], static_cast<T>(i + 1))));
        return widened(total, exponent);
    }
};

// What the host has worked out for a job; see render/deep/deep_plan.h.
template <typename T>
struct PerturbedSetup {
    // In units of 2^exponent, frame.point() is a pixel's place u: its first d, or its dc if c
    // varies. All pixels start at the point `first_at` of the centre's orbit, with the offset
    // series.at(u).
    Frame<T> frame;
    int exponent;
    std::uint32_t first_at;
    std::uint32_t uncounted;  // 1 if the first z is c, which is the point 1 of the orbit of 0.
    WideOf<T> span;           // The change in that d or dc as the pixel moves one span right.

    // An offset is rebased once |d| > share × |z|. For a high power, zⁿ is far smaller than Zⁿ long
    // before z is nearer to 0 than to Z. So the share is 2/n.
    T share;
    T direct_norm;  // Past this |d|², a reference orbit adds no accuracy. Infinite if n > 2.

    ReferenceView<T> center;
    ReferenceView<T> zero;
    OffsetSeries<T> series;
};

}  // namespace juliascope
