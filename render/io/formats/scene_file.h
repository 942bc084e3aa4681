// The scene file: TOML, as docs/files.md describes it. Exported pictures carry the same text.
#pragma once

#include "render/io/formats/document.h"

namespace juliascope {

constexpr int scene_format = 1;
constexpr std::size_t max_scene_bytes = std::size_t{512} << 10;

std::string scene_text(const Document& document);
// Whether a later release wrote it, going by its first line.
bool is_of_newer_format(std::string_view text);
// Throws InputError.
Document read_scene_text(std::string_view text);

}  // namespace juliascope
