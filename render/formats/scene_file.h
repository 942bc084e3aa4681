// The scene file: TOML, as docs/files.md describes it. Exported pictures carry the same text.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

constexpr int scene_format = 3;  // The one that is written. Every earlier one is read too.
// A scene's points, such as c and the centres of both planes, may all have Decimal::max_digits.
constexpr std::size_t max_scene_bytes = std::size_t{4} << 20;

// It leaves out any film.
std::string scene_text(const Document& document);
// A film's file is its scene's, with the tables of film_tables.h. Throws InputError if too long.
std::string film_text(const Film& film);
// Throws InputError, which is FileUnavailable if a later release wrote it.
Document read_scene_text(std::string_view text);

// The two steps of read_scene_text(), for text that may turn out to be another program's TOML.
class TomlText;
void refuse_newer_scene(std::string_view text);
Document read_scene(const TomlText& toml);

}  // namespace juliascope
