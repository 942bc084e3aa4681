#include "render/find/newton.h"

#include <algorithm>
#include <map>
#include <numbers>

#include "render/base/error.h"
#include "render/find/critical_orbit.h"

namespace juliascope {
namespace {

// A value, and how it changes with c.
struct Sloping {
    BigPoint value;
    BigPoint slope;

    Sloping operator+(const Sloping& other) const {
        return {value + other.value, slope + other.slope};
    }
    Sloping operator*(const Sloping& other) const {
        return {value * other.value, slope * other.value + value * other.slope};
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

// The plain equation also holds wherever the period or the preperiod is shorter. This one has those
// roots divided out. It is a product of factors, so Newton's step is 1 over a sum of their
// slope / value.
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
        BigPoint back;     // To be taken from c.
        double log_slope;  // The largest of the orbit's.
        bool escaped;
    };

    [[nodiscard]] Step step_from(const BigPoint& c) const {
        const BigPoint one{BigFloat(1.0)};
        const BigFloat power(power_);
        Sloping z{c, one};
        Sloping early;
        Sum sum;
        double log_slope = 0;
        for (std::uint32_t step = 1;; ++step) {
            throw_if_cancelled(cancel_);
            log_slope = std::max(log_slope, z.slope.log2());
            // Far out, Newton's steps would crawl. This one is the estimated way to the set.
            if (const double log_size = z.value.log2(); log_size > 4) {
                return {(z.value / z.slope).times(BigFloat(log_size * std::numbers::ln2 / 2)),
                        log_slope - log_size, true};
            }
            if (step == before_) early = z;
            add_factors(sum, step, early, z);
            if (step == last_) return {sum.step(), log_slope, false};
            const BigPoint lower = z.value.raised(power_ - 1);
            z = {lower * z.value + c, (lower * z.slope).times(power) + one};
        }
    }

private:
    struct Sum {
        void add(const Sloping& factor, int exponent) {
            if (factor.value.is_zero()) {
                exact_zeros += exponent;
                on_a_root = true;
            } else {
                total = total + (factor.slope / factor.value).times(BigFloat(exponent));
            }
        }

        // From a root that is divided out, or from a flat place, it moves a little to one side.
        [[nodiscard]] BigPoint step() const {
            if (exact_zeros > 0) return {};
            if (on_a_root || total.is_zero()) return {BigFloat(3e-4), BigFloat(-4e-4)};
            return BigPoint{BigFloat(1.0)} / total;
        }

        BigPoint total;
        int exact_zeros = 0;
        bool on_a_root = false;
    };

    // A centre has z = 0. At a Misiurewicz point, two points that differ have the same power.
    void add_factors(Sum& sum, std::uint32_t step, const Sloping& early, const Sloping& z) const {
        const auto divisor = step > before_ ? divisors_.find(step - before_) : divisors_.end();
        if (divisor != divisors_.end())
            sum.add(before_ == 0 ? z : power_quotient(early, z), divisor->second);
        // A quotient is 0 too where both its points are, which is at a centre. The quotients cancel
        // each other at every centre but those whose period is the one that is asked for.
        if (before_ > 0 && before_ % period_ == 0 && divisors_.contains(step))
            sum.add(z, -(power_ - 1) * divisors_.at(step));
    }

    // (bⁿ - aⁿ) / (b - a).
    [[nodiscard]] Sloping power_quotient(const Sloping& a, const Sloping& b) const {
        Sloping total = a + b;
        Sloping a_power = a;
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

// Each round doubles the digits that are right, and so the digits that it works with.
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
        // A small copy is about 1 / slope^(n / (n - 1)) wide.
        const double log_detail =
            step.log_slope * (repetition.preperiod > 0 ? 1 : power / (power - 1.0));
        const long own_places = spare_places + std::lround(log_detail / -log2_of_place(1));
        const long wanted = std::max(start.places, own_places) + 4;
        if (wanted > static_cast<long>(Decimal::max_digits) / 2) break;

        const double log_step = step.back.log2();
        c = c - step.back.times(BigFloat::exp2(std::min(0.0, start.log_stride - log_step)));
        if (!step.escaped && log_step < log2_of_place(wanted) && bits >= BigFloat::bits_for(wanted))
            return Root{c, own_places};
        const double useful = 2 * std::max(-log_step, step.log_slope) + BigFloat::default_bits;
        bits = std::max(bits, static_cast<long>(std::min(
                                  useful, static_cast<double>(BigFloat::bits_for(wanted)))));
    }
    return std::nullopt;
}

}  // namespace juliascope
