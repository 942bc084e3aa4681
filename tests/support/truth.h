// The truth about a view: each pixel iterated by itself in MPFR, with none of the program's
// arithmetic.
#pragma once

#include <vector>

#include "render/base/size.h"
#include "render/numbers/big_float.h"
#include "render/scene/scene.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

struct BigComplex {
    BigFloat re;
    BigFloat im;

    BigComplex(const BigFloat& real, const BigFloat& imaginary) : re(real), im(imaginary) {}
    BigComplex(double real, double imaginary, long bits) : re(real, bits), im(imaginary, bits) {}
    BigComplex(const DecimalPoint& point, long bits) : re(point.re, bits), im(point.im, bits) {}

    BigComplex operator+(const BigComplex& other) const { return {re + other.re, im + other.im}; }
    BigComplex operator-(const BigComplex& other) const { return {re - other.re, im - other.im}; }
    BigComplex operator*(const BigComplex& other) const;
    BigComplex operator/(const BigComplex& other) const;
    [[nodiscard]] BigComplex times(const BigFloat& factor) const {
        return {re * factor, im * factor};
    }
    [[nodiscard]] BigComplex power(int n) const {
        BigComplex result = *this;
        for (int i = 1; i < n; ++i) result = *this * result;
        return result;
    }
    [[nodiscard]] BigComplex root() const;
    [[nodiscard]] BigFloat norm() const { return re * re + im * im; }
    [[nodiscard]] double log2_size() const { return norm().log2() / 2; }
    [[nodiscard]] DecimalPoint decimal(long digits) const {
        return {re.to_decimal(digits), im.to_decimal(digits)};
    }
};

// Of zⁿ + c, whatever the scene's step, in its plane. Rows from the top.
std::vector<std::uint32_t> true_counts(const Scene& scene, Size size, int n = 2);

// Whether a pixel's true count stays the same as it moves by `nudge` pixels each way.
bool is_firm(const Scene& scene, Size size, int column, int row, double nudge = 1e-3);

// To so many digits.
DecimalPoint point_on_set(const DecimalPoint& c, long digits, Random& random);

// Compares the CPU back end with the truth.
struct Tally {
    int wrong = 0;
    int all = 0;

    // Returns the precision that the scene came to.
    Precision add(const Scene& scene, Size size = {9, 7}, int n = 2);
};

}  // namespace juliascope::test
