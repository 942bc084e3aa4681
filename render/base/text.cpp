#include "render/base/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

namespace juliascope {
namespace {

// Not a control character, a line separator or a change of writing direction.
bool is_harmless(char32_t code) {
    const auto within = [&](char32_t first, char32_t last) {
        return code >= first && code <= last;
    };
    return code >= ' ' && !within(0x7f, 0x9f) && !within(0x2028, 0x202e) && !within(0x2066, 0x2069);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(space) + 1 - first);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::vector<std::string> words_of(std::string_view text, std::size_t most) {
    std::vector<std::string> words;
    while (words.size() < most && !(text = trimmed(text)).empty()) {
        text.remove_prefix(
            words.emplace_back(text.substr(0, text.find_first_of(" \t\r\n"))).size());
    }
    return words;
}

std::string join(std::span<const std::string_view> words, std::string_view separator) {
    std::string text;
    for (const std::string_view word : words) {
        if (!text.empty()) text += separator;
        text += word;
    }
    return text;
}

std::string joined(std::string_view first, std::string_view second) {
    return std::string(trimmed(std::string(first).append(" ").append(second)));
}

std::string as_sentence(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() += 'A' - 'a';
    return text;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string plain_text(std::string_view text, std::size_t max_bytes) {
    // The space is for utfcpp 3, which throws if the text ends within a character.
    std::string valid = utf8::replace_invalid(std::string(text) + ' ', '?');
    valid.pop_back();
    std::string shown;
    for (const char32_t code : utf8::utf8to32(valid)) {
        const std::size_t before = shown.size();
        utf8::append(is_harmless(code) ? code : U'?', shown);
        if (shown.size() > max_bytes) return shown.substr(0, before) + "...";
    }
    return shown;
}

std::string shell_word(std::string_view text, System system) {
    // PowerShell takes a word apart at a comma, and at a dot or colon if it starts with a minus.
    const bool windows = system == System::windows;
    const std::string safe =
        std::string("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-/_") +
        (windows ? "" : ",.:");
    if (!text.empty() && text.find_first_not_of(safe) == std::string_view::npos)
        return std::string(text);
    std::string word;
    if (!windows) {
        for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
        return "'" + word + "'";
    }
    std::size_t backslashes = 0;  // They count double before a quote.
    for (const char c : text) {
        if (c == '"') word.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        word += c;
    }
    return '"' + word + std::string(backslashes, '\\') + '"';
}

std::string quote(std::string_view text) {
    return "'" + plain_text(text) + "'";
}

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string short_number(double value) {
    const int digits = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value))) : 0;
    return fmt::format("{:.{}f}", value, std::clamp(digits, 0, 6));
}

std::string duration_text(double ms) {
    return ms < 1000 ? short_number(ms) + " ms" : short_number(ms / 1000) + " s";
}

std::string percent_text(double share) {
    return short_number(100 * share) + "%";
}

std::string replaced(std::string_view text, std::string_view mark, std::string_view value) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(mark)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(value);
        text.remove_prefix(at + mark.size());
    }
    return result.append(text);
}

}  // namespace juliascope
