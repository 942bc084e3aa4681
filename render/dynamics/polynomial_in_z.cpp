#include "render/dynamics/polynomial_in_z.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace juliascope {
namespace {

double squared_size(std::complex<double> z) {
    return std::norm(z);
}

double squared_size(const BigPoint& z) {
    return std::norm(nearest_double(z));
}

// The method of Weierstrass, Durand and Kerner, as in render/formula/roots.cpp. Returns whether
// each root has come to rest, to within a small part of its distance from the others. Rounding
// can fake that for roots that are closer than `least_apart`.
template <typename Number>
bool refine_roots(std::vector<Number>& roots, const std::vector<Number>& monic, int most_rounds,
                  double least_apart) {
    for (int round = 0; round < most_rounds; ++round) {
        bool at_rest = true;
        for (std::size_t i = 0; i < roots.size(); ++i) {
            Number value = monic.back();
            Number others = value;
            double nearest = 1;
            for (std::size_t j = roots.size(); j-- > 0;) {
                value = value * roots[i] + monic[j];
                if (j == i) continue;
                const Number apart = roots[i] - roots[j];
                others = others * apart;
                nearest = std::min(nearest, squared_size(apart));
            }
            const Number move = value / others;
            const double length = squared_size(move);
            if (length < HUGE_VAL) roots[i] = roots[i] - move;
            at_rest = at_rest && length < 1e-25 * nearest && nearest > least_apart * least_apart;
        }
        if (at_rest) return true;
    }
    return false;
}

}  // namespace

PolynomialInZ::PolynomialInZ(std::vector<Coefficient> coefficients)
    : terms_(std::move(coefficients)) {
    while (!terms_.empty() && terms_.back().is_zero()) terms_.pop_back();
}

Coefficient PolynomialInZ::operator[](int power) const {
    return power >= 0 && power <= degree() ? terms_[static_cast<std::size_t>(power)]
                                           : Coefficient();
}

bool PolynomialInZ::depends_on_c() const {
    return !std::ranges::all_of(terms_, &Coefficient::is_constant);
}

PolynomialInZ PolynomialInZ::operator+(const PolynomialInZ& other) const {
    std::vector<Coefficient> sum;
    for (int i = 0; i <= std::max(degree(), other.degree()); ++i)
        sum.push_back((*this)[i] + other[i]);
    return PolynomialInZ(sum);
}

PolynomialInZ PolynomialInZ::operator-(const PolynomialInZ& other) const {
    std::vector<Coefficient> difference;
    for (int i = 0; i <= std::max(degree(), other.degree()); ++i)
        difference.push_back((*this)[i] - other[i]);
    return PolynomialInZ(difference);
}

PolynomialInZ PolynomialInZ::operator*(const PolynomialInZ& other) const {
    std::vector<Coefficient> product(terms_.size() + other.terms_.size());
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        for (std::size_t j = 0; j < other.terms_.size() && !terms_[i].is_zero(); ++j)
            product[i + j] = product[i + j] + terms_[i] * other.terms_[j];
    }
    return PolynomialInZ(product);
}

PolynomialInZ PolynomialInZ::operator*(const Coefficient& factor) const {
    return *this * PolynomialInZ({factor});
}

PolynomialInZ PolynomialInZ::divide_by(const PolynomialInZ& divisor) {
    const std::size_t n = divisor.terms_.size();
    std::vector<Coefficient> quotient(terms_.size());
    for (; terms_.size() >= n; terms_.pop_back()) {
        const std::size_t power = terms_.size() - n;
        quotient[power] = terms_.back() / divisor.leading();
        for (std::size_t j = 0; j + 1 < n; ++j)
            terms_[power + j] = terms_[power + j] - quotient[power] * divisor.terms_[j];
    }
    *this = PolynomialInZ(terms_);
    return PolynomialInZ(quotient);
}

PolynomialInZ PolynomialInZ::operator/(const PolynomialInZ& divisor) const {
    if (divisor.degree() < 0) throw DigitsLost();
    return PolynomialInZ(*this).divide_by(divisor);
}

PolynomialInZ PolynomialInZ::derivative() const {
    std::vector<Coefficient> result;
    for (int i = 1; i <= degree(); ++i) result.push_back((*this)[i] * i);
    return PolynomialInZ(result);
}

PolynomialInZ PolynomialInZ::in_terms_of(const Coefficient& center,
                                         const Coefficient& scale) const {
    std::vector<Coefficient> result = terms_;
    Coefficient power = 1;
    for (std::size_t i = 0; i < result.size(); ++i, power = power * scale) {
        for (std::size_t j = result.size() - 1; j > i && !center.is_zero(); --j)
            result[j - 1] = result[j - 1] + result[j] * center;
        result[i] = result[i] * power;
    }
    return PolynomialInZ(result);
}

