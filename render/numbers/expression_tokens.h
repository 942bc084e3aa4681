// Cuts an expression's text into numbers, names and signs.
#pragma once

#include "render/numbers/derived_functions.h"
#include "render/numbers/expression.h"

namespace juliascope {

// Those from `bars` on also apply a function to what they hold.
enum class Bracket : std::uint8_t { round, square, curly, bars, floor, ceiling };

struct Token {
    // clang-format off
    enum class Kind : std::uint8_t {
        value,        // A number, a variable or a named constant.
        function,
        superscript,  // A power such as ², with its number.
        plus, minus, times, over, caret, less, at_most, greater, at_least, question, colon,
        open, close, comma, semicolon, end,
        bar,          // A | that is not yet known to open or to close.
    };
    // clang-format on

    [[nodiscard]] bool starts_value() const {
        return kind == Kind::value || kind == Kind::function || kind == Kind::open;
    }

    Kind kind = Kind::end;
    Term term = Term::number;
    int arguments = 0;                // How many a function takes.
    Definition definition = nullptr;  // For a function that has no Term of its own.
    Bracket bracket = Bracket::round;
    char letter = 0;  // For a parameter, c or k.
    Decimal number{};
    std::size_t position = 0;
    std::string_view text{};
    std::uint8_t which = 0;  // A Reading, or a Reduction::Kind.
};

// Skips an opening such as "z ->" or "f(z) =". The last token is `end`, and none is a `bar`. Throws
// InputError. A shade has the words of shade_words.h too, and has no opening and no parameters.
std::vector<Token> tokens_of(std::string_view text, bool is_shade = false);

}  // namespace juliascope
