// The scene inside an exported picture: a PNG's text chunk, the comments of a PPM or a JPEG, or an
// element near the head of an SVG or a PDF.
#pragma once

#include <istream>
#include <string>
#include <string_view>

#include "render/formats/document.h"

namespace juliascope {

constexpr std::string_view scene_keyword = "juliascope";
constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

// The body of the tEXt chunk, the comment lines, and the comment segments that hold `scene_text`.
std::string png_text_body(std::string_view scene_text);
std::string ppm_comments(std::string_view scene_text);
std::string jpeg_comments(std::string_view scene_text);
// The XML element that holds it in an SVG. A PDF has the same text in a stream.
std::string figure_metadata(std::string_view scene_text);

// Each reads on from just after the file's signature, and throws InputError if there is no scene.
// A PNG may hold XaoS's position instead, and a PNG or a JPEG Kalles Fraktaler's location.
Entry scene_in_png(std::istream& file);
Entry scene_in_ppm(std::istream& file);
Entry scene_in_jpeg(std::istream& file);

// "SVG" or "PDF", if the file starts like one. Else null.
const char* figure_format(std::string_view head);
// `head` is the start of such a file. Throws InputError if there is no scene in it.
Entry scene_in_figure(std::string_view head);

// Throws the InputError for a picture of that format which is undamaged but holds no scene.
[[noreturn]] void fail_with_no_scene(const char* format);

}  // namespace juliascope
