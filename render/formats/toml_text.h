// A TOML text, parsed within limits, whose numbers keep every digit.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

namespace juliascope {

// Every member throws InputError for bad text.
class TomlText {
public:
    explicit TomlText(std::string_view text);

    [[nodiscard]] const toml::table& table() const { return table_; }

    // A number or a text as it was written, or "on" or "off" for a boolean.
    [[nodiscard]] std::string scalar(const toml::node& node) const;

    // By a key such as "location.zoom", in any letter case. Null if there is none.
    [[nodiscard]] const toml::node* find(std::string_view key) const;
    [[nodiscard]] std::string scalar_or(std::string_view key, std::string_view otherwise) const;

private:
    std::string text_;
    std::vector<std::size_t> line_starts_{0};
    toml::table table_;
};

}  // namespace juliascope
