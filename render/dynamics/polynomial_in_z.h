// Polynomials in z, with exact tests for common factors. Any of this may throw DigitsLost.
#pragma once

#include "render/dynamics/coefficient.h"

namespace juliascope {

class PolynomialInZ {
public:
    PolynomialInZ() = default;
    // From the constant term up.
    explicit PolynomialInZ(std::vector<Coefficient> coefficients);
    static PolynomialInZ z() { return PolynomialInZ({0, 1}); }

    // -1 for the polynomial 0.
    [[nodiscard]] int degree() const { return static_cast<int>(terms_.size()) - 1; }
    [[nodiscard]] Coefficient operator[](int power) const;
    [[nodiscard]] Coefficient leading() const { return (*this)[degree()]; }
    [[nodiscard]] bool depends_on_c() const;

    PolynomialInZ operator+(const PolynomialInZ& other) const;
    PolynomialInZ operator-(const PolynomialInZ& other) const;
    PolynomialInZ operator*(const PolynomialInZ& other) const;
    PolynomialInZ operator*(const Coefficient& factor) const;
    // The quotient, with no remainder.
    PolynomialInZ operator/(const PolynomialInZ& divisor) const;

    [[nodiscard]] PolynomialInZ derivative() const;
    [[nodiscard]] PolynomialInZ monic() const { return *this * (Coefficient(1) / leading()); }
    // The polynomial in w, where z = center + scale·w.
    [[nodiscard]] PolynomialInZ in_terms_of(const Coefficient& center,
                                            const Coefficient& scale) const;
    [[nodiscard]] PolynomialInZ fixed_at(std::size_t sample) const;

    // The greatest common divisor, which is monic.
    [[nodiscard]] PolynomialInZ shared_with(PolynomialInZ other) const;
    // The monic polynomial with the same roots, each only once.
    [[nodiscard]] PolynomialInZ square_free() const;

    // By Horner's rule.
    [[nodiscard]] Tree tree() const;

    // The rest is for the first sample of c.

    // log₂ of the largest |a[n-j] / a[n]|^(1/j). No root lies further out than twice that.
    [[nodiscard]] double log_root_size() const;
    [[nodiscard]] std::complex<double> at(std::complex<double> z) const;
    // The roots. The polynomial must be square-free.
    [[nodiscard]] std::vector<std::complex<double>> roots() const;

private:
    // Leaves the remainder, and returns the quotient.
    PolynomialInZ divide_by(const PolynomialInZ& divisor);

    std::vector<Coefficient> terms_;
};

}  // namespace juliascope
