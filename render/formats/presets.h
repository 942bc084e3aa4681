// The built-in scenes, from assets/presets.toml.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

struct Preset {
    std::string key;  // For --preset.
    Document document;
    std::string group;  // Its heading in the gallery.
    std::string words;  // Its shapes and colours, for the gallery's search.
};

// From one of our own assets, in which each table is a scene file in itself.
std::vector<Preset> read_presets(std::string_view text);

const std::vector<Preset>& presets();
std::vector<std::string_view> preset_keys();
// Throws InputError if there is none.
const Preset& preset_named(std::string_view key);

}  // namespace juliascope
