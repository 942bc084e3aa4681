// A recursive-descent parser: one function for each level of binding, from the loosest down.
#include "render/numbers/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "render/base/text.h"
#include "render/numbers/expression_tokens.h"

namespace juliascope {
namespace {

using Kind = Token::Kind;
using Index = std::size_t;

// Bytes that continue a UTF-8 character do not count.
std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

bool touch(const Token& first, const Token& second) {
    return first.position + first.text.size() == second.position;
}

// What is being read: a formula or a constant, a shade, or what one of a shade's reductions holds.
enum class Context { formula, shade, reduced };

class Parser {
public:
    Parser(std::string_view text, Variables allowed, char variable, Context context)
        : result_{std::string(text), {}},
          tokens_(tokens_of(text, context != Context::formula)),
          allowed_(allowed),
          context_(context) {
        for (Token& token : tokens_) {
            if (token.letter == variable) token.term = Term::c;
            if (token.letter == 'c' && variable != 'c') token.term = Term::parameter;
        }
    }

    Expression whole() {
        pair();
        if (peek().kind == Kind::close) fail(peek(), "this bracket was never opened.");
        if (peek().kind != Kind::end) refuse_next();
        return result_;
    }

private:
    [[noreturn]] void fail(const Token& token, std::string_view problem) const {
        throw ExpressionError(result_.text, token.position, problem);
    }

    [[noreturn]] void refuse_next() const {
        fail(peek(), peek().kind == Kind::comma
                         ? "a comma does not belong here. Numbers have a decimal point."
                         : quote(peek().text) + " does not belong here.");
    }

    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    [[nodiscard]] const Token& last() const { return tokens_[next_ - 1]; }
    [[nodiscard]] const Expression::Node& node(Index index) const { return result_.nodes[index]; }

    bool take(Kind kind) {
        if (peek().kind != kind) return false;
        ++next_;
        return true;
    }

    Index make(Term term, const Token& token, const std::vector<Index>& operands = {}) {
        const Index made = result_.add(term, token.position, operands);
        if (term == Term::number) result_.nodes[made].number = token.number;
        result_.nodes[made].letter = operands.empty() ? token.letter : '\0';
        if ((node(made).uses & ~allowed_) != 0 || (allowed_ == 0 && term == Term::parameter)) {
            fail(token, quote(token.text) +
                            (allowed_ == 0 ? " is not a constant." : " cannot be used here."));
        }
        return made;
    }

    // Applies a function of one value, or a bracket such as |z|.
    Index applied(const Token& function, Index operand) {
        if (function.definition != derived::sqr) count_call(function);
        if (function.definition == nullptr) return make(function.term, function, {operand});
        return function.definition({&result_, operand, function.position}).index;
    }

    // In a formula, a comma outside all brackets is likelier a decimal comma.
    Index pair() {
        const std::size_t first_token = next_;
        const Index re = conditional();
        const std::size_t comma = next_;
        const bool may_have_comma = allowed_ == 0 || depth_ > 0;
        if (!take(Kind::semicolon) && !(may_have_comma && take(Kind::comma))) return re;
        const Index im = conditional();
        if (allowed_ != 0 && tokens_[comma].kind == Kind::comma) check_pair(first_token, comma);
        return complex(tokens_[comma], re, im);
    }

    // Checks a formula's pair such as (0.3, 0.5), whose tokens have just been taken.
    void check_pair(std::size_t first, std::size_t comma) const {
        for (const Token& token : std::span(tokens_).subspan(first, next_ - first)) {
            if (token.kind == Kind::value &&
                (token.term <= Term::k || token.term == Term::i || token.letter != 0)) {
                fail(tokens_[comma],
                     "a comma belongs only between two real constants, as in (0.3, 0.5). Numbers "
                     "have a decimal point.");
            }
        }
        const Token& before = tokens_[comma - 1];
        const Token& after = tokens_[comma + 1];
        const auto has_no_point = [](const Token& token) {
            return token.kind == Kind::value && token.term == Term::number &&
                   token.text.find('.') == std::string_view::npos;
        };
        // (0,1) is the usual way to write i, and (2,0) is the same number either way.
        const bool usual =
            next_ == comma + 2 &&
            (after.text == "0" || (comma == first + 1 && before.text == "0" && after.text == "1"));
        if (has_no_point(before) && has_no_point(after) && touch(before, tokens_[comma]) &&
            touch(tokens_[comma], after) && !usual) {
            fail(tokens_[comma],
                 "this comma is ambiguous. If it separates two parts, put a space after it. If "
                 "not, use a decimal point.");
        }
    }

