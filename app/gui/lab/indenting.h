// What the editor adds to the keys that are typed, so that code stays indented.
#pragma once

#include <string>
#include <string_view>

namespace juliascope {

// Replaces some of the text before the cursor.
struct Indenting {
    std::size_t erased = 0;
    std::string before_cursor;
    std::string after_cursor{};

    bool operator==(const Indenting&) const = default;
};

// The character before the cursor has just been typed.
//
// A new line keeps the last one's indent, with one level more after an opening brace. A closing
// brace that starts a line moves under the line that opened it. Tab gives spaces, unless the text
// is indented with tabs.
Indenting indenting_after_key(std::string_view text, std::size_t cursor);

}  // namespace juliascope
