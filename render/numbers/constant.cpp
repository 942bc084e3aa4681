#include "render/numbers/constant.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <stdexcept>
#include <string>

#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr long largest_digits = 100;
constexpr long noise_bits = 400;  // The last of a number's bits, where errors gather.

BigFloat of(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), BigFloat x) {
    function(x.get(), x.get(), MPFR_RNDN);
    return x;
}

BigPoint real(const BigFloat& x) {
    return {x, BigFloat(0.0, x.bits())};
}

// With as many bits as `like`.
BigPoint real(double x, const BigPoint& like) {
    return real(BigFloat(x, like.re.bits()));
}

BigPoint times_i(const BigPoint& z) {
    return {of(mpfr_neg, z.im), z.re};
}

BigPoint over_i(const BigPoint& z) {
    return {z.im, of(mpfr_neg, z.re)};
}

BigFloat modulus(const BigPoint& z) {
    return of(mpfr_sqrt, z.norm());
}

BigPoint exponential(const BigPoint& z) {
    return real(of(mpfr_exp, z.re)) * BigPoint{of(mpfr_cos, z.im), of(mpfr_sin, z.im)};
}

BigPoint logarithm(const BigPoint& z) {
    BigFloat angle = z.im;
    mpfr_atan2(angle.get(), z.im.get(), z.re.get(), MPFR_RNDN);
    return {of(mpfr_log, modulus(z)), angle};
}

BigPoint sine(const BigPoint& z) {
    return {of(mpfr_sin, z.re) * of(mpfr_cosh, z.im), of(mpfr_cos, z.re) * of(mpfr_sinh, z.im)};
}

BigPoint cosine(const BigPoint& z) {
    return {of(mpfr_cos, z.re) * of(mpfr_cosh, z.im),
            of(mpfr_neg, of(mpfr_sin, z.re) * of(mpfr_sinh, z.im))};
}

BigPoint tangent(const BigPoint& z) {
    // This far from the real axis tan(z) is ±i to every digit, and further out sine and cosine
    // would overflow.
    const double height = z.im.to_double();
    if (std::abs(height) > static_cast<double>(z.im.bits()))
        return times_i(real(std::copysign(1.0, height), z));
    return sine(z) / tidied(cosine(z));
}

BigPoint square_root(const BigPoint& z) {
    if (z.is_zero()) return z;
    const BigFloat two(2.0);
    const BigFloat larger = of(mpfr_sqrt, (modulus(z) + of(mpfr_abs, z.re)) / two);
    const BigFloat smaller = z.im / (two * larger);
    const BigFloat zero(0.0);
    if (zero < z.re) return {larger, smaller};
    return {of(mpfr_abs, smaller), z.im < zero ? of(mpfr_neg, larger) : larger};
}

BigPoint power(BigPoint base, const BigPoint& exponent) {
    const std::optional<int> whole = whole_number(exponent, 1 << 16);
    if (!whole) {
        const bool vanishes = base.is_zero() && BigFloat(0.0) < exponent.re;
        return vanishes ? base : exponential(exponent * logarithm(base));
    }
    BigPoint result = real(1, base);
    for (int left = std::abs(*whole); left > 0; left /= 2, base = base * base) {
        if (left % 2 == 1) result = result * base;
    }
    return *whole < 0 ? real(1, base) / result : result;
}

// What rounding has left just under a whole number, as it may log(e^3), counts as that number.
BigFloat whole_below(const BigFloat& x) {
    const BigFloat nearest = of(mpfr_rint, x);
    return tidied(real(x - nearest)).is_zero() ? nearest : of(mpfr_rint_floor, x);
}

BigPoint leaf(const Expression::Node& node, long bits) {
    const BigFloat one(1.0, bits);
    switch (node.term) {
        case Term::i: return times_i(real(one));
        case Term::pi: return real(of(mpfr_acos, BigFloat(-1.0, bits)));
        case Term::e: return real(of(mpfr_exp, one));
        case Term::phi: return real((one + of(mpfr_sqrt, BigFloat(5.0, bits))) / BigFloat(2.0));
        default: return real(BigFloat(node.number, bits));
    }
}

