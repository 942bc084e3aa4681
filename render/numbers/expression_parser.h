// The recursive-descent parser behind parse_expression(). Each rule takes some tokens, adds their
// nodes to the expression, and returns the index of the last. A mistake throws ExpressionError.
#pragma once

#include "render/numbers/expression_tokens.h"

namespace juliascope {

class ExpressionParser {
public:
    // What is being read: a formula or a constant, a shade, or the inside of a shade's reduction.
    enum class Context { formula, shade, reduced };

    ExpressionParser(std::string_view text, Variables allowed, char variable, Context context);

    Expression whole();

private:
    using Kind = Token::Kind;
    using Index = std::size_t;

    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    [[nodiscard]] const Token& last() const { return tokens_[next_ - 1]; }
    [[nodiscard]] const Expression::Node& node(Index index) const { return result_.nodes[index]; }
    [[noreturn]] void fail(const Token& token, std::string_view problem) const;
    [[noreturn]] void refuse_next() const;
    bool take(Kind kind);
    Index make(Term term, const Token& token, const std::vector<Index>& operands = {});
    void close(const Token& open);
    Index nested(Index (ExpressionParser::*rule)());

    // The operators, with a rule for each level of precedence, from the loosest down.
    Index pair();
    Index complex(const Token& token, Index re, Index im);
    Index conditional();
    Index choice(const Token& token, const std::vector<Index>& operands);
    Index comparison();
    Index sum();
    Index product();
    Index signed_power();
    Index power(const Token& token, const std::vector<Index>& operands);
    Index primary();

    // These refuse spellings that have two readings.
    void check_pair(std::size_t first, std::size_t comma) const;
    void check_star() const;
    void check_implied_product(bool divided) const;

    // Functions and a shade's own words, in expression_parser_calls.cpp.
    Index call(const Token& name);
    const Token* take_function_power(const Token& name);
    Index fraction(const Token& name);
    Index bare_call(const Token& name);
    Index bracketed_call(const Token& name);
    Index applied(const Token& function, Index operand);
    void check_derivative(const Token& name, Index operand) const;
    void count_call(const Token& token);
    Index shade_value(const Token& token);
    Index reduction(const Token& name);
    [[nodiscard]] bool holds_a_comma(std::size_t open) const;
    Index reduced(const Token& token, const Reduction& reduction);

    Expression result_;
    std::vector<Token> tokens_;
    Variables allowed_;
    Context context_;
    std::size_t next_ = 0;
    std::size_t exponent_end_ = 0;  // The token after the last exponent that had no brackets.
    int depth_ = 0;
    int calls_ = 0;
};

}  // namespace juliascope
