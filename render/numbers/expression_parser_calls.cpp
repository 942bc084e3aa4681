// The part of expression_parser.h that reads calls of functions, and a shade's own words.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "render/base/text.h"
#include "render/numbers/expression_parser.h"

namespace juliascope {

// A function, perhaps with a power after its name: sin^2 z is (sin z)^2.
std::size_t ExpressionParser::call(const Token& name) {
    if (name.term == Term::newton && context_ != Context::formula)
        fail(name, "newton cannot be used in a shade.");
    const Token* exponent = take_function_power(name);
    const bool bracketed = peek().kind == Kind::open && peek().bracket < Bracket::bars;
    const Index value = name.term == Term::divide                   ? fraction(name)
                        : bracketed && name.term == Term::reduction ? reduction(name)
                        : bracketed                                 ? bracketed_call(name)
                                                                    : bare_call(name);
    if (exponent == nullptr) return value;
    return power(*exponent, {value, make(Term::number, *exponent)});
}

const Token* ExpressionParser::take_function_power(const Token& name) {
    if (take(Kind::superscript)) return &last();
    if (!take(Kind::caret)) return nullptr;
    const Token& open = peek();
    const bool bracketed = open.bracket == Bracket::curly && take(Kind::open);
    const Token& exponent = peek();
    if (exponent.term != Term::number || !take(Kind::value)) {
        fail(name, fmt::format("only a number can be the power in {0}^2(z). {0}^-1 is "
                               "ambiguous: write 1/{0}(z), or an inverse such as asin(z).",
                               name.text));
    }
    if (bracketed) close(open);
    return &exponent;
}

std::size_t ExpressionParser::fraction(const Token& name) {
    const auto part = [&] {
        if (peek().text != "{") fail(name, "a fraction is written \\frac{...}{...}.");
        return nested(&ExpressionParser::primary);
    };
    return make(Term::divide, name, {part(), part()});
}

// sin z, sin 2πz, log|z| or log log z. Books and programs disagree on where such an argument
// ends, so nothing may follow that could be a part of it. sin z cos z has only one reading.
std::size_t ExpressionParser::bare_call(const Token& name) {
    if (name.arguments != 1 || name.term == Term::newton || !peek().starts_value())
        fail(name, fmt::format("{0} needs brackets, as in {0}(...).", name.text));
    Index argument = nested(&ExpressionParser::primary);
    const bool is_accent = name.term == Term::conj && name.text.starts_with('\\');
    if (is_accent) return applied(name, argument);  // \bar z covers just the z.

    // log 2 z may have the base 2, and √2 z may be (√2) z.
    const bool takes_factors =
        name.term != Term::log && name.term != Term::sqrt && name.definition != derived::sqr;
    while (takes_factors && last().kind == Kind::value && node(argument).is_fixed() &&
           peek().kind == Kind::value && peek().term != Term::number) {
        check_implied_product(false);
        const Token& factor = tokens_[next_++];
        argument = make(Term::multiply, factor, {argument, make(factor.term, factor)});
    }

    const bool has_sign = peek().kind == Kind::times || peek().kind == Kind::over;
    const bool ends_at_function = tokens_[next_ + (has_sign ? 1 : 0)].kind == Kind::function &&
                                  (node(argument).uses & variables(Term::z, Term::prev)) != 0;
    const bool raised = peek().kind == Kind::caret || peek().kind == Kind::superscript;
    if (raised || ((has_sign || peek().starts_value()) && !ends_at_function)) {
        fail(peek(), fmt::format("it is ambiguous whether this is inside the {0}. Use "
                                 "brackets, as in {0}(...).",
                                 name.text));
    }
    return applied(name, argument);
}

std::size_t ExpressionParser::bracketed_call(const Token& name) {
    const Token& bracket = tokens_[next_++];
    std::vector<Index> arguments{nested(&ExpressionParser::conditional)};
    while (take(Kind::comma) || take(Kind::semicolon))
        arguments.push_back(nested(&ExpressionParser::conditional));
    close(bracket);
    if (std::ssize(arguments) != name.arguments) {
        fail(name, fmt::format("{} takes {} value{}, and has {}.", name.text, name.arguments,
                               name.arguments == 1 ? "" : "s", arguments.size()));
    }
    if (name.term == Term::choose) return choice(name, arguments);
    if (name.term == Term::add) return complex(name, arguments[0], arguments[1]);
    if (name.term == Term::power) return power(name, arguments);
    if (name.term == Term::newton) check_derivative(name, arguments[0]);
    return applied(name, arguments[0]);
}

// Applies a function of one value, or a bracket such as |z|.
std::size_t ExpressionParser::applied(const Token& function, Index operand) {
    if (function.definition != derived::sqr) count_call(function);
    if (function.definition == nullptr) return make(function.term, function, {operand});
    return function.definition({&result_, operand, function.position}).index;
}

// A comparison that only chooses between two cases needs no derivative.
void ExpressionParser::check_derivative(const Token& name, Index operand) const {
    if (!result_.uses(Term::z)) fail(name, "newton needs a function of z, such as z^3 - 1.");
    std::vector<bool> needed(operand + 1);
    needed[operand] = true;
    for (Index index = operand + 1; index-- > 0;) {
        const Expression::Node& part = node(index);
        if (!needed[index] || (part.uses & variables(Term::z)) == 0) continue;
        const bool chooses = part.term == Term::choose;
        if (part.term >= Term::less && !chooses &&
            (part.term < Term::sin || part.term > Term::sqrt))
            fail({.position = part.position}, "newton cannot take the derivative of this.");
        for (const Index inner : std::span(part.operands).subspan(chooses ? 1 : 0))
            needed[inner] = true;
    }
}

void ExpressionParser::count_call(const Token& token) {
    if (++calls_ > max_expression_calls)
        fail(token, fmt::format("it passes the limit of {} functions.", max_expression_calls));
}

// Outside a reduction, a variable such as z stands for its last value.
std::size_t ExpressionParser::shade_value(const Token& token) {
    const bool is_reduced = context_ == Context::reduced;
    if (token.term <= Term::k && !is_reduced) {
        constexpr std::array names{"z", "prev", "c", "k"};
        return reduced(
            token, {Reduction::Kind::last, names.at(static_cast<std::size_t>(token.term)), false});
    }
    const Index made = make(token.term, token);
    if (token.term != Term::reading) return made;
    const auto reading = static_cast<Reading>(token.which);
    if (reading != Reading::count && is_of_a_point(reading) != is_reduced) {
        fail(token, quote(token.text) +
                        (is_reduced ? " is not known along the orbit. Put it outside the sum, "
                                      "mean, min, max or last."
                                    : " belongs inside a sum, mean, min, max or last."));
    }
    result_.nodes[made].which = token.which;
    if (!is_reduced) result_.readings.set(token.which);
    return made;
}

// sum(...) and the like. With several values, min and max simply choose among those.
std::size_t ExpressionParser::reduction(const Token& name) {
    const auto kind = static_cast<Reduction::Kind>(name.which);
    const bool is_extreme = kind == Reduction::Kind::min || kind == Reduction::Kind::max;
    const bool chooses = is_extreme && holds_a_comma(next_);
    if (!chooses && context_ == Context::reduced)
        fail(name, "one sum, mean, min, max or last along the orbit cannot hold another.");
    const Token& bracket = tokens_[next_++];
    const Context outer = std::exchange(context_, chooses ? context_ : Context::reduced);
    Index value = nested(&ExpressionParser::conditional);
    while (chooses && take(Kind::comma)) {
        const Index other = nested(&ExpressionParser::conditional);
        const Index is_less = make(Term::less, name, {value, other});
        value = kind == Reduction::Kind::min ? make(Term::choose, name, {is_less, value, other})
                                             : make(Term::choose, name, {is_less, other, value});
    }
    close(bracket);
    context_ = outer;
    if (chooses) return value;
    const std::size_t start = bracket.position + bracket.text.size();
    const std::string held = result_.text.substr(start, last().position - start);
    return reduced(name, {kind, std::string(trimmed(held)), is_extreme || is_real(result_, value)});
}

// Whether the bracket that opens at this token has a comma of its own.
bool ExpressionParser::holds_a_comma(std::size_t open) const {
    int depth = 0;
    for (const Token& token : std::span(tokens_).subspan(open)) {
        depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
        if (depth == 0 || (depth == 1 && token.kind == Kind::comma)) return depth == 1;
    }
    return false;
}

std::size_t ExpressionParser::reduced(const Token& token, const Reduction& reduction) {
    std::vector<Reduction>& all = result_.reductions;
    const auto place = std::ranges::find(all, reduction) - all.begin();
    if (place == std::ssize(all)) all.push_back(reduction);
    const Index made = make(Term::reduction, token);
    result_.nodes[made].which = static_cast<std::uint8_t>(place);
    return made;
}

}  // namespace juliascope
