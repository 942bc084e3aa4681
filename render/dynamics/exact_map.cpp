#include "render/dynamics/exact_map.h"

namespace juliascope {
namespace {

// The derivatives of a step, by differences in three times the digits that are wanted.
class Differences {
public:
    Differences(const ExactGraph& graph, const std::array<ExactValue, 4>& variables,
                ExactValue next, const BigPoint& c, long bits)
        : z_(variables[0]),
          next_(next),
          bits_(bits),
          evaluator_(graph, std::array{next.re, next.im}, 3 * bits + 64) {
        set(evaluator_, variables[2], c);
        evaluator_.prepare();
    }

    // In the direction `way`, which has a length of 1.
    BigPoint slope(const BigPoint& z, std::complex<double> way = {0.8, 0.6}) {
        const BigFloat length = BigFloat::exp2(-static_cast<double>(bits_) - 16);
        const BigPoint here = image(z);
        return (image(z + big_point(way).times(length)) - here).times(BigFloat(1.0) / length);
    }

    // The move of Newton's method towards a slope of 0, as two real equations.
    BigPoint move(const BigPoint& z) {
        const BigFloat length = BigFloat::exp2(std::floor(-static_cast<double>(bits_) / 2) - 16);
        const BigPoint own = slope(z);
        const BigPoint right = slope(z + BigPoint{length}) - own;
        const BigPoint up = slope(z + BigPoint{BigFloat(0.0), length}) - own;
        const BigFloat factor = length / (right.re * up.im - right.im * up.re);
        return BigPoint{own.im * up.re - own.re * up.im, own.re * right.im - own.im * right.re}
            .times(factor);
    }

private:
    BigPoint image(const BigPoint& z) {
        set(evaluator_, z_, z);
        evaluator_.run();
        return get(evaluator_, next_);
    }

    ExactValue z_;
    ExactValue next_;
    long bits_;
    ExactEvaluator evaluator_;
};

// To 16 binary places if that hardly moves it, since many critical points are such numbers.
BigPoint snapped(const BigPoint& guess) {
    const std::complex<double> near = nearest_double(guess) * 0x1p16;
    const std::complex<double> whole(std::round(near.real()), std::round(near.imag()));
    return std::abs(near - whole) < 0.5 ? big_point(whole * 0x1p-16) : guess;
}

}  // namespace

ExactMap::ExactMap(const Scene& scene, long bits)
    : bits_(bits),
      formula_(scene, bits),
      variables_{new_input(graph_, true),
                 new_input(graph_, true),
                 new_input(graph_, false),
                 {graph_.constant(formula_.k().re), graph_.constant(formula_.k().im)}},
      next_(formula_.next_point(variables_)),
      size_(formula_.size(variables_).re),
      stepper_(graph_, std::array{next_.re, next_.im}, bits),
      sizer_(graph_, std::array{size_}, 64) {
    set_c(BigPoint::of(scene.c, bits));
}

void ExactMap::start(const BigPoint& point, std::size_t number) {
    const BigPoint projected = value_of(formula_.projected(variables_), point);
    if (formula_.c_varies()) set_c(projected);
    if (!formula_.is_critical(number))
        return put(value_of(formula_.first_point(number, variables_), projected));
    const BigPoint guess = big_point(formula_.guess_at(number, projected));
    put(critical_point_near(guess).value_or(guess));
}

void ExactMap::set_c(const BigPoint& c) {
    for (ExactEvaluator* evaluator : {&stepper_, &sizer_}) {
        set(*evaluator, variables_[2], c);
        evaluator->prepare();
    }
}

void ExactMap::put(const BigPoint& z, const BigPoint& prev) {
    set(stepper_, variables_[0], z);
    set(stepper_, variables_[1], prev);
}

void ExactMap::step() {
    stepper_.run();
    put(get(stepper_, next_), z());
}

double ExactMap::size() {
    set(sizer_, variables_[0], z());
    sizer_.run();
    return sizer_[size_].to_double();
}

// Beside a root of multiplicity m, each move is 1/m of the way. Two of them tell m.
std::optional<BigPoint> ExactMap::critical_point_near(const BigPoint& guess) {
    constexpr int most_rounds = 40;
    const auto bits = static_cast<double>(bits_);
    Differences step(graph_, variables_, next_, c(), bits_);
    const auto is_flat = [&](const BigPoint& z, double log_slope) {
        return step.slope(z).log2() < log_slope && step.slope(z, {-0.6, 0.8}).log2() < log_slope;
    };
    const BigPoint plain = snapped(guess).with_bits(3 * bits_ + 64);
    if (is_flat(plain, -bits / 2) && !is_flat(plain + big_point({0.011, 0.007}), -bits / 2))
        return plain.with_bits(bits_);

    BigPoint z = guess.with_bits(3 * bits_ + 64);
    double log_reach = std::max(0.0, guess.log2()) - 5;
    for (int round = 0; round < most_rounds; ++round) {
        const BigPoint move = step.move(z);
        if (!(move.log2() < log_reach)) return std::nullopt;
        log_reach = move.log2() - 1;
        const double ratio = std::exp2(step.move(z + move).log2() - move.log2());
        const double multiplicity = ratio < 0.999 ? std::round(1 / (1 - ratio)) : 1;
        const bool is_done = move.log2() + step.slope(z).log2() < -bits / 2 - 16;
        z = z + move.times(BigFloat(multiplicity));
        if (is_done || move.is_zero())
            return ((z - plain).log2() < -bits / 2 ? plain : z).with_bits(bits_);
    }
    return std::nullopt;
}

BigPoint ExactMap::value_of(ExactValue output, const BigPoint& z) {
    ExactEvaluator evaluator(graph_, std::array{output.re, output.im}, bits_);
    set(evaluator, variables_[0], z);
    set(evaluator, variables_[2], c());
    evaluator.prepare();
    evaluator.run();
    return get(evaluator, output);
}

}  // namespace juliascope
