// A coefficient of a polynomial in z. In the parameter plane it is a function of c.
//
// It is known in two ways: as an expression, which a pixel can work out, and by its values at three
// samples of c, in big numbers. The samples tell whether it is 0 or constant, however it is spelt.
#pragma once

#include <complex>

#include "render/formula/tree.h"

namespace juliascope {

// Thrown when the big numbers have too few digits left to tell a coefficient from 0.
struct DigitsLost {};

class Coefficient {
public:
    static constexpr std::size_t samples = 3;
    static constexpr long bits = 1536;
    using Samples = std::array<BigPoint, samples>;

    Coefficient() = default;
    explicit Coefficient(const BigPoint& constant);
    Coefficient(double constant) : Coefficient(BigPoint{BigFloat(constant)}) {}

    // c itself, with the samples `first`, `first + step` and `first + 2 step`.
    static Coefficient variable(std::complex<double> first, std::complex<double> step);
    // A function of c that is more than arithmetic, such as sqrt(c).
    static Coefficient function(Tree tree, const Samples& values);

    [[nodiscard]] bool is_zero() const { return !node_; }
    [[nodiscard]] bool is_constant() const;
    [[nodiscard]] BigPoint at(std::size_t sample) const;
    // The constant that it is at a sample.
    [[nodiscard]] Coefficient fixed_at(std::size_t sample) const;
    // These two are of the first sample. log2() is minus infinity for 0.
    [[nodiscard]] std::complex<double> value() const;
    [[nodiscard]] double log2() const;

    [[nodiscard]] Tree tree() const;

    Coefficient operator+(const Coefficient& other) const;
    Coefficient operator-(const Coefficient& other) const;
    Coefficient operator*(const Coefficient& other) const;
    Coefficient operator/(const Coefficient& other) const;

private:
    struct Inexact;
    struct Node;
    [[nodiscard]] Coefficient combined(Term term, const Coefficient& other) const;

    std::shared_ptr<const Node> node_;
};

}  // namespace juliascope
