// All that a kernel needs to know, in one plain value: where each pixel lies in the plane, when to
// stop iterating, and where the result goes. The CPU back ends use the same value.
#pragma once

#include <cstdint>

#include "render/core/escape.h"
#include "render/core/fraction.h"
#include "render/core/pixels.h"

namespace juliascope {

// A disc that no orbit escapes from; see render/dynamics/trap.h. With radius 0 it catches nothing.
template <typename T>
struct TrappingDisc {
    Complex<T> center{};
    T radius_squared{};

    [[nodiscard]] JULIASCOPE_HD bool exists() const { return radius_squared > T{0}; }
    template <typename R = T>
    [[nodiscard]] JULIASCOPE_HD auto holds(Complex<R> z) const {
        return norm(Complex<R>{z.re - center.re, z.im - center.im}) < radius_squared;
    }
};

template <typename T>
struct Frame {
    Complex<T> c;
    T radius_squared;
    std::uint32_t budget;    // Stop iterating after this many steps...
    std::uint32_t max_iter;  // ...and record this count, which means "did not escape".

    std::uint32_t width;  // The rectangle of pixels to compute.
    std::uint32_t height;
    Complex<T> center;    // Of the whole image, which may be larger than that rectangle.
    Complex<T> pixel;     // The step in the plane from one image pixel to its right neighbour...
    Complex<T> pixel_up;  // ...and to the one above. That is i × pixel, unless the view is sheared.
    T first_u;            // Image pixels from the centre to the rectangle's top left: rightwards...
    T first_v;            // ...and upwards.
    T stride_u;           // Image pixels from one column, or row, of the rectangle to the next.
    T stride_v;
    T polar_step;    // If not 0, the pixels are an exponential map, with this angle between two...
    T polar_radius;  // ...and its row 0 is this many image pixels from the centre.

    Pixels out;
    std::uint32_t pitch;   // Entries from one row of `out` to the next.
    std::uint32_t mirror;  // If not 0, the result for `index` also goes to `mirror - index`.
    FractionScale fraction_scale;

    bool can_batch;  // Whether an escaped orbit is sure to stay outside.
    TrappingDisc<T> trap;
    bool can_shorten;  // Whether the steps of short_step.h are exact for this c.
    T half_c_im;       // c.im / 2, for short_step.h.

    // The point of the plane at the middle of a pixel. u and v are exact in both precisions.
    [[nodiscard]] JULIASCOPE_HD Complex<T> point(std::uint32_t column, std::uint32_t row) const {
        return point_at(static_cast<T>(column), static_cast<T>(row));
    }

    // Here and below, R is a T or one of the CPU's vectors of them.
    template <typename R>
    [[nodiscard]] JULIASCOPE_HD Complex<R> point_at(R column, R row) const {
        R u = fma(column, stride_u, first_u);
        R v = fma(row, -stride_v, first_v);
        if (polar_step > T{0}) wrap_around_center(u, v);
        return {fma(u, pixel.re, fma(v, pixel_up.re, center.re)),
                fma(v, pixel_up.im, fma(u, pixel.im, center.im))};
    }

    // For a zoom's strip: u + iv becomes polar_radius × exp(polar_step × (v + iu)). A short series
    // gives m = exp(w) − 1 for a 1024th of that exponent, and each m(m + 2) doubles w.
    template <typename R>
    JULIASCOPE_HD void wrap_around_center(R& u, R& v) const {
        const T scale = polar_step * T{0x1p-10F};
        const Complex<R> w{v * scale, u * scale};
        Complex<R> m = product(w, {fma(w.re, T{0.5F}, T{1}), w.im * T{0.5F}});
        JULIASCOPE_KEEP_LOOP
        for (int i = 0; i < 10; ++i) m = product(m, {m.re + T{2}, m.im});
        u = fma(m.re, polar_radius, polar_radius);
        v = m.im * polar_radius;
    }

    [[nodiscard]] JULIASCOPE_HD std::uint32_t index(std::uint32_t column, std::uint32_t row) const {
        return row * pitch + column;
    }

    // False for NaN too, which is how an orbit ends that is iterated long after it escaped.
    template <typename R = T>
    [[nodiscard]] JULIASCOPE_HD auto inside(Complex<R> z) const {
        return norm(z) < radius_squared;
    }

    // As inside(), given |z|².
    [[nodiscard]] JULIASCOPE_HD bool within(T z_norm) const { return z_norm < radius_squared; }

    // Records an orbit that stopped at z after `count` steps.
    JULIASCOPE_HD void store(std::uint32_t index, std::uint32_t count, Complex<T> z) const {
        store_norm(index, count, out.fractions != nullptr ? norm(z) : T{0});
    }

    // As store(), given |z|².
    JULIASCOPE_HD void store_norm(std::uint32_t index, std::uint32_t count, T z_norm) const {
        const bool escaped = count < budget;
        put(out.counts, index, escaped ? count : max_iter);
        if (out.fractions != nullptr) {
            const std::uint16_t fraction =
                escape_fraction(static_cast<float>(z_norm), fraction_scale);
            put(out.fractions, index, escaped ? fraction : std::uint16_t{0});
        }
    }

    // The definition of a pixel's count. Faster code must give exactly what this gives.
    JULIASCOPE_HD void compute(std::uint32_t column, std::uint32_t row) const {
        Complex<T> z = point(column, row);
        std::uint32_t count = 0;
        while (count < budget && inside(z)) {
            z = step(z, c);
            ++count;
        }
        store(index(column, row), count, z);
    }

    template <typename Value>
    JULIASCOPE_HD void put(Value* values, std::uint32_t index, Value value) const {
        values[index] = value;
        if (mirror != 0) values[mirror - index] = value;
    }
};

}  // namespace juliascope
