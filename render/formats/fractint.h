// Fractint's .par files: many entries of the form  Name { key=value ... }.
#pragma once

#include <filesystem>
#include <map>

#include "render/formats/document.h"
#include "render/formats/fractint_types.h"

namespace juliascope {

constexpr std::size_t max_par_entries = 10'000;

// `folder` is where the file lies, and so where its colour maps are looked for. Throws InputError.
std::vector<Entry> read_par(std::string_view text, const std::filesystem::path& folder);

// Keys in lower case, with their values.
using ParSettings = std::map<std::string, std::string>;

std::string setting_or(const ParSettings& settings, const std::string& key,
                       std::string_view otherwise);
// The same, and it removes the setting.
std::string take_setting(ParSettings& settings, const std::string& key, std::string_view otherwise);

// Whether a value is "no" or 0, or a list that starts with 0.
bool is_off(std::string_view value);

// From a value such as 1/2/3. Throws InputError.
std::vector<Decimal> numbers_in(const std::string& key, std::string_view value, std::size_t least,
                                std::size_t most);

// The entry's type. Throws InputError if it is no picture that we can show.
const FractintType& type_of_entry(const ParSettings& settings);

// Empty if the entry names none. Throws InputError.
std::vector<Rgb> read_par_colours(const ParSettings& settings, const std::filesystem::path& folder,
                                  Warnings& warnings);

// Throws InputError.
Document read_par_entry(const ParSettings& settings, const std::filesystem::path& folder);

// Sets the formula, c, k and the limits, and takes the settings that it reads out of `settings`.
// The view must be set already. Throws InputError.
void set_fractint_fractal(Document& document, const FractintType& type, ParSettings& settings);

// Sets the scene's limits and may rewrite the step. The scene must have its c. `function` is the
// entry's first, and `reach` is the most that |z| is at first. Throws InputError.
void set_fractint_limits(Document& document, Formula& formula, const FractintType& type,
                         ParSettings& settings, std::string_view function, double reach);

}  // namespace juliascope
