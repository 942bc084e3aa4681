// Every name and sign that an expression can have, with its meaning.
#pragma once

#include <string_view>

#include "render/numbers/expression_tokens.h"

namespace juliascope {

struct Spelling {
    [[nodiscard]] Token token() const {
        const char letter = term == Term::c ? 'c' : term == Term::k ? 'k' : '\0';
        return {kind, term, arguments, definition, bracket, letter};
    }

    std::string_view text;  // In lower case.
    Token::Kind kind;
    Term term = Term::number;
    int arguments = 1;
    Definition definition = nullptr;
    Bracket bracket = Bracket::round;
};

// The longest spelling that `text` starts with, so "cos" is never c times something. Null if there
// is none.
const Spelling* spelling_at_start_of(std::string_view text);

}  // namespace juliascope
