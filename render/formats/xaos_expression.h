// The formulas that people type into XaoS, rewritten in our language.
#pragma once

#include <string>
#include <string_view>

namespace juliascope {

// `text` is in lower case, with no spaces. The result has yet to pass our own parser. Throws
// InputError, with a message that starts with the text.
std::string from_xaos_expression(std::string_view text);

}  // namespace juliascope
