// Text as Windows takes it, which is UTF-16.
#pragma once

#include <utf8.h>

#include <string>

namespace juliascope {

inline std::wstring wide_text(const std::string& text) {
    const std::u16string units = utf8::utf8to16(utf8::replace_invalid(text));
    return {units.begin(), units.end()};
}

}  // namespace juliascope
