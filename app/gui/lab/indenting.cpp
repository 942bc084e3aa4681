#include "app/gui/lab/indenting.h"

#include <vector>

#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr std::size_t spaces_in_level = 4;

std::string_view last_line_of(std::string_view text) {
    return text.substr(text.rfind('\n') + 1);
}

std::string indent_of(std::string_view line) {
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::string_view code_of(std::string_view line) {
    return trimmed(line.substr(0, line.find("//")));
}

// For each brace that is still open, the indent of the line on which its statement starts. That is
// an earlier line if a list of parameters has been broken.
std::vector<std::string> open_indents(std::string_view text) {
    std::vector<std::string> open;
    std::string indent;
    int parentheses = 0;
    for (const std::string_view line : lines_of(text)) {
        if (parentheses <= 0) indent = indent_of(line);
        for (const char c : code_of(line)) {
            parentheses = c == '{' || c == '}' ? 0 : parentheses + (c == '(') - (c == ')');
            if (c == '{') open.push_back(indent);
            if (c == '}' && !open.empty()) open.pop_back();
        }
    }
    return open;
}

}  // namespace

Indenting indenting_after_key(std::string_view text, std::size_t cursor) {
    const char key = text[cursor - 1];
    const std::string_view before = text.substr(0, cursor - 1);
    const std::string_view line = last_line_of(before);
    const bool uses_tabs = before.find("\n\t") != std::string_view::npos ||
                           text.find("\n\t", cursor) != std::string_view::npos;
    if (key == '\t' && !uses_tabs)
        return {1, std::string(spaces_in_level - line.size() % spaces_in_level, ' ')};

    const std::vector<std::string> open = open_indents(before);
    if (key == '}' && trimmed(line).empty() && !open.empty())
        return {line.size() + 1, open.back() + '}'};
    if (key != '\n') return {};
    if (!code_of(line).ends_with('{') || open.empty()) return {0, indent_of(line)};
    return {0, open.back() + (uses_tabs ? "\t" : std::string(spaces_in_level, ' ')),
            text.substr(cursor).starts_with('}') ? '\n' + open.back() : ""};
}

}  // namespace juliascope
