// Fractint's .par files: many entries of the form  Name { key=value ... }.
#pragma once

#include <filesystem>
#include <map>

#include "render/formats/document.h"

namespace juliascope {

constexpr std::size_t max_par_entries = 10'000;

// `folder` is where the file lies, and so where its colour maps are looked for. Throws InputError.
std::vector<Entry> read_par(std::string_view text, const std::filesystem::path& folder);

// Keys in lower case, with their values.
using ParSettings = std::map<std::string, std::string>;

// One entry of type julia. Throws InputError.
Document read_par_entry(const ParSettings& settings, const std::filesystem::path& folder);

}  // namespace juliascope
