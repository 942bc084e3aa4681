#include "render/export/frame_names.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

std::optional<FrameNames> FrameNames::from_pattern(const std::filesystem::path& pattern) {
    const std::string text = pattern.filename().string();
    std::optional<FrameNames> names;
    for (std::size_t at = text.find('%'); at != std::string::npos; at = text.find('%', at + 1)) {
        const std::size_t end = text.find_first_not_of("0123456789", at + 1);
        if (end == std::string::npos || text[end] != 'd') continue;
        if (names)
            throw InputError(
                fmt::format("{} has two places for the frame's number. Leave one.", quote(text)));
        names.emplace();
        names->folder_ = pattern.parent_path();
        names->before_ = text.substr(0, at);
        names->after_ = text.substr(end + 1);
        if (end > at + 1)
            names->digits_ =
                static_cast<int>(parse_integer(text.substr(at + 1, end - at - 1), 1, 20));
    }
    return names;
}

std::filesystem::path FrameNames::name(int number) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

}  // namespace juliascope
