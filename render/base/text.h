// Splits and joins text, and makes any text safe to show. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/base/system.h"

namespace juliascope {

std::string_view trimmed(std::string_view text);
// Each part is trimmed.
std::vector<std::string> split(std::string_view text, char separator);
// Without their line ends, and not trimmed.
std::vector<std::string_view> lines_of(std::string_view text);
// The first `most` runs of characters between white space.
std::vector<std::string> words_of(std::string_view text, std::size_t most = 1000);
std::string join(std::span<const std::string_view> words, std::string_view separator);
// Two runs of sentences as one. Either may be empty.
std::string joined(std::string_view first, std::string_view second);
// With a capital for its first letter.
std::string as_sentence(std::string text);
std::string lower_case(std::string_view text);

// Valid UTF-8 of at most `max_bytes` and an ellipsis, with "?" for anything that could steer a
// terminal or reverse a line.
std::string plain_text(std::string_view text, std::size_t max_bytes = 200);
// `text` as one word for that system's shell, quoted if need be.
std::string shell_word(std::string_view text, System system = this_system);

// `text` in quotes, fit for a one-line message: shortened, and with no control characters.
std::string quote(std::string_view text);

// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

// Three significant digits, or all the whole ones: 0.0123, 1.23, 1234.
std::string short_number(double value);
// "12.3 ms" or "4.56 s".
std::string duration_text(double ms);
std::string percent_text(double share);

// `text` with each `mark` in it replaced.
std::string replaced(std::string_view text, std::string_view mark, std::string_view value);

}  // namespace juliascope
