#include "render/numbers/shade_words.h"

#include <cmath>

#include "render/numbers/expression.h"

namespace juliascope {

bool is_real(const Expression& expression, std::size_t node) {
    std::vector<bool> real;
    for (const Expression::Node& part : expression.nodes) {
        const auto operand = [&](std::size_t which) -> bool {
            return real[part.operands.at(which)];
        };
        const auto own = [&] {
            switch (part.term) {
                case Term::number:
                case Term::pi:
                case Term::e:
                case Term::phi:
                case Term::less:
                case Term::at_least:
                case Term::abs:
                case Term::re:
                case Term::im: return true;
                case Term::reading: return static_cast<Reading>(part.which) != Reading::normal;
                case Term::add:
                case Term::subtract:
                case Term::multiply:
                case Term::divide: return operand(0) && operand(1);
                case Term::choose: return operand(1) && operand(2);
                case Term::power: {
                    const Expression::Node& exponent = expression.operand(part, 1);
                    const bool is_whole = exponent.term == Term::number &&
                                          std::fmod(exponent.number.to_double(), 1) == 0;
                    const Term base = expression.operand(part, 0).term;
                    return (is_whole && operand(0)) || (base == Term::abs && operand(1));
                }
                case Term::log:
                case Term::sqrt: return expression.operand(part, 0).term == Term::abs;
                default: return part.term >= Term::negate && part.term <= Term::sign && operand(0);
            }
        };
        real.push_back(own());
    }
    return real.at(node);
}

}  // namespace juliascope
