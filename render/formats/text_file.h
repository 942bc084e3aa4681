// Reads the files that people give us, within limits. Failures are InputErrors.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace juliascope {

constexpr std::size_t max_text_file_bytes = std::size_t{2} << 20;

std::ifstream open_for_reading(const std::filesystem::path& path);
// At most that many bytes; fewer at the end of the file.
std::string read_bytes(std::istream& file, std::size_t count);

// As UTF-8 with LF line ends, from any line ends. Only a byte-order mark selects UTF-16.
std::string decoded_text(std::string_view bytes);
std::string read_text_file(const std::filesystem::path& path);

}  // namespace juliascope