BigPoint value_of(const Expression::Node& node, const Constants& earlier) {
    const auto operand = [&](std::size_t which) -> const BigPoint& {
        return earlier[node.operands.at(which)].value();  // NOLINT(*-unchecked-optional-access)
    };
    const BigPoint& a = operand(0);
    switch (node.term) {
        case Term::add: return a + operand(1);
        case Term::subtract: return a - operand(1);
        case Term::multiply: return a * operand(1);
        case Term::divide: return a / operand(1);
        case Term::power: return power(a, operand(1));
        case Term::negate: return real(0, a) - a;
        case Term::less: return real(tidied(a - operand(1)).re < BigFloat(0.0) ? 1 : 0, a);
        case Term::at_least: return real(tidied(a - operand(1)).re < BigFloat(0.0) ? 0 : 1, a);
        case Term::choose: return operand(a.is_zero() ? 2 : 1);
        case Term::sin: return sine(a);
        case Term::cos: return cosine(a);
        case Term::tan: return tangent(a);
        case Term::sinh: return over_i(sine(times_i(a)));
        case Term::cosh: return cosine(times_i(a));
        case Term::tanh: return over_i(tangent(times_i(a)));
        case Term::exp: return exponential(a);
        case Term::log: return logarithm(a);
        case Term::sqrt: return square_root(a);
        case Term::conj: return {a.re, of(mpfr_neg, a.im)};
        case Term::abs: return real(modulus(a));
        case Term::re: return real(a.re);
        case Term::im: return real(a.im);
        case Term::floor: return {whole_below(a.re), whole_below(a.im)};
        case Term::sign: return a.is_zero() ? a : a / real(modulus(a));
        default: throw std::logic_error("that term has a variable");
    }
}

// Whether a tiny result may be what rounding has left of 0.
bool may_cancel(Term term) {
    return term != Term::number && term != Term::parameter && term != Term::multiply &&
           term != Term::divide && term != Term::power && term != Term::exp;
}

// Such as ", with a = 0", for the parameters that come before `last`.
std::string values_before(const Expression& expression, std::size_t last,
                          const LetterValues& parameters) {
    LetterValues used;
    for (std::size_t i = 0; i <= last; ++i) {
        const Expression::Node& node = expression.nodes[i];
        if (node.term == Term::parameter) used[node.letter] = parameters.at(node.letter);
    }
    std::string text;
    for (const auto& [letter, value] : used) {
        text += fmt::format("{} {} = {}", text.empty() ? ", with" : " and", letter,
                            plain_text(value.im.is_zero() ? value.re.text() : value.text(), 40));
    }
    return text;
}

}  // namespace

BigPoint constant_value(const Expression::Node& node, const Constants& earlier) {
    return value_of(node, earlier);
}

BigPoint tidied(const BigPoint& value) {
    const auto tidy = [](const BigFloat& part) {
        // A number with fewer bits than that was not worked out, and is exact.
        const bool noise =
            part.bits() > noise_bits && part.log2() < static_cast<double>(noise_bits - part.bits());
        return noise ? BigFloat(0.0, part.bits()) : part;
    };
    return {tidy(value.re), tidy(value.im)};
}

std::optional<int> whole_number(const BigPoint& value, int most) {
    const double nearest = std::round(value.re.to_double());
    if (!(std::abs(nearest) <= most) || !tidied(value - real(nearest, value)).is_zero())
        return std::nullopt;
    return static_cast<int>(nearest);
}

Constants constants_of(const Expression& expression, long places, const LetterValues& parameters) {
    const long bits = BigFloat::bits_for(places) + noise_bits;
    const BigPoint one{BigFloat(1.0)};
    std::map<Term, BigPoint> named;  // Such as pi, which is slow to work out.
    const auto leaf_once = [&](const Expression::Node& node) {
        if (node.term == Term::number) return leaf(node, bits);
        if (node.term == Term::parameter) {
            if (!parameters.contains(node.letter))
                throw ExpressionError(expression.text, node.position, "this letter has no value.");
            return BigPoint::of(parameters.at(node.letter), bits);
        }
        if (!named.contains(node.term)) named[node.term] = leaf(node, bits);
        return named[node.term];
    };

    Constants values;
    for (const Expression::Node& node : expression.nodes) {
        const auto mistake = [&](const std::string& problem) {
            const std::string cause =
                node.has_parameter ? values_before(expression, values.size(), parameters) : "";
            return ExpressionError(expression.text, node.position, problem + cause + ".");
        };
        if (node.term == Term::divide && values[node.operands[1]].value_or(one).is_zero())
            throw mistake("this divides by 0");
        if (node.uses != 0) {
            values.emplace_back();
            continue;
        }
        const BigPoint value = node.term < Term::add ? leaf_once(node) : value_of(node, values);
        for (const BigFloat* part : {&value.re, &value.im}) {
            if (!(part->log2() <= largest_digits * std::log2(10.0) + 1e-9))
                throw mistake("this is undefined, or is above the limit of 1e100");
        }
        const BigPoint tidy = tidied(value);
        if (tidy.is_zero() && !value.is_zero() && !may_cancel(node.term))
            throw mistake(fmt::format("this is below the limit of 1e-{}", places));
        values.emplace_back(tidy);
    }
    return values;
}

}  // namespace juliascope
