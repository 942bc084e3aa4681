// A texture is a number from -1 to 1 made from an orbit's last points, such as a stripe average.
//
// Only the last points count, so a deep picture may still skip all the steps before them, and has
// as much contrast as a wide one. Each point is weighted by its age: the steps that the orbit still
// had to go, with the count's fraction. The weight is 0 at both ends of that window. So where the
// count changes by one, a point enters and another leaves with no seam.
#pragma once

#include "render/core/escape.h"
#include "render/core/portable_maths.h"

namespace juliascope {

enum class TextureKind { none, stripe, triangle, point, cross, circle, binary };

JULIASCOPE_HD bool is_orbit_trap(TextureKind kind) {
    return kind >= TextureKind::point && kind <= TextureKind::circle;
}

struct TextureRule {
    TextureKind kind = TextureKind::none;
    std::uint32_t steps = 0;  // The length of the window of last points.
    float fade = 0;           // 1 / steps.
    // The coefficients of cos 2kθ as a (Chebyshev) polynomial in cos 2θ, lowest first.
    float wave[5]{};  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's code.
    Complex<float> trap{};
    float per_size = 1;  // 1 over the trap's size.

    // Returns `tally`, which starts at 0, with the point z added. `as` must equal `kind`: where it
    // is a constant, the compiler drops the switch.
    [[nodiscard]] JULIASCOPE_HD float add(TextureKind as, float tally, Complex<float> z,
                                          Complex<float> c, float age) const {
        const float weight = lesser(age, 1.0F) * std::fma(-age, fade, 1.0F);
        switch (as) {
            case TextureKind::stripe: return std::fma(weight, stripe(z), tally);
            case TextureKind::triangle: return std::fma(weight, triangle(z, c), tally);
            case TextureKind::binary: return std::fma(weight, z.im < 0 ? -3.0F : 3.0F, tally);
            default: return greater(lesser(2 * weight, 1.0F) * nearness(as, z), tally);
        }
    }

    [[nodiscard]] JULIASCOPE_HD float value_of(float tally) const {
        const float sum = tally * inverse_root(std::fma(tally, tally, 3.0F));
        const float value = is_orbit_trap(kind) ? std::fma(2.0F, tally, -1.0F) : sum;
        // `value` is NaN or rubbish if a formula's points were too large to square.
        return std::abs(value) < 2 ? value : 0.0F;
    }

private:
    // Stripe average: cos 2kθ, where θ is the angle of z.
    [[nodiscard]] JULIASCOPE_HD float stripe(Complex<float> z) const {
        const float yy = std::fma(z.im, z.im, 1e-30F);
        const float x = std::fma(z.re, z.re, -yy) * inverse(std::fma(z.re, z.re, yy));
        return std::fma(std::fma(std::fma(std::fma(wave[4], x, wave[3]), x, wave[2]), x, wave[1]),
                        x, wave[0]);
    }

    // Triangle inequality average. With z = a + c, |z| lies between the difference and the sum of
    // |a| and |c|. This is (|z| - larger) / smaller, from -1 to 1, in a form where nothing cancels.
    JULIASCOPE_HD static float triangle(Complex<float> z, Complex<float> c) {
        const Complex<float> a{z.re - c.re, z.im - c.im};
        const float smaller = lesser(norm(a), norm(c)) + 1e-30F;
        const float larger = greater(norm(a), norm(c)) + 1e-30F;
        const float own = norm(z) + 1e-30F;
        const float both = std::fma(own, inverse_root(own), larger * inverse_root(larger));
        const float gain = std::fma(2.0F, std::fma(a.re, c.re, a.im * c.im), smaller);
        return gain * inverse_root(smaller) * inverse(both);
    }

    // Orbit trap: 1 / (1 + gap²), where the gap is the distance to the trap over its thickness.
    [[nodiscard]] JULIASCOPE_HD float nearness(TextureKind as, Complex<float> z) const {
        const Complex<float> away{(z.re - trap.re) * per_size, (z.im - trap.im) * per_size};
        const float off_circle = 3 * (norm(away) - 1);
        const float off_cross = 6 * lesser(std::abs(away.re), std::abs(away.im));
        const float gap = as == TextureKind::cross ? off_cross : off_circle;
        return inverse(as == TextureKind::point ? std::fma(2.0F, norm(away), 1.0F)
                                                : std::fma(gap, gap, 1.0F));
    }
};

}  // namespace juliascope
