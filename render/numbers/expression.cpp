// A recursive-descent parser: one function for each level of binding, from the loosest down.
#include "render/numbers/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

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

class Parser {
public:
    Parser(std::string_view text, Variables allowed)
        : result_{std::string(text), {}}, tokens_(tokens_of(text)), allowed_(allowed) {}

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
        Expression::Node made{term, {}, token.number, token.position};
        if (term <= Term::k) made.uses = variables(term);
        if (term == Term::newton) made.uses = variables(Term::z);
        std::ranges::copy(operands, made.operands.begin());
        for (const Index operand : operands) made.uses |= node(operand).uses;
        if ((made.uses & ~allowed_) != 0) {
            fail(token, quote(token.text) +
                            (allowed_ == 0 ? " is not a constant." : " cannot be used here."));
        }
        result_.nodes.push_back(made);
        return result_.nodes.size() - 1;
    }

    // Only a constant may have a comma between its parts. In a formula that is likelier a decimal
    // comma, so it takes a semicolon.
    Index pair() {
        const Index re = conditional();
        const bool has_second = take(Kind::semicolon) || (allowed_ == 0 && take(Kind::comma));
        if (!has_second) return re;
        const Token& comma = last();
        return complex(comma, re, conditional());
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
            if (token.kind == Kind::value || token.kind == Kind::function ||
                token.kind == Kind::open) {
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
        if (result_.root().uses == 0) return;
        bool doubtful =
            after.kind != Kind::value && after.kind != Kind::function && after.kind != Kind::open;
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
        if (token.term == Term::i || result_.operand(before, 0).uses == 0 ||
            result_.operand(before, 1).uses != 0 || last().term == Term::i)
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
        if (take(Kind::value)) return make(token.term, token);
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
        return inside;
    }

    Index call(const Token& name) {
        const Token& bracket = tokens_[next_++];
        const std::size_t first = result_.nodes.size();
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
        if (name.term == Term::newton) check_derivative(name, first);
        count_call(name);
        return make(name.term, name, arguments);
    }

    // The nodes from `first` on are the operand.
    void check_derivative(const Token& name, std::size_t first) const {
        if (!result_.uses(Term::z)) fail(name, "newton needs a function of z, such as z^3 - 1.");
        for (const Expression::Node& part : std::span(result_.nodes).subspan(first)) {
            const bool smooth =
                part.term < Term::less || (part.term >= Term::sin && part.term <= Term::sqrt);
            if (!smooth && (part.uses & variables(Term::z)) != 0)
                fail({.position = part.position}, "newton cannot take the derivative of this.");
        }
    }

    void close(const Token& open) {
        if (peek().kind == Kind::end) fail(open, "this bracket is never closed.");
        if (peek().kind != Kind::close) refuse_next();
        if (std::string_view("([{").find(open.text) != std::string_view(")]}").find(peek().text))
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
    std::size_t next_ = 0;
    std::size_t exponent_end_ = 0;  // The token after the last exponent that had no brackets.
    int depth_ = 0;
    int calls_ = 0;
};

}  // namespace

ExpressionError::ExpressionError(std::string_view text, std::size_t at, std::string_view problem)
    : InputError(fmt::format(
          "{} has a mistake at {}: {}", quote(text),
          at == text.size() ? "its end"
                            : fmt::format("character {}", characters_in(text.substr(0, at)) + 1),
          problem)),
      position(at) {}

Expression parse_expression(std::string_view text, Variables allowed) {
    const std::size_t limit = max_formula_bytes + (allowed == 0 ? 2 * Decimal::max_digits : 0);
    if (text.size() > limit) {
        throw InputError(fmt::format("{} is longer than the limit of {} bytes.", quote(text),
                                     with_commas(limit)));
    }
    return Parser(text, allowed).whole();
}

}  // namespace juliascope
