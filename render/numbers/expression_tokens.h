// Cuts an expression's text into numbers, names and signs.
#pragma once

#include "render/numbers/expression.h"

namespace juliascope {

struct Token {
    // clang-format off
    enum class Kind : std::uint8_t {
        value,        // A number, a variable or a named constant.
        function,
        superscript,  // A power such as ², with its number.
        plus, minus, times, over, caret, less, at_most, greater, at_least, question, colon,
        open, close, comma, semicolon, end,
    };
    // clang-format on

    Kind kind = Kind::end;
    Term term = Term::number;
    int arguments = 0;  // How many a function takes.
    Decimal number{};
    std::size_t position = 0;
    std::string_view text{};
};

// Skips an opening such as "z ->" or "f(z) =". The last token is `end`. Throws InputError.
std::vector<Token> tokens_of(std::string_view text);

}  // namespace juliascope