    Index complex(const Token& token, Index re, Index im) {
        const Index turned = make(Term::multiply, token, {make(Term::i, token), im});
        return make(Term::add, token, {re, turned});
    }

    Index conditional() {
        const Index condition = comparison();
        if (!take(Kind::question)) return condition;
        const Token& question = last();
        const Index yes = nested(&Parser::conditional);
        if (!take(Kind::colon)) fail(peek(), "a ? needs a : and a second value.");
        return choice(question, {condition, yes, nested(&Parser::conditional)});
    }

    Index choice(const Token& token, const std::vector<Index>& operands) {
        const Term condition = node(operands[0]).term;
        if (condition != Term::less && condition != Term::at_least)
            fail(token, "a condition must be a comparison, such as re(z) < 0.");
        return make(Term::choose, token, operands);
    }

    Index comparison() {
        const Index left = sum();
        const Token& sign = peek();
        if (take(Kind::less)) return make(Term::less, sign, {left, sum()});
        if (take(Kind::greater)) return make(Term::less, sign, {sum(), left});
        if (take(Kind::at_least)) return make(Term::at_least, sign, {left, sum()});
        if (take(Kind::at_most)) return make(Term::at_least, sign, {sum(), left});
        return left;
    }

    Index sum() {
        Index left = product();
        while (take(Kind::plus) || take(Kind::minus)) {
            const Token& sign = last();
            left =
                make(sign.kind == Kind::plus ? Term::add : Term::subtract, sign, {left, product()});
        }
        return left;
    }

    Index product() {
        Index left = signed_power();
        for (bool divided = false;;) {
            const Token& token = peek();
            if (token.starts_value()) {
                check_implied_product(divided);
            } else if (take(Kind::times) || take(Kind::over)) {
                divided = token.kind == Kind::over;
                if (token.text == "*") check_star();
            } else {
                return left;
            }
            left = make(divided ? Term::divide : Term::multiply, token, {left, signed_power()});
        }
    }

    // Physics writes the conjugate as z*. So a star that was just taken is refused if no plain
    // factor follows it, as in z*+c and z* - c. Products such as z*-0.5, c*-z and z * -c are left
    // alone.
    void check_star() const {
        const Token& star = last();
        const Token& before = tokens_[next_ - 2];
        const Token& after = peek();
        if (result_.root().is_fixed()) return;
        bool doubtful = !after.starts_value();
        if (after.kind == Kind::minus) {
            const Token& negated = tokens_[next_ + 1];
            const bool is_number = negated.kind == Kind::value && negated.term == Term::number;
            doubtful = touch(before, star) &&
                       (!touch(star, after) || (before.term == Term::z && !is_number));
        }
        if (!doubtful) return;
        fail(star, after.kind == Kind::plus || after.kind == Kind::minus
                       ? "a * before a sign is ambiguous. Write conj(z) for z*, or z*(-c)."
                       : "a value is missing after the *. For the conjugate z*, write conj(z).");
    }

    // Books and programs disagree on what a product such as 1/2z means, so neither meaning is
    // guessed.
    void check_implied_product(bool divided) const {
        const Token& token = peek();
        if (allowed_ != 0 && lower_case(last().text) == "im")
            fail(last(), "im needs brackets, as in im(z). For the imaginary unit, write i.");
        if (token.kind == Kind::value && token.term == Term::number && last().term != Term::i)
            fail(token, "a number needs a sign before it, such as *, ^ or +.");
        if (divided)
            fail(token, "a product with no * after a / is ambiguous. Write 1/(2z) or (1/2)z.");
        const Expression::Node& before = result_.root();
        if (before.term != Term::power || next_ != exponent_end_) return;
        if (token.term == Term::i || result_.operand(before, 0).is_fixed() ||
            !result_.operand(before, 1).is_fixed() || last().term == Term::i)
            fail(token, "a product with no * after a ^ is ambiguous. Write e^(2z) or (e^2)z.");
    }

