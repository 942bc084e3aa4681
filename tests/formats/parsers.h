// Every parser that we wrote, behind one call, for the property test and for the fuzzer.
#pragma once

#include <string_view>

namespace juliascope::test {

// The first byte picks the parser. Returns whether the rest was accepted. It throws if the parser
// fails in any way but InputError, if a message is not one line of plain text, or if a scene that
// it accepts does not survive being saved and opened.
bool parse_anything(std::string_view bytes);

}  // namespace juliascope::test
