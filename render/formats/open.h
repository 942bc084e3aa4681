// Opens any file that holds scenes or a palette. The kind goes by the contents, or else by the
// name. All of this throws InputError, with the file's name in the message.
#pragma once

#include <filesystem>

#include "render/formats/document.h"

namespace juliascope {

// Either entries or a palette.
struct Contents {
    std::vector<Entry> entries;
    std::optional<Palette> palette{};
    Warnings warnings{};  // About the palette.
};

Contents open_file(const std::filesystem::path& path);
// For pasted text. `path` is only a hint at its kind, and may be empty.
Contents open_text(std::string_view raw_text, const std::filesystem::path& path = {});

// The entry of that name. With no name, the only one in the file that can be shown.
Document open_scene(const std::filesystem::path& path, const std::string& entry = "");
// A palette file's colours, or those of the first scene that has colours in any other file.
Palette open_palette(const std::filesystem::path& path, Warnings& warnings);

}  // namespace juliascope
