// Works parts of a formula out in double, to see what it does where algebra cannot tell.
#pragma once

#include <complex>
#include <functional>
#include <optional>

#include "render/formula/translate.h"

namespace juliascope {

class Sampler {
public:
    using Point = std::complex<double>;

    // `build` gives the values that are wanted. prev is always 0.
    Sampler(const std::function<std::vector<Value>(const VariableValues& inputs)>& build, Point k);
    Sampler(const Typed& expression, Point k);
    Sampler(const Sampler&) = delete;
    Sampler& operator=(const Sampler&) = delete;
    ~Sampler() = default;

    // Returns the first value. operator[] then has them all.
    Point operator()(Point z, Point c);
    [[nodiscard]] Point operator[](std::size_t which) const {
        return {evaluator_.output(2 * which), evaluator_.output(2 * which + 1)};
    }

    // The operations of all calls so far.
    [[nodiscard]] double work() const { return static_cast<double>(evaluator_.operations()); }

private:
    Graph graph_;
    Evaluator<double> evaluator_{graph_};
    Point k_;
};

// A root by Newton's method in two real variables, so `function` needs no complex derivative.
// Steps that are tiny beside `scale` or beside the root itself count as none.
std::optional<Sampler::Point> root_near(
    const std::function<Sampler::Point(Sampler::Point)>& function, Sampler::Point guess,
    double scale);

// The point at that radius and at n golden angles. No two such points lie in line with 0.
inline Sampler::Point spiral_point(double radius, int n) {
    constexpr double golden_angle = 2.39996;
    return std::polar(radius, golden_angle * n);
}

inline bool is_finite(Sampler::Point z) {
    return std::isfinite(z.real()) && std::isfinite(z.imag());
}

}  // namespace juliascope
