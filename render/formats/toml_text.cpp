#include "render/formats/toml_text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "render/base/error.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

// Each dot in a key nests a table, and toml++ would overflow its stack on very many.
constexpr std::ptrdiff_t max_dots = 4096;

// Counts the dots that may be in keys. A word with just one dot, such as 0.5, is not counted, since
// a film has very many. That can hide at most half of a key's dots.
std::ptrdiff_t dots_that_may_nest(std::string_view text) {
    constexpr std::string_view in_key =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    std::ptrdiff_t dots = 0;
    for (std::size_t at = 0; (at = text.find_first_of(in_key, at)) != std::string_view::npos;) {
        const std::string_view word = text.substr(at, text.find_first_not_of(in_key, at) - at);
        const std::ptrdiff_t own = std::ranges::count(word, '.');
        dots += own == 1 && word.front() != '.' && word.back() != '.' ? 0 : own;
        at += word.size();
    }
    return dots;
}

// Whether the mistake lies in a value that has no quotes, and so is one that quotes may mend.
bool lacks_quotes(std::string_view line, std::string_view problem) {
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || line.ends_with('=') || line.ends_with(',') ||
        line.find_first_of("\"'", equals) != std::string_view::npos)
        return false;
    constexpr std::array others{"parsing key:", "expected '='", "redefine", "nested"};
    return std::ranges::none_of(
        others, [&](const char* words) { return problem.find(words) != std::string_view::npos; });
}

toml::table parsed_toml(std::string_view text) {
    if (text.size() > max_scene_bytes) throw InputError("the scene is over the limit of 4 MiB.");
    if (dots_that_may_nest(text) > max_dots) {
        throw InputError(
            fmt::format("it has over {} dots, which is the limit on nesting.", max_dots));
    }
    require_utf8(text);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const std::vector<std::string> lines = split(text, '\n');
        const std::size_t number =
            std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
        const std::string& line = lines[number - 1];
        throw InputError(fmt::format(
            "line {}, {}, is not TOML: {}.{}", number, quote(line), plain_text(error.description()),
            lacks_quotes(line, error.description())
                ? " Long numbers, and text such as \"-0.8+0.156i\", need quotes."
                : ""));
    }
}

}  // namespace

TomlText::TomlText(std::string_view text)
    : text_(text.substr(utf8::starts_with_bom(text) ? 3 : 0)), table_(parsed_toml(text_)) {
    for (std::size_t at = 0; (at = text_.find('\n', at)) != std::string::npos;)
        line_starts_.push_back(++at);
}

// toml++ rounds a number to double, so its digits are taken from the text itself.
std::string TomlText::scalar(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* flag = node.as_boolean()) return flag->get() ? "on" : "off";
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (!node.is_floating_point()) throw InputError("must be one number or one text in quotes.");
    const char* start = text_.data() + line_starts_.at(node.source().begin.line - 1);
    const char* end = text_.data() + text_.size();
    utf8::advance(start, node.source().begin.column - 1, end);  // Columns are in characters.
    const std::string_view rest(start, end);
    std::string digits(rest.substr(0, rest.find_first_of(" \t\r\n,]}#")));
    std::erase(digits, '_');
    return digits;
}

const toml::node* TomlText::find(std::string_view key) const {
    const toml::node* found = &table_;
    for (const std::string& part : split(key, '.')) {
        const toml::table* parent = found->as_table();
        if (parent == nullptr) return nullptr;
        found = nullptr;
        for (const auto& [name, node] : *parent) {
            if (lower_case(name.str()) == part) found = &node;
        }
        if (found == nullptr) return nullptr;
    }
    return found;
}

std::string TomlText::scalar_or(std::string_view key, std::string_view otherwise) const {
    const toml::node* node = find(key);
    if (node == nullptr) return std::string(otherwise);
    return with_name(key, [&] { return scalar(*node); });
}

}  // namespace juliascope
