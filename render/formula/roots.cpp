#include "render/formula/roots.h"

#include <complex>
#include <numbers>
#include <numeric>

#include "render/formula/dual.h"
#include "render/formula/real_functions.h"

namespace juliascope {
namespace {

Value turned_by(Value z, double turns) {
    if (turns == 0 || turns == 0.5) return turns == 0 ? z : -z;
    const std::complex<double> unit = std::polar(1.0, 2 * std::numbers::pi * turns);
    return z * constant_in_graph_of(z, unit.real(), unit.imag());
}

// The larger root comes from a sum with no cancellation, and the other from their product.
std::vector<Value> quadratic_roots(Value linear, Value constant) {
    const Value zero = constant_in_graph_of(linear, 0);
    const Value middle = linear * constant_in_graph_of(linear, -0.5);
    const Value reach = sqrt(middle * middle - constant);
    const Value larger = middle + if_less(conj(middle) * reach, zero, -reach, reach);
    const Value size = real_value(abs(larger.re) + abs(larger.im));
    return {larger, if_less(zero, size, constant / larger, zero)};
}

// The method of Weierstrass, Durand and Kerner. Each guess takes a step of Newton's method on the
// polynomial divided by the factors of all the other guesses, so no two go to the same root.
std::vector<Value> iterated_roots(const std::vector<Value>& a) {
    GraphBuilder& builder = *a[0].re.builder;
    const std::size_t n = a.size();
    const auto degree = static_cast<double>(n);

    // The roots reach out to about the largest |a[j]|^(1/(n-j)), which a few octaves are near
    // enough to.
    Real octaves = builder.constant(-100);
    for (std::size_t j = 0; j < n; ++j) {
        const Real own = exponent_of(abs(a[j].re) + abs(a[j].im)) *
                         builder.constant(1.0 / static_cast<double>(n - j));
        octaves = if_less(octaves, own, own, octaves);
    }
    const Value radius = real_value(exp(octaves * builder.constant(std::numbers::ln2)));
    std::vector<Real> guesses;
    for (std::size_t i = 0; i < n; ++i) {
        const Value guess = turned_by(radius, (static_cast<double>(i) + 0.31) / degree);
        guesses.insert(guesses.end(), {guess.re, guess.im});
    }

    // An error in a critical point reaches its orbit only as its square.
    const Real enough = builder.constant(builder.in_float() ? 1e-8 : 1e-14);
    const auto round = [&](std::vector<Real>& parts, Real /*number*/) {
        Real unsettled = builder.constant(0);
        for (std::size_t i = 0; i < n; ++i) {
            const Value z{parts[2 * i], parts[2 * i + 1]};
            Value value = constant_in_graph_of(z, 1);
            Value others = value;
            for (std::size_t j = n; j-- > 0;) {
                value = value * z + a[j];
                if (j != i) others = others * (z - Value{parts[2 * j], parts[2 * j + 1]});
            }
            const Value move = value / others;
            const Real length = squared_modulus(move);
            // Two guesses that have met would give NaN.
            parts[2 * i] = if_less(length, builder.constant(HUGE_VAL), z.re - move.re, z.re);
            parts[2 * i + 1] = if_less(length, builder.constant(HUGE_VAL), z.im - move.im, z.im);
            unsettled = if_less(squared_modulus(z) * enough, length, length, unsettled);
        }
        return unsettled;
    };
    const std::vector<Real> parts = builder.loop(guesses, 60 + 8 * static_cast<int>(n), round);
    std::vector<Value> roots(n);
    for (std::size_t i = 0; i < n; ++i) roots[i] = {parts[2 * i], parts[2 * i + 1]};
    return roots;
}

}  // namespace

// A polynomial in u = z^m is solved for u, and each u then has m roots.
std::vector<Value> roots_in_graph(const std::vector<Value>& a) {
    std::size_t m = a.size();
    for (std::size_t j = 0; j < a.size(); ++j) {
        if (!a[j].re.is(0) || !a[j].im.is(0)) m = std::gcd(m, j);
    }
    std::vector<Value> in_u;
    for (std::size_t j = 0; j < a.size(); j += m) in_u.push_back(a[j]);

    std::vector<Value> roots;
    const double share = 1 / static_cast<double>(m);
    for (const Value u : in_u.size() == 1   ? std::vector{-in_u[0]}
                         : in_u.size() == 2 ? quadratic_roots(in_u[1], in_u[0])
                                            : iterated_roots(in_u)) {
        const Value first = m == 1   ? u
                            : m == 2 ? sqrt(u)
                                     : power(u, constant_in_graph_of(u, share));
        for (std::size_t j = 0; j < m; ++j)
            roots.push_back(turned_by(first, static_cast<double>(j) * share));
    }
    return roots;
}

}  // namespace juliascope