    // -z^2 is -(z^2), and 2^3^2 is 2^(3^2).
    Index signed_power() {
        const Token& sign = peek();
        if (take(Kind::plus)) return nested(&Parser::signed_power);
        if (take(Kind::minus)) return make(Term::negate, sign, {nested(&Parser::signed_power)});

        const Index base = primary();
        const Token& token = peek();
        if (take(Kind::superscript)) return power(token, {base, make(Term::number, token)});
        if (!take(Kind::caret)) return base;
        const Index exponent = nested(&Parser::signed_power);
        if (last().kind != Kind::close) exponent_end_ = next_;
        return power(token, {base, exponent});
    }

    Index power(const Token& token, const std::vector<Index>& operands) {
        const Expression::Node& exponent = node(operands[1]);
        const Decimal& number = exponent.number;
        const bool small_and_whole =
            exponent.term == Term::number && number.magnitude() < 2 &&
            static_cast<long>(number.digit_count()) <= number.magnitude() + 1;
        if (!small_and_whole) count_call(token);
        return make(Term::power, token, operands);
    }

    Index primary() {
        const Token& token = peek();
        if (take(Kind::value))
            return context_ == Context::formula ? make(token.term, token) : shade_value(token);
        if (take(Kind::function)) return call(token);
        if (token.text == "*" && next_ > 0 && (last().kind == Kind::caret || last().text == "{"))
            fail(token, "for the conjugate z^*, write conj(z).");
        if (!take(Kind::open)) {
            fail(token, token.kind == Kind::end
                            ? "a value is missing."
                            : fmt::format("a value is missing before {}.", quote(token.text)));
        }
        const Index inside = nested(&Parser::pair);
        close(token);
        return token.bracket >= Bracket::bars ? applied(token, inside) : inside;
    }

