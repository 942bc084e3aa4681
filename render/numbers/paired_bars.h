// The two bars of |z| look alike, so which opens and which closes is read from their neighbours.
#pragma once

#include <span>
#include <string_view>

#include "render/numbers/expression_tokens.h"

namespace juliascope {

// Makes each `bar` among the tokens of `text` an opening or a closing bracket. Throws
// ExpressionError if they can be read in two ways. The last token must be `end`.
void pair_bars(std::string_view text, std::span<Token> tokens);

}  // namespace juliascope