PolynomialInZ PolynomialInZ::fixed_at(std::size_t sample) const {
    std::vector<Coefficient> result = terms_;
    for (Coefficient& term : result) term = term.fixed_at(sample);
    return PolynomialInZ(result);
}

// Euclid's algorithm. Mostly there is no common factor, which one sample of c is enough to show.
// NOLINTNEXTLINE(misc-no-recursion): the inner call has no c.
PolynomialInZ PolynomialInZ::shared_with(PolynomialInZ other) const {
    if ((depends_on_c() || other.depends_on_c()) &&
        fixed_at(0).shared_with(other.fixed_at(0)).degree() == 0)
        return PolynomialInZ({1});
    PolynomialInZ own = *this;
    while (other.degree() > 0) {
        own.divide_by(other);
        std::swap(own, other);
    }
    return other.degree() == 0 ? PolynomialInZ({1}) : own.monic();
}

PolynomialInZ PolynomialInZ::square_free() const {
    return (*this / shared_with(derivative())).monic();
}

Tree PolynomialInZ::tree() const {
    Tree sum = 0;
    int pending = 0;  // The power of z that the sum has yet to be multiplied by.
    for (int i = degree(); i >= 0; --i, ++pending) {
        if (i > 0 && (*this)[i].is_zero()) continue;
        sum = sum * raised(Tree(Term::z), std::exchange(pending, 0)) + (*this)[i].tree();
    }
    return sum;
}

double PolynomialInZ::log_root_size() const {
    double largest = -HUGE_VAL;
    const double of_leading = leading().log2();
    for (int j = 1; j <= degree(); ++j)
        largest = std::max(largest, ((*this)[degree() - j].log2() - of_leading) / j);
    return largest;
}

std::complex<double> PolynomialInZ::at(std::complex<double> z) const {
    BigPoint sum;
    int power = degree();
    for (int i = degree(); i >= 0; --i) {
        if (i > 0 && (*this)[i].is_zero()) continue;
        // One power of a double is as good as many products, and a sparse polynomial saves those.
        const BigPoint factor = power - i > 4 ? big_point(std::pow(z, power - i))
                                : power > i   ? big_point(z).raised(power - i)
                                              : big_point(1);
        sum = sum * factor + (*this)[i].at(0).with_bits(BigFloat::default_bits);
        power = i;
    }
    return nearest_double(sum);
}

// Double is enough unless some roots lie close together, and then big numbers go on from there.
std::vector<std::complex<double>> PolynomialInZ::roots() const {
    if (degree() < 1) return {};
    const bool has_zero = terms_[0].is_zero();
    const PolynomialInZ others({terms_.begin() + (has_zero ? 1 : 0), terms_.end()});
    const double unit = std::exp2(std::clamp(std::round(others.log_root_size()), -300.0, 300.0));
    std::vector<BigPoint> big;
    std::vector<std::complex<double>> rough;
    const PolynomialInZ scaled = others.fixed_at(0).in_terms_of(0, unit).monic();
    for (const Coefficient& term : scaled.terms_) {
        big.push_back(term.at(0).with_bits(2 * BigFloat::default_bits));
        rough.push_back(term.value());
    }

    const int n = others.degree();
    std::vector<std::complex<double>> found(rough.size() - 1);
    for (int i = 0; std::complex<double> & root : found)
        root = std::polar(1.0, 2 * std::numbers::pi * (i++ + 0.31) / n);
    if (!refine_roots(found, rough, 100 + 4 * n, 1e-3)) {
        std::vector<BigPoint> finer(found.size());
        for (std::size_t i = 0; i < found.size(); ++i)
            finer[i] = big_point(found[i] + std::polar(1e-13, static_cast<double>(i)));
        refine_roots(finer, big, 20'000 / (n * n) + 4, 0);
        std::ranges::transform(finer, found.begin(),
                               [](const BigPoint& root) { return nearest_double(root); });
    }
    for (std::complex<double>& root : found) {
        // A real root is left with a trace of an imaginary part, which would spoil a symmetry.
        const auto tidy = [&](double part) {
            return std::abs(part) < 1e-16 * std::abs(root) ? 0 : part;
        };
        root = std::complex(tidy(root.real()), tidy(root.imag())) * unit;
    }
    if (has_zero) found.emplace_back(0);
    return found;
}

}  // namespace juliascope
