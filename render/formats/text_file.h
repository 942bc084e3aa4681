// Reads the files that people give us, within limits. Failures are InputErrors.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace juliascope {

constexpr std::size_t max_text_file_bytes = std::size_t{4} << 20;

std::ifstream open_for_reading(const std::filesystem::path& path);
// At most that many bytes; fewer at the end of the file.
std::string read_bytes(std::istream& file, std::size_t count);

// By its byte-order mark alone.
bool is_utf16(std::string_view bytes);

// As UTF-8 with LF line ends, from any line ends. Bytes that are not UTF-16 are kept as they are.
std::string decoded_text(std::string_view bytes);
std::string read_text_file(const std::filesystem::path& path);

// For the formats that are defined as UTF-8. The error names the line.
void require_utf8(std::string_view text);

}  // namespace juliascope
