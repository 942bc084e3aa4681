// Makes text safe to stand between the tags of an SVG.
#pragma once

#include <string>
#include <utility>

#include "render/base/text.h"

namespace juliascope {

// `text` must have no control characters, as after plain_text(). XML also forbids U+FFFE and
// U+FFFF, so these two become the replacement character.
inline std::string xml_escaped(std::string text) {
    for (const auto& [sign, escape] : {std::pair{"&", "&amp;"},
                                       {"<", "&lt;"},
                                       {">", "&gt;"},
                                       {"\xef\xbf\xbe", "\ufffd"},
                                       {"\xef\xbf\xbf", "\ufffd"}})
        text = replaced(text, sign, escape);
    return text;
}

}  // namespace juliascope
