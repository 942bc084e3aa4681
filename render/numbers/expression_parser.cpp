#include "render/numbers/expression_parser.h"

#include <fmt/format.h>

#include <span>

#include "render/base/text.h"

namespace juliascope {
namespace {

bool touch(const Token& first, const Token& second) {
    return first.position + first.text.size() == second.position;
}

}  // namespace

ExpressionParser::ExpressionParser(std::string_view text, Variables allowed, char variable,
                                   Context context)
    : result_{std::string(text), {}},
      tokens_(tokens_of(text, context != Context::formula)),
      allowed_(allowed),
      context_(context) {
    for (Token& token : tokens_) {
        if (token.letter == variable) token.term = Term::c;
        if (token.letter == 'c' && variable != 'c') token.term = Term::parameter;
    }
}

Expression ExpressionParser::whole() {
    pair();
    if (peek().kind == Kind::close) fail(peek(), "this bracket was never opened.");
    if (peek().kind != Kind::end) refuse_next();
    return result_;
}

void ExpressionParser::fail(const Token& token, std::string_view problem) const {
    throw ExpressionError(result_.text, token.position, problem);
}

void ExpressionParser::refuse_next() const {
    fail(peek(), peek().kind == Kind::comma
                     ? "a comma does not belong here. Numbers have a decimal point."
                     : quote(peek().text) + " does not belong here.");
}

bool ExpressionParser::take(Kind kind) {
    if (peek().kind != kind) return false;
    ++next_;
    return true;
}

std::size_t ExpressionParser::make(Term term, const Token& token,
                                   const std::vector<Index>& operands) {
    const Index made = result_.add(term, token.position, operands);
    if (term == Term::number) result_.nodes[made].number = token.number;
    result_.nodes[made].letter = operands.empty() ? token.letter : '\0';
    if ((node(made).uses & ~allowed_) != 0 || (allowed_ == 0 && term == Term::parameter)) {
        fail(token,
             quote(token.text) + (allowed_ == 0 ? " is not a constant." : " cannot be used here."));
    }
    return made;
}

// In a formula, a comma outside all brackets is likelier a decimal comma.
std::size_t ExpressionParser::pair() {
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
void ExpressionParser::check_pair(std::size_t first, std::size_t comma) const {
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

std::size_t ExpressionParser::complex(const Token& token, Index re, Index im) {
    const Index turned = make(Term::multiply, token, {make(Term::i, token), im});
    return make(Term::add, token, {re, turned});
}

std::size_t ExpressionParser::conditional() {
    const Index condition = comparison();
    if (!take(Kind::question)) return condition;
    const Token& question = last();
    const Index yes = nested(&ExpressionParser::conditional);
    if (!take(Kind::colon)) fail(peek(), "a ? needs a : and a second value.");
    return choice(question, {condition, yes, nested(&ExpressionParser::conditional)});
}

std::size_t ExpressionParser::choice(const Token& token, const std::vector<Index>& operands) {
    const Term condition = node(operands[0]).term;
    if (condition != Term::less && condition != Term::at_least)
        fail(token, "a condition must be a comparison, such as re(z) < 0.");
    return make(Term::choose, token, operands);
}

std::size_t ExpressionParser::comparison() {
    const Index left = sum();
    const Token& sign = peek();
    if (take(Kind::less)) return make(Term::less, sign, {left, sum()});
    if (take(Kind::greater)) return make(Term::less, sign, {sum(), left});
    if (take(Kind::at_least)) return make(Term::at_least, sign, {left, sum()});
    if (take(Kind::at_most)) return make(Term::at_least, sign, {sum(), left});
    return left;
}

std::size_t ExpressionParser::sum() {
    Index left = product();
    while (take(Kind::plus) || take(Kind::minus)) {
        const Token& sign = last();
        left = make(sign.kind == Kind::plus ? Term::add : Term::subtract, sign, {left, product()});
    }
    return left;
}

std::size_t ExpressionParser::product() {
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
void ExpressionParser::check_star() const {
    const Token& star = last();
    const Token& before = tokens_[next_ - 2];
    const Token& after = peek();
    if (result_.root().is_fixed()) return;
    bool doubtful = !after.starts_value();
    if (after.kind == Kind::minus) {
        const Token& negated = tokens_[next_ + 1];
        const bool is_number = negated.kind == Kind::value && negated.term == Term::number;
        doubtful =
            touch(before, star) && (!touch(star, after) || (before.term == Term::z && !is_number));
    }
    if (!doubtful) return;
    fail(star, after.kind == Kind::plus || after.kind == Kind::minus
                   ? "a * before a sign is ambiguous. Write conj(z) for z*, or z*(-c)."
                   : "a value is missing after the *. For the conjugate z*, write conj(z).");
}

// Books and programs disagree on what a product such as 1/2z means, so neither meaning is
// guessed.
void ExpressionParser::check_implied_product(bool divided) const {
    const Token& token = peek();
    if (allowed_ != 0 && lower_case(last().text) == "im")
        fail(last(), "im needs brackets, as in im(z). For the imaginary unit, write i.");
    if (token.kind == Kind::value && token.term == Term::number && last().term != Term::i)
        fail(token, "a number needs a sign before it, such as *, ^ or +.");
    if (divided) fail(token, "a product with no * after a / is ambiguous. Write 1/(2z) or (1/2)z.");
    const Expression::Node& before = result_.root();
    if (before.term != Term::power || next_ != exponent_end_) return;
    if (token.term == Term::i || result_.operand(before, 0).is_fixed() ||
        !result_.operand(before, 1).is_fixed() || last().term == Term::i)
        fail(token, "a product with no * after a ^ is ambiguous. Write e^(2z) or (e^2)z.");
}

// -z^2 is -(z^2), and 2^3^2 is 2^(3^2).
std::size_t ExpressionParser::signed_power() {
    const Token& sign = peek();
    if (take(Kind::plus)) return nested(&ExpressionParser::signed_power);
    if (take(Kind::minus))
        return make(Term::negate, sign, {nested(&ExpressionParser::signed_power)});

    const Index base = primary();
    const Token& token = peek();
    if (take(Kind::superscript)) return power(token, {base, make(Term::number, token)});
    if (!take(Kind::caret)) return base;
    const Index exponent = nested(&ExpressionParser::signed_power);
    if (last().kind != Kind::close) exponent_end_ = next_;
    return power(token, {base, exponent});
}

std::size_t ExpressionParser::power(const Token& token, const std::vector<Index>& operands) {
    const Expression::Node& exponent = node(operands[1]);
    const Decimal& number = exponent.number;
    const bool small_and_whole = exponent.term == Term::number && number.magnitude() < 2 &&
                                 static_cast<long>(number.digit_count()) <= number.magnitude() + 1;
    if (!small_and_whole) count_call(token);
    return make(Term::power, token, operands);
}

std::size_t ExpressionParser::primary() {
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
    const Index inside = nested(&ExpressionParser::pair);
    close(token);
    return token.bracket >= Bracket::bars ? applied(token, inside) : inside;
}

void ExpressionParser::close(const Token& open) {
    if (peek().kind == Kind::end) fail(open, "this bracket is never closed.");
    if (peek().kind != Kind::close) refuse_next();
    if (open.bracket != peek().bracket)
        fail(peek(), fmt::format("{} does not match {}.", quote(peek().text), quote(open.text)));
    ++next_;
}

std::size_t ExpressionParser::nested(Index (ExpressionParser::*rule)()) {
    if (++depth_ > max_expression_nesting)
        fail(last(), fmt::format("it passes the limit of {} levels.", max_expression_nesting));
    const Index inside = (this->*rule)();
    --depth_;
    return inside;
}

}  // namespace juliascope
