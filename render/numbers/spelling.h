// Names as people spell and mistype them, for flags and for the keys of files.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace juliascope {

// With "centre" and "color" as our flags and keys have them: "center" and "colour".
std::string usual_spelling(std::string name);

// Such as " Did you mean 'span'?", to go at the end of a message. Empty if no name is like `typed`.
std::string suggestion_for(std::string_view typed, std::span<const std::string> names);

}  // namespace juliascope