    // A function, perhaps with a power after its name: sin^2 z is (sin z)^2.
    Index call(const Token& name) {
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

    const Token* take_function_power(const Token& name) {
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

    Index fraction(const Token& name) {
        const auto part = [&] {
            if (peek().text != "{") fail(name, "a fraction is written \\frac{...}{...}.");
            return nested(&Parser::primary);
        };
        return make(Term::divide, name, {part(), part()});
    }

    // sin z, sin 2πz, log|z| or log log z. Books and programs disagree on where such an argument
    // ends, so nothing may follow that could be a part of it. sin z cos z has only one reading.
    Index bare_call(const Token& name) {
        if (name.arguments != 1 || name.term == Term::newton || !peek().starts_value())
            fail(name, fmt::format("{0} needs brackets, as in {0}(...).", name.text));
        Index argument = nested(&Parser::primary);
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

    Index bracketed_call(const Token& name) {
        const Token& bracket = tokens_[next_++];
        std::vector<Index> arguments{nested(&Parser::conditional)};
        while (take(Kind::comma) || take(Kind::semicolon))
            arguments.push_back(nested(&Parser::conditional));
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

    // Outside a reduction, a variable such as z stands for its last value.
    Index shade_value(const Token& token) {
        const bool is_reduced = context_ == Context::reduced;
        if (token.term <= Term::k && !is_reduced) {
            constexpr std::array names{"z", "prev", "c", "k"};
            return reduced(token, {Reduction::Kind::last,
                                   names.at(static_cast<std::size_t>(token.term)), false});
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
    Index reduction(const Token& name) {
        const auto kind = static_cast<Reduction::Kind>(name.which);
        const bool is_extreme = kind == Reduction::Kind::min || kind == Reduction::Kind::max;
        const bool chooses = is_extreme && holds_a_comma(next_);
        if (!chooses && context_ == Context::reduced)
            fail(name, "one sum, mean, min, max or last along the orbit cannot hold another.");
        const Token& bracket = tokens_[next_++];
        const Context outer = std::exchange(context_, chooses ? context_ : Context::reduced);
        Index value = nested(&Parser::conditional);
        while (chooses && take(Kind::comma)) {
            const Index other = nested(&Parser::conditional);
            const Index is_less = make(Term::less, name, {value, other});
            value = kind == Reduction::Kind::min
                        ? make(Term::choose, name, {is_less, value, other})
                        : make(Term::choose, name, {is_less, other, value});
        }
        close(bracket);
        context_ = outer;
        if (chooses) return value;
        const std::size_t start = bracket.position + bracket.text.size();
        const std::string held = result_.text.substr(start, last().position - start);
        return reduced(name,
                       {kind, std::string(trimmed(held)), is_extreme || is_real(result_, value)});
    }

    // Whether the bracket that opens at this token has a comma of its own.
    [[nodiscard]] bool holds_a_comma(std::size_t open) const {
        int depth = 0;
        for (const Token& token : std::span(tokens_).subspan(open)) {
            depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
            if (depth == 0 || (depth == 1 && token.kind == Kind::comma)) return depth == 1;
        }
        return false;
    }

    Index reduced(const Token& token, const Reduction& reduction) {
        std::vector<Reduction>& all = result_.reductions;
        const auto place = std::ranges::find(all, reduction) - all.begin();
        if (place == std::ssize(all)) all.push_back(reduction);
        const Index made = make(Term::reduction, token);
        result_.nodes[made].which = static_cast<std::uint8_t>(place);
        return made;
    }

    // A comparison that only chooses between two cases needs no derivative.
    void check_derivative(const Token& name, Index operand) const {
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

    void close(const Token& open) {
        if (peek().kind == Kind::end) fail(open, "this bracket is never closed.");
        if (peek().kind != Kind::close) refuse_next();
        if (open.bracket != peek().bracket)
            fail(peek(),
                 fmt::format("{} does not match {}.", quote(peek().text), quote(open.text)));
        ++next_;
    }

    Index nested(Index (Parser::*rule)()) {
        if (++depth_ > max_expression_nesting)
            fail(last(), fmt::format("it passes the limit of {} levels.", max_expression_nesting));
        const Index inside = (this->*rule)();
        --depth_;
        return inside;
    }

    void count_call(const Token& token) {
        if (++calls_ > max_expression_calls)
            fail(token, fmt::format("it passes the limit of {} functions.", max_expression_calls));
    }

    Expression result_;
    std::vector<Token> tokens_;
    Variables allowed_;
    Context context_;
    std::size_t next_ = 0;
    std::size_t exponent_end_ = 0;  // The token after the last exponent that had no brackets.
    int depth_ = 0;
    int calls_ = 0;
};

Expression parse(std::string_view text, Variables allowed, char variable, Context context) {
    const std::size_t limit = max_formula_bytes + (allowed == 0 ? 2 * Decimal::max_digits : 0);
    if (text.size() > limit) {
        throw InputError(fmt::format("{} is longer than the limit of {} bytes.", quote(text),
                                     with_commas(limit)));
    }
    return Parser(text, allowed, variable, context).whole();
}

}  // namespace

ExpressionError::ExpressionError(std::string_view text, std::size_t at, std::string_view problem)
    : InputError(fmt::format(
          "{} has a mistake at {}: {}", quote(text),
          at == text.size() ? "its end"
                            : fmt::format("character {}", characters_in(text.substr(0, at)) + 1),
          problem)),
      position(at) {}

std::size_t Expression::add(Term term, std::size_t position,
                            const std::vector<std::size_t>& operands) {
    Node made{.term = term, .position = position};
    if (term <= Term::k) made.uses = variables(term);
    if (term == Term::newton) made.uses = variables(Term::z);
    if (term == Term::reading || term == Term::reduction) made.uses = of_the_sample;
    std::ranges::copy(operands, made.operands.begin());
    made.has_parameter = term == Term::parameter;
    for (const std::size_t operand : operands) {
        made.uses |= nodes[operand].uses;
        made.has_parameter = made.has_parameter || nodes[operand].has_parameter;
    }
    nodes.push_back(made);
    return nodes.size() - 1;
}

Expression parse_expression(std::string_view text, Variables allowed, char variable) {
    return parse(text, allowed, variable, Context::formula);
}

Expression parse_shade(std::string_view text) {
    return parse(text, all_variables | of_the_sample, 'c', Context::shade);
}

Expression parse_reduced(std::string_view text) {
    return parse(text, all_variables | of_the_sample, 'c', Context::reduced);
}

}  // namespace juliascope
