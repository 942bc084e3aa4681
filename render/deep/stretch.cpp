#include "render/deep/stretch.h"

#include <algorithm>

namespace juliascope {
namespace {

constexpr double log_largest_error = -53;
// Looser than log_largest_error, since the bound on the shift's error adds the sizes of terms that
// in fact mostly cancel.
constexpr int log_largest_dc_error = -50;

// 1 / z. The result's digits may be a little outside their usual range.
Wide inverse_of(Wide z) {
    const double per_norm = 1 / norm(z.digits);
    return {{z.digits.re * per_norm, -z.digits.im * per_norm}, -z.exponent};
}

double rough_size(Complex<double> z) {
    return std::abs(z.re) + std::abs(z.im);
}

}  // namespace

// The next steps multiply an offset d by a series in v = d·per_offset. This gives v / u, or nothing
// if v is too small to matter. It first shrinks the unit, so that the terms stay within range.
std::optional<Complex<double>> Stretch::ratio_at_unit(Wide per_offset) {
    Wide ratio = loose_product(gain_, per_offset);
    ratio.exponent += unit_;
    if (ratio.exponent < -60) return std::nullopt;
    if (ratio.exponent <= 0) return narrowed(ratio);
    for (std::size_t i = 1; i <= last_term; ++i)
        terms_[i] = scaled(terms_[i], -static_cast<int>(i) * ratio.exponent);
    unit_ -= ratio.exponent;
    return ratio.digits;
}

// Multiplies the terms by series(v), where v = ratio · u · terms(u). It is Horner's scheme, in
// which each round needs one term more than the round before.
void Stretch::multiply_by(const Series& series, std::size_t degree, Complex<double> ratio) {
    const auto times_terms = [&](const Series& other, std::size_t term) {
        Complex<double> total = other[term];
        for (std::size_t i = 0; i < term; ++i)
            total = multiply_add(other[i], terms_[term - i], total);
        return total;
    };
    Series total{series[degree]};
    for (std::size_t i = degree; i-- > 0;) {
        for (std::size_t term = last_term - i; term > 0; --term)
            total[term] = product(times_terms(total, term - 1), ratio);
        total[0] = series[i];
    }
    for (std::size_t term = last_term; term > 0; --term) terms_[term] = times_terms(total, term);
}

// To add factor·dc to the offset now is nearly the same as to add δ = factor·dc / gain at the
// start. The relative difference is 2·b₁·δ / 2^unit.
void Stretch::add_dc(Wide factor) {
    const Wide more = loose_product(factor, inverse_of(gain_));
    shift_ = sum(shift_, more);
    error_per_dc_ = sum(
        error_per_dc_,
        widened({2 * rough_size(terms_[1]) * rough_size(more.digits), 0}, more.exponent - unit_));
}

void Stretch::multiply_gain(Wide factor, double least_of_factor) {
    if (gain_.exponent < 100)
        least_gain_ = std::min(least_gain_, norm(narrowed(gain_)) * least_of_factor);
    gain_ = product(gain_, factor);
}

// With v = d/Z, a step is d -> nZⁿ⁻¹ · d · ((1 + v)ⁿ - 1) / nv + dc.
void Stretch::add_step() {
    const Wide point = (*orbit_)[end_++];
    const int power = orbit_->power;
    const std::optional<Complex<double>> ratio = ratio_at_unit(inverse_of(point));
    if (ratio && power == 2) {
        // The series is 1 + v/2, so the terms gain ratio/2 · u · terms².
        JULIASCOPE_UNROLL
        for (std::size_t term = last_term; term > 0; --term) {
            const std::size_t middle = (term - 1) / 2;
            Complex<double> half_square =
                times(product(terms_[middle], terms_[term - 1 - middle]), term % 2 == 1 ? 0.5 : 1);
            JULIASCOPE_UNROLL
            for (std::size_t i = 0; i < middle; ++i)
                half_square = multiply_add(terms_[i], terms_[term - 1 - i], half_square);
            terms_[term] = multiply_add(half_square, *ratio, terms_[term]);
        }
    } else if (ratio) {
        Series binomials{{{1, 0}}};
        const std::size_t degree = std::min(last_term, static_cast<std::size_t>(power) - 1);
        for (std::size_t i = 1; i <= degree; ++i) {
            const auto k = static_cast<double>(i);
            binomials[i] = times(binomials[i - 1], (power - k) / (k + 1));
        }
        multiply_by(binomials, degree, *ratio);
    }
    multiply_gain(orbit_->factor(point), 1);
    if (c_varies_) add_dc({{1, 0}, 0});
}

void Stretch::add(const Stretch& later) {
    if (c_varies_) {
        add_dc(later.shift_);
        error_per_dc_ = sum(error_per_dc_, later.error_per_dc_);
    }
    if (const std::optional<Complex<double>> ratio = ratio_at_unit({{1, 0}, -later.unit_}))
        multiply_by(later.terms_, last_term, *ratio);
    multiply_gain(later.gain_, later.least_gain_);
    end_ = later.end_;
}

// The first term that is left out could be small by chance, so the one before it is heeded too.
SkipLimits Stretch::limits(double log_room) const {
    constexpr auto order = static_cast<double>(last_term);
    const auto log_root = [&](std::size_t term) {
        return std::log2(norm(terms_[term]) + 1e-300) / static_cast<double>(2 * term);
    };
    const double log_growth = std::max(log_root(last_term), log_root(last_term - 1) - 1);
    const double log_lasting = orbit_->log_lasting_radius(end_, 0) - gain_.exponent - 2;
    // With the shift, an offset within the limits is less than 3 times 2^limit.
    const double log_radius =
        std::min({unit_ + log_largest_error / order - log_growth, log_room - 2, log_lasting - 2});
    const int offset =
        static_cast<int>(std::floor(std::max<double>(log_radius, Wide::exponent_of_zero)));
    if (!c_varies_) return {offset, 0};
    return {offset, std::min(offset - shift_.exponent - 2,
                             log_largest_dc_error - std::max(error_per_dc_.exponent, 0))};
}

Skip Stretch::as_skip(SkipLimits limits) const {
    Skip skip{.terms = {},
              .shift = shift_,
              .exponent = gain_.exponent,
              .unit = limits.offset,
              .length = end_ - start_,
              .least_gain = static_cast<float>(least_gain_)};
    const int rescale = std::max(limits.offset - unit_, -2000);
    for (int i = 0; i < Skip::term_count; ++i)
        skip.terms[i] =
            scaled(product(gain_.digits, terms_[static_cast<std::size_t>(i)]), i * rescale);
    return skip;
}

}  // namespace juliascope
