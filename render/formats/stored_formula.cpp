#include "render/formats/stored_formula.h"

#include "render/numbers/expression_tokens.h"

namespace juliascope {

std::string with_stored_meaning(std::string_view formula) {
    using Kind = Token::Kind;
    std::string respelt;
    std::size_t copied = 0;
    const auto replace = [&](const Token& token, std::string_view text) {
        respelt.append(formula.substr(copied, token.position - copied)).append(text);
        copied = token.position + token.text.size();
    };
    const std::vector<Token> tokens = tokens_of(formula);
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.kind == Kind::value && token.term == Term::i) replace(token, "i ");
        const Kind next = tokens[i + 1].kind;
        if (token.kind != Kind::times || (next != Kind::plus && next != Kind::minus)) continue;
        replace(token, " * ");
        while (tokens[i + 1].kind == Kind::plus) replace(tokens[++i], "");
    }
    return respelt.append(formula.substr(copied));
}

}  // namespace juliascope
