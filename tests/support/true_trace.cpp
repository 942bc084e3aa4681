#include "tests/support/true_trace.h"

namespace juliascope::test {
namespace {

long double term_of(const Texturing& texture, LongComplex z, LongComplex c) {
    const LongComplex away =
        (z - LongComplex(texture.orbit_trap.re.to_double(), texture.orbit_trap.im.to_double())) /
        static_cast<long double>(texture.orbit_trap_size);
    const long double low = std::abs(std::abs(z - c) - std::abs(c));
    const long double high = std::abs(z - c) + std::abs(c);
    const long double off_cross = std::min(std::abs(away.real()), std::abs(away.imag()));
    switch (texture.kind) {
        case TextureKind::stripe: return std::cos(2 * texture.waves * std::arg(z));
        case TextureKind::triangle: return 2 * (std::abs(z) - low) / (high - low) - 1;
        case TextureKind::point: return 1 / (1 + 2 * std::norm(away));
        case TextureKind::cross: return 1 / (1 + 36 * off_cross * off_cross);
        case TextureKind::circle: return 1 / (1 + 9 * std::pow(std::norm(away) - 1, 2));
        default: return z.imag() < 0 ? -3 : 3;
    }
}

}  // namespace

double true_texture(const Texturing& texture, const std::vector<LongComplex>& points, LongComplex c,
                    double fraction) {
    const double window = texture.kind == TextureKind::binary ? 2 : 12;
    long double sum = 0;
    long double best = 0;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const double age = static_cast<double>(points.size() - 2 - i) + fraction;
        if (age >= window) continue;
        const double weight = std::min(age, 1.0) * (1 - age / window);
        sum += weight * term_of(texture, points[i], c);
        best = std::max(best, std::min(1.0, 2 * weight) * term_of(texture, points[i], c));
    }
    return static_cast<double>(is_orbit_trap(texture.kind) ? 2 * best - 1
                                                           : sum / std::sqrt(3 + sum * sum));
}

LongComplex unpacked_normal(std::uint32_t normal) {
    return {((normal & 0xffff) - 32768.0) / 32000, ((normal >> 16) - 32768.0) / 32000};
}

}  // namespace juliascope::test
