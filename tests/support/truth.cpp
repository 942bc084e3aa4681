#include "tests/support/truth.h"

#include <algorithm>

#include "render/cpu/cpu_device.h"
#include "render/plan/planner.h"
#include "render/scene/view.h"
#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

BigFloat root_of_size(BigFloat value) {
    mpfr_abs(value.get(), value.get(), MPFR_RNDN);
    mpfr_sqrt(value.get(), value.get(), MPFR_RNDN);
    return value;
}

BigComplex with_shear(const BigComplex& offset, const Shear& shear) {
    if (!shear.exists()) return offset;
    const BigComplex axis(BigFloat::cos_degrees(shear.angle_deg),
                          BigFloat::sin_degrees(shear.angle_deg));
    const BigComplex on_axes = offset / axis;
    const BigFloat factor = root_of_size(BigFloat(shear.ratio));
    return BigComplex(on_axes.re * factor, on_axes.im / factor) * axis;
}

std::uint32_t true_count(BigComplex z, const BigComplex& c, const BigFloat& radius_squared,
                         std::uint32_t limit, int n) {
    BigComplex squares = z;
    BigFloat size = z.re;
    std::uint32_t count = 0;
    for (; count < limit; ++count) {
        mpfr_sqr(squares.re.get(), z.re.get(), MPFR_RNDN);
        mpfr_sqr(squares.im.get(), z.im.get(), MPFR_RNDN);
        mpfr_add(size.get(), squares.re.get(), squares.im.get(), MPFR_RNDN);
        if (!(size < radius_squared)) break;
        if (n > 2) {
            z = z.power(n) + c;
            continue;
        }
        mpfr_mul(z.im.get(), z.re.get(), z.im.get(), MPFR_RNDN);
        mpfr_mul_2ui(z.im.get(), z.im.get(), 1, MPFR_RNDN);
        mpfr_add(z.im.get(), z.im.get(), c.im.get(), MPFR_RNDN);
        mpfr_sub(z.re.get(), squares.re.get(), squares.im.get(), MPFR_RNDN);
        mpfr_add(z.re.get(), z.re.get(), c.re.get(), MPFR_RNDN);
    }
    return count;
}

}  // namespace

BigComplex BigComplex::operator*(const BigComplex& other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
}

BigComplex BigComplex::operator/(const BigComplex& other) const {
    return (*this * BigComplex(other.re, BigFloat(0.0) - other.im))
        .times(BigFloat(1.0) / other.norm());
}

BigComplex BigComplex::root() const {
    const BigFloat x = root_of_size((root_of_size(norm()) + re) * BigFloat(0.5));
    return {x, im / (x + x)};
}

std::vector<std::uint32_t> true_counts(const Scene& scene, Size size, int n) {
    const long bits = BigFloat::bits_for(n * std::max(0L, -scene.view.span.magnitude()));
    const BigComplex c(scene.c, bits);
    const BigComplex center(scene.view.center, bits);
    const BigFloat radius(scene.radius_of_powers());
    const BigComplex pixel = BigComplex(BigFloat::cos_degrees(scene.view.rotation_deg),
                                        BigFloat::sin_degrees(scene.view.rotation_deg))
                                 .times(BigFloat(scene.view.span) / BigFloat(size.shorter()));
    std::vector<std::uint32_t> counts;
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const BigComplex place(column - (size.width - 1) / 2.0, (size.height - 1) / 2.0 - row,
                                   bits);
            const BigComplex point = center + with_shear(pixel * place, scene.view.shear);
            const BigComplex first = scene.formula.start == "c" ? point : BigComplex(0, 0, bits);
            counts.push_back(
                scene.formula.plane == Plane::parameter
                    ? true_count(first, point, radius * radius, scene.max_iter, n)
                    : true_count(point, c, std::max(radius * radius, c.norm()), scene.max_iter, n));
        }
    }
    return counts;
}

bool is_firm(const Scene& scene, Size size, int column, int row, double nudge) {
    const auto count_at = [&](Offset by) {
        Scene moved = scene;
        moved.view = panned(scene.view, {(column - (size.width - 1) / 2.0 + by.x) / size.shorter(),
                                         ((size.height - 1) / 2.0 - row + by.y) / size.shorter()});
        return true_counts(moved, {1, 1}).front();
    };
    const std::uint32_t count = count_at({});
    return std::ranges::all_of(
        std::array<Offset, 4>{{{nudge, 0}, {0, nudge}, {-nudge, 0}, {0, -nudge}}},
        [&](Offset by) { return count_at(by) == count; });
}

// The inverse steps of z² + c converge on the set, and gain digits as they go.
DecimalPoint point_on_set(const DecimalPoint& c, long digits, Random& random) {
    const long bits = BigFloat::bits_for(digits);
    const BigComplex constant(c, bits);
    BigComplex z(1, 0.5, bits);
    for (long i = 0; i < 5 * digits + 100; ++i)
        z = (z - constant).root().times(BigFloat(random.chance(0.5) ? 1 : -1));
    return z.decimal(digits + 20);
}

Precision Tally::add(const Scene& scene, Size size, int n) {
    Scene as_given = scene;
    as_given.chooses_limit = false;
    const Job job = Planner().plan(as_given, size, true).job;
    CpuDevice cpu;
    const Surface result = render(cpu, job);
    const std::vector<std::uint32_t> truth = true_counts(scene, size, n);
    for (std::size_t i = 0; i < truth.size(); ++i, ++all)
        wrong += result.counts()[i] != truth[i] ? 1 : 0;
    return job.precision;
}

}  // namespace juliascope::test
