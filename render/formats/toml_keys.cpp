#include "render/formats/toml_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "render/formats/scene_file.h"
#include "render/numbers/spelling.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

std::string toml_string(std::string_view text) {
    std::string lines;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        lines +=
            (start > 0 ? "\n" : "") + plain_text(text.substr(start, end - start), max_scene_bytes);
        start = end + 1;
    }
    const toml::value<std::string> value(lines);
    std::ostringstream quoted;
    quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

std::string key_for(std::string_view name) {
    std::string key = usual_spelling(lower_case(name));
    std::replace(key.begin(), key.end(), '-', '_');
    return key;
}

TableKeys::TableKeys(const toml::table& table) {
    for (const auto& [name, node] : table) {
        if (!left_.emplace(key_for(name.str()), &node).second)
            throw InputError(fmt::format("the key {} is given twice.", quote(name.str())));
    }
}

void TableKeys::take(const std::string& key, const std::function<void(const toml::node&)>& use) {
    known_.push_back(key);
    const auto found = left_.extract(key);
    if (found) with_name(key, [&] { use(*found.mapped()); });
}

void TableKeys::warn_of_unknown(Warnings& warnings, const std::string& prefix) const {
    int tries_left = 100;  // More than Warnings keeps. Each suggestion is a search.
    for (const auto& [key, node] : left_) {
        if (tries_left-- == 0) break;
        warnings.add(fmt::format("the unknown key {} is ignored.{}", quote(prefix + key),
                                 suggestion_for(key, known_)));
    }
}

void TableKeys::refuse_as_no_scene() const {
    if (left_.empty()) throw InputError("it holds no scene.");
    const std::string& key = left_.begin()->first;
    throw InputError(
        fmt::format("it is TOML, but holds no scene: its keys, such as {}, are unknown.{}",
                    quote(key), suggestion_for(key, known_)));
}

}  // namespace juliascope
