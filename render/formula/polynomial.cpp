// Recognises zⁿ + c however it is spelt, by multiplying the formula out.
#include "render/formula/translate.h"

#include <algorithm>
#include <map>

namespace juliascope {
namespace {

// The powers of z and its conjugate, of prev and its conjugate, and so on for c and k.
using Powers = std::array<int, 8>;
using Polynomial = std::map<Powers, BigPoint>;

// Thrown for a formula that is no polynomial, or that is not worth the work.
struct GaveUp {};

Powers power_of(Term variable, int exponent) {
    Powers powers{};
    powers.at(2 * static_cast<std::size_t>(variable)) = exponent;
    return powers;
}

BigPoint exactly(double re, double im = 0) {
    const long bits = BigFloat::bits_for(formula_places);
    return {BigFloat(re, bits), BigFloat(im, bits)};
}

class Expander {
public:
    explicit Expander(const Typed& typed) : typed_(typed) {}

    Polynomial whole() {
        for (const Expression::Node& node : typed_.expression.nodes) {
            const std::optional<BigPoint>& known = typed_.constants[done_.size()];
            done_.push_back(known ? sum({}, {{Powers{}, *known}}) : expanded(node));
        }
        return done_.back();
    }

private:
    void add(Polynomial& to, const Powers& powers, const BigPoint& more) {
        constexpr int most_work = 2000;
        if (++work_ > most_work || std::ranges::max(powers) > max_power) throw GaveUp();
        if (tidied(more).is_zero() && !more.is_zero()) throw GaveUp();
        BigPoint& coefficient = to[powers];
        coefficient = tidied(coefficient + more);
        if (coefficient.is_zero()) to.erase(powers);
    }

    Polynomial sum(Polynomial a, const Polynomial& b) {
        for (const auto& [powers, coefficient] : b) add(a, powers, coefficient);
        return a;
    }

    Polynomial product(const Polynomial& a, const Polynomial& b) {
        Polynomial result;
        for (const auto& [left, x] : a) {
            for (const auto& [right, y] : b) {
                Powers powers{};
                std::ranges::transform(left, right, powers.begin(), std::plus<>());
                add(result, powers, x * y);
            }
        }
        return result;
    }

    Polynomial times(const Polynomial& a, const BigPoint& factor) {
        return product(a, {{Powers{}, factor}});
    }

    static Polynomial conjugate(const Polynomial& a) {
        Polynomial result;
        for (const auto& [old_powers, coefficient] : a) {
            Powers powers = old_powers;
            for (std::size_t i = 0; i < powers.size(); i += 2) std::swap(powers[i], powers[i + 1]);
            result[powers] = {coefficient.re, BigFloat(0.0) - coefficient.im};
        }
        return result;
    }

    Polynomial expanded(const Expression::Node& node) {
        if (node.term <= Term::k) return {{power_of(node.term, 1), exactly(1)}};
        const Polynomial& a = done_[node.operands[0]];
        const Polynomial& b = done_[node.operands[1]];
        const std::optional<BigPoint>& known = typed_.constants[node.operands[1]];
        switch (node.term) {
            case Term::add: return sum(a, b);
            case Term::subtract: return sum(a, times(b, exactly(-1)));
            case Term::negate: return times(a, exactly(-1));
            case Term::multiply: return product(a, b);
            case Term::conj: return conjugate(a);
            case Term::re: return times(sum(a, conjugate(a)), exactly(0.5));
            case Term::im: return times(sum(a, times(conjugate(a), exactly(-1))), exactly(0, -0.5));
            case Term::divide:
                if (!known) throw GaveUp();
                return times(a, exactly(1) / *known);
            case Term::power: {
                const int exponent = typed_.whole_exponent(node).value_or(-1);
                if (exponent < 0) throw GaveUp();
                Polynomial result{{Powers{}, exactly(1)}};
                for (int i = 0; i < exponent; ++i) result = product(result, a);
                return result;
            }
            default: throw GaveUp();
        }
    }

    const Typed& typed_;
    std::vector<Polynomial> done_;
    int work_ = 0;
};

}  // namespace

int power_plus_c(const Typed& step) {
    try {
        const Polynomial terms = Expander(step).whole();
        const auto has = [&](const Powers& powers) {
            return terms.contains(powers) && whole_number(terms.at(powers), 1) == 1;
        };
        if (terms.size() != 2 || !has(power_of(Term::c, 1))) return 0;
        const int n = terms.rbegin()->first[0];
        return n >= 2 && has(power_of(Term::z, n)) ? n : 0;
    } catch (const GaveUp&) {
        return 0;
    }
}

}  // namespace juliascope
