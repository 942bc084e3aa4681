// The scene file: TOML, as docs/files.md describes it. Exported pictures carry the same text.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

constexpr int scene_format = 2;  // The newest. A scene is written in the oldest that holds it.
constexpr std::size_t max_scene_bytes = std::size_t{512} << 10;

std::string scene_text(const Document& document);
// Throws InputError, which is FileUnavailable if a later release wrote it.
Document read_scene_text(std::string_view text);

}  // namespace juliascope
