#include "render/find/newton.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "render/base/error.h"
#include "render/find/critical_orbit.h"

namespace juliascope {
namespace {

// A dual number: a value, and its derivative with respect to c.
struct Dual {
    BigPoint value;
    BigPoint derivative;

    Dual operator+(const Dual& other) const {
        return {value + other.value, derivative + other.derivative};
    }
    Dual operator*(const Dual& other) const {
        return {value * other.value, derivative * other.value + value * other.derivative};
    }
};

// Möbius's function of period / d, for each divisor d where that is not 0.
std::map<std::uint32_t, int> signed_divisors(std::uint32_t period) {
    std::map<std::uint32_t, int> divisors{{period, 1}};
    for (std::uint32_t prime = 2, rest = period; rest > 1; ++prime) {
        if (rest % prime != 0) continue;
        while (rest % prime == 0) rest /= prime;
        for (const auto& [divisor, sign] : std::map(divisors)) divisors[divisor / prime] = -sign;
    }
    return divisors;
}

// z(preperiod + period) = z(preperiod), as an equation in c. That also holds wherever the period or
// the preperiod is shorter, so those roots are divided out. The result is a product of factors f,
// for which Newton's step is 1 / Σ(f'/f).
class Equation {
public:
    Equation(int power, Repetition repetition, const std::atomic<bool>* cancel)
        : power_(power),
          before_(repetition.preperiod > 0 ? repetition.preperiod - 1 : 0),
          period_(repetition.period),
          last_(before_ + period_),
          divisors_(signed_divisors(repetition.period)),
          cancel_(cancel) {}

    struct Step {
        BigPoint back;          // To be subtracted from c.
        double log_derivative;  // log₂ of the largest |dz/dc| on the orbit.
        bool escaped;
    };

    [[nodiscard]] Step step_from(const BigPoint& c) const {
        const BigPoint one{BigFloat(1.0)};
        const BigFloat power(power_);
        Dual z{c, one};
        Dual early;
        Sum sum;
        double log_derivative = 0;
        for (std::uint32_t step = 1;; ++step) {
            throw_if_cancelled(cancel_);
            log_derivative = std::max(log_derivative, z.derivative.log2());
            // Far outside the set Newton's steps would crawl, so step by the distance estimate.
            if (const double log_size = z.value.log2(); log_size > 4) {
                return {(z.value / z.derivative).times(BigFloat(log_size * std::numbers::ln2 / 2)),
                        log_derivative - log_size, true};
            }
            if (step == before_) early = z;
            add_factors(sum, step, early, z);
            if (step == last_) return {sum.step(), log_derivative, false};
            const BigPoint lower = z.value.raised(power_ - 1);
            z = {lower * z.value + c, (lower * z.derivative).times(power) + one};
        }
    }

private:
    struct Sum {
        void add(const Dual& factor, int exponent) {
            if (factor.value.is_zero()) {
                exact_zeros += exponent;
                on_a_root = true;
            } else {
                total = total + (factor.derivative / factor.value).times(BigFloat(exponent));
            }
        }

        // On a root that is divided out, or where the derivative is 0, step a little aside.
        [[nodiscard]] BigPoint step() const {
            if (exact_zeros > 0) return {};
            if (on_a_root || total.is_zero()) return {BigFloat(3e-4), BigFloat(-4e-4)};
            return BigPoint{BigFloat(1.0)} / total;
        }

        BigPoint total;
        int exact_zeros = 0;
        bool on_a_root = false;
    };

    // A centre has z = 0. At a Misiurewicz point, two different points of the orbit have the same
    // nth power.
    void add_factors(Sum& sum, std::uint32_t step, const Dual& early, const Dual& z) const {
        const auto divisor = step > before_ ? divisors_.find(step - before_) : divisors_.end();
        if (divisor != divisors_.end())
            sum.add(before_ == 0 ? z : power_quotient(early, z), divisor->second);
        // A power_quotient() is also 0 where both its points are 0, which is at a centre. The
        // quotients cancel at every centre but those of the period asked for, so divide those out.
        if (before_ > 0 && before_ % period_ == 0 && divisors_.contains(step))
            sum.add(z, -(power_ - 1) * divisors_.at(step));
    }

    // (bⁿ - aⁿ) / (b - a).
    [[nodiscard]] Dual power_quotient(const Dual& a, const Dual& b) const {
        Dual total = a + b;
        Dual a_power = a;
        for (int i = 2; i < power_; ++i) {
            a_power = a_power * a;
            total = total * b + a_power;
        }
        return total;
    }

    int power_;
    std::uint32_t before_;  // The step before the preperiod's end.
    std::uint32_t period_;
    std::uint32_t last_;
    std::map<std::uint32_t, int> divisors_;
    const std::atomic<bool>* cancel_;
};

}  // namespace

// Each round doubles the digits that are right, so the working precision doubles as well.
std::optional<Root> newton_root(int power, Repetition repetition, const NewtonStart& start,
                                const std::atomic<bool>* cancel) {
    constexpr int patience = 256;
    constexpr long spare_places = 16;
    const Equation equation(power, repetition, cancel);
    BigPoint c = start.c;
    long bits = std::max(c.re.bits(), c.im.bits());
    for (int effort = 0; effort < patience;) {
        c = c.with_bits(bits);
        const Equation::Step step = equation.step_from(c);
        effort += step.escaped ? 1 : 4;  // An orbit that escapes is soon over.
        // A small copy of the Mandelbrot set is about 1 / derivative^(n / (n - 1)) wide.
        const double log_detail =
            step.log_derivative * (repetition.preperiod > 0 ? 1 : power / (power - 1.0));
        const long own_places = spare_places + std::lround(log_detail / -log2_of_place(1));
        const long wanted = std::max(start.places, own_places) + 4;
        if (wanted > static_cast<long>(Decimal::max_digits) - 10) break;

        const double log_step = step.back.log2();
        c = c - step.back.times(BigFloat::exp2(std::min(0.0, start.log_stride - log_step)));
        if (!step.escaped && log_step < log2_of_place(wanted) && bits >= BigFloat::bits_for(wanted))
            return Root{c, own_places};
        const double useful = 2 * std::max(-log_step, step.log_derivative) + BigFloat::default_bits;
        bits = std::max(bits, static_cast<long>(std::min(
                                  useful, static_cast<double>(BigFloat::bits_for(wanted)))));
    }
    return std::nullopt;
}

}  // namespace juliascope
