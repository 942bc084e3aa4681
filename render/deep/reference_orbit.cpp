#include "render/deep/reference_orbit.h"

#include <algorithm>

#include "render/core/big_float.h"
#include "render/core/error.h"
#include "render/core/trap.h"

namespace juliascope {
namespace {

// Each step is rounded this far below the size that the view has by then. The rounded orbit is then
// the true orbit of a point that is closer to the start than any pixel could show.
constexpr long guard_bits = 128;
// When the view has grown this far, even its middle pixels have left the orbit.
constexpr double outgrown_log_radius = 64;

class BigOrbit {
public:
    BigOrbit(const DecimalPoint& c, const DecimalPoint& start, long max_bits)
        : c_re_(c.re, max_bits),
          c_im_(c.im, max_bits),
          re_(start.re, max_bits),
          im_(start.im, max_bits) {}

    // With two multiplications, as (x + y)(x - y) + 2xy i + c.
    void step(long bits) {
        for (BigFloat* number : {&sum_, &difference_, &product_})
            mpfr_set_prec(number->get(), bits);
        mpfr_add(sum_.get(), re_.get(), im_.get(), MPFR_RNDN);
        mpfr_sub(difference_.get(), re_.get(), im_.get(), MPFR_RNDN);
        mpfr_mul(product_.get(), re_.get(), im_.get(), MPFR_RNDN);
        mpfr_mul_2ui(product_.get(), product_.get(), 1, MPFR_RNDN);
        mpfr_set_prec(re_.get(), bits);
        mpfr_set_prec(im_.get(), bits);
        mpfr_mul(re_.get(), sum_.get(), difference_.get(), MPFR_RNDN);
        mpfr_add(re_.get(), re_.get(), c_re_.get(), MPFR_RNDN);
        mpfr_add(im_.get(), product_.get(), c_im_.get(), MPFR_RNDN);
    }

    [[nodiscard]] Wide point() const {
        long re_exponent = 0;
        long im_exponent = 0;
        const double re = mpfr_get_d_2exp(&re_exponent, re_.get(), MPFR_RNDN);
        const double im = mpfr_get_d_2exp(&im_exponent, im_.get(), MPFR_RNDN);
        const auto fitted = [](long exponent) {
            return static_cast<int>(std::max<long>(exponent, Wide::exponent_of_zero));
        };
        return sum(widened({re, 0}, fitted(re_exponent)), widened({0, im}, fitted(im_exponent)));
    }

private:
    BigFloat c_re_;
    BigFloat c_im_;
    BigFloat re_;
    BigFloat im_;
    BigFloat sum_{0.0};
    BigFloat difference_{0.0};
    BigFloat product_{0.0};
};

Skip merged(const Skip& first, const Skip& second) {
    // A factor is below 2^(exponent + 2) in size.
    const int limit = std::min(first.limit, second.limit - first.factor.exponent - 2);
    return {product(second.factor, first.factor), std::max(limit, Wide::exponent_of_zero)};
}

std::vector<Skip> skips_along(const std::vector<Wide>& points) {
    std::vector<Skip> skips(points.size());
    for (std::size_t half = 1; 2 * half < points.size(); half *= 2) {
        for (std::size_t middle = half; middle + half < points.size(); middle += 2 * half) {
            skips[middle] =
                half == 1 ? merged(linear_step(points[middle - 1]), linear_step(points[middle]))
                          : merged(skips[middle - half / 2], skips[middle + half / 2]);
        }
    }
    return skips;
}

// The middle of a trap. Once the orbit is there, any point that is not trapped too is far from it.
Trap<double> safe_haven(const Job& job) {
    Trap<double> trap = find_trap(job.c, job.radius_squared, max_orbit_steps);
    trap.radius_squared = trap.radius_squared > 1e-6 ? trap.radius_squared / 4 : 0;
    return trap;
}

}  // namespace

Skip linear_step(Wide point) {
    return {widened(point.digits, point.exponent + 1),
            std::max(point.exponent - 53, Wide::exponent_of_zero)};
}

ReferenceOrbit::ReferenceOrbit(const Scene& scene, const DecimalPoint& start, double log_radius,
                               const std::atomic<bool>* cancel) {
    const Job job = make_job(scene, {1, 1}, Precision::float64, false);
    const Trap<double> haven = safe_haven(job);
    // A pass near 0 squares the view's size. Inside the set it would shrink without end.
    const double max_zoom_bits = 256 + 3 * std::max(0.0, -log_radius);
    BigOrbit orbit(scene.c, start, guard_bits + static_cast<long>(max_zoom_bits));
    Growth growth(log_radius);

    for (std::uint32_t count = 0;; ++count) {
        if (cancel != nullptr && cancel->load(std::memory_order_relaxed)) throw Cancelled();
        const Wide point = wide_points.emplace_back(orbit.point());
        const Complex<double> z = points.emplace_back(narrowed(point));
        const bool escaped = !(norm(z) < job.radius_squared);
        if (escaped || growth.grown()) lead_in = growth.lead_in();
        if (escaped || growth.log_radius() > outgrown_log_radius ||
            count >= iteration_limit(scene, growth.lead_in()))
            break;
        if (count > 0 && haven.holds(z)) break;
        if (count == max_orbit_steps) {
            cut_short = !growth.grown() && growth.log_radius() > log_radius;
            break;
        }

        const double log_distance = point.exponent + std::log2(norm(point.digits)) / 2;
        if (!growth.grown() && log_distance < growth.log_radius() + 24) {
            log_radius_near_zero = std::min(log_radius_near_zero, growth.log_radius());
        }
        growth.step(log_distance);
        orbit.step(guard_bits +
                   static_cast<long>(std::clamp(-growth.log_radius(), 0.0, max_zoom_bits)));
    }
    skips = skips_along(wide_points);
}

}  // namespace juliascope
