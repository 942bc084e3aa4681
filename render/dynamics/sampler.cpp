#include "render/dynamics/sampler.h"

namespace juliascope {

Sampler::Sampler(const std::function<std::vector<Value>(const VariableValues& inputs)>& build,
                 Point k)
    : graph_([&] {
          GraphBuilder builder(false);
          std::vector<Real> parts;
          for (const Value value : build(inputs_of(builder)))
              parts.insert(parts.end(), {value.re, value.im});
          return builder.finish(parts);
      }()),
      k_(k) {}

Sampler::Sampler(const Typed& expression, Point k)
    : Sampler(
          [&](const VariableValues& inputs) {
              return std::vector{translate(expression, inputs).back()};
          },
          k) {}

Sampler::Point Sampler::operator()(Point z, Point c) {
    evaluator_.run(z.real(), z.imag(), 0.0, 0.0, c.real(), c.imag(), k_.real(), k_.imag());
    return (*this)[0];
}

std::optional<Sampler::Point> root_near(
    const std::function<Sampler::Point(Sampler::Point)>& function, Sampler::Point guess,
    double scale) {
    using Point = Sampler::Point;
    for (int round = 0; round < 40; ++round) {
        const Point value = function(guess);
        if (value == 0.0) return guess;
        const double nudge = 1e-7 * scale + 1e-13 * std::abs(guess);
        const Point rightwards = (function(guess + nudge) - value) / nudge;
        const Point upwards = (function(guess + Point(0, nudge)) - value) / nudge;
        const auto cross = [](Point a, Point b) { return (std::conj(a) * b).imag(); };
        const Point move =
            Point(cross(value, upwards), cross(rightwards, value)) / cross(rightwards, upwards);
        if (!is_finite(move)) break;
        guess -= move;
        if (std::abs(move) < nudge) return guess;
    }
    return std::nullopt;
}

}  // namespace juliascope
