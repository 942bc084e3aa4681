// The scene inside an exported picture: a PNG's iTXt chunk, or a PPM's header comments.
#pragma once

#include <istream>
#include <string>
#include <string_view>

namespace juliascope {

constexpr std::string_view scene_keyword = "juliascope";
constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

// The comment lines that hold `scene_text`.
std::string ppm_comments(std::string_view scene_text);

// Each reads on from just after the file's signature, and throws InputError if there is no scene.
std::string scene_text_in_png(std::istream& file);
std::string scene_text_in_ppm(std::istream& file);

}  // namespace juliascope
