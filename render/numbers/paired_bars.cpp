#include "render/numbers/paired_bars.h"

#include <algorithm>
#include <vector>

#include "render/base/text.h"

namespace juliascope {
namespace {

// The bars so far within one pair of ordinary brackets.
struct BarLevel {
    int open = 0;
    bool closed_before_value = false;  // As the second bar of |2|z|-1| did. It could have opened.
};

bool ends_value(const Token& token) {
    return token.kind == Token::Kind::value || token.kind == Token::Kind::close ||
           token.kind == Token::Kind::superscript;
}

}  // namespace

// A bar closes wherever it can.
void pair_bars(std::string_view text, std::span<Token> tokens) {
    const bool from_fractint = std::ranges::any_of(
        tokens, [](const Token& token) { return lower_case(token.text).ends_with("pixel"); });
    std::vector<BarLevel> levels(1);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        Token& token = tokens[i];
        if (token.kind == Token::Kind::open) levels.emplace_back();
        if (token.kind == Token::Kind::close && levels.size() > 1) levels.pop_back();
        if (token.kind != Token::Kind::bar) continue;
        if (from_fractint) {
            throw ExpressionError(text, token.position,
                                  "beside pixel, |z| is ambiguous: Fractint means its square. "
                                  "Write abs(z) or abs(z)^2.");
        }

        BarLevel& level = levels.back();
        const bool after_value = i > 0 && ends_value(tokens[i - 1]);
        const bool closes = after_value && level.open > 0;
        if (after_value && !closes && level.closed_before_value) {
            throw ExpressionError(text, token.position,
                                  "these bars can be paired in two ways. Write abs(...), or put a "
                                  "* in each product.");
        }
        token.kind = closes ? Token::Kind::close : Token::Kind::open;
        level.open += closes ? -1 : 1;
        if (closes && tokens[i + 1].starts_value()) level.closed_before_value = true;
    }
}

}  // namespace juliascope
