// Fractint's .par files: many entries of the form  Name { key=value ... }.
#pragma once

#include <complex>
#include <filesystem>
#include <map>
#include <optional>

#include "render/formats/document.h"
#include "render/formats/fractint_types.h"
#include "render/formats/frm_blocks.h"

namespace juliascope {

constexpr std::size_t max_par_entries = 10'000;

// `folder` is where the file lies, and so where its colour maps and formula files are looked for.
// Throws InputError.
std::vector<Entry> read_par(std::string_view text, const std::filesystem::path& folder);

// Drops the comments, and joins each line that ends in a backslash to the next.
std::string without_par_comments(std::string_view text);

// A file in `folder` that an entry names. Such names come from DOS, where case does not count. Only
// the name's last part is used, so that an entry cannot have us read from just anywhere.
std::optional<std::filesystem::path> find_dos_file(std::string name, std::string_view extension,
                                                   const std::filesystem::path& folder);

// Keys in lower case, with their values.
using ParSettings = std::map<std::string, std::string>;

std::string setting_or(const ParSettings& settings, const std::string& key,
                       std::string_view otherwise);
// As setting_or(), and it also removes the setting.
std::string take_setting(ParSettings& settings, const std::string& key, std::string_view otherwise);

// Whether a value is "no" or 0, or a list that starts with 0.
bool is_off(std::string_view value);

// From a value such as 1/2/3. Throws InputError.
std::vector<Decimal> numbers_in(const std::string& key, std::string_view value, std::size_t least,
                                std::size_t most);

// The entry's type. Throws InputError if it is no picture that we can show.
const FractintType& type_of_entry(const ParSettings& settings);

// The entry's palette, from its `colors` or `map`. Empty if it names none. Throws InputError.
std::vector<Rgb> read_par_colours(const ParSettings& settings, const std::filesystem::path& folder,
                                  Warnings& warnings);

// `block` is the formula of a type=formula, and is null for any other type. Throws InputError.
Document read_par_entry(const ParSettings& settings, const FrmBlock* block,
                        const std::filesystem::path& folder);

// The projection for a value of `invert`. Throws InputError.
std::string fractint_inversion(const std::string& value);

// Throws InputError if the entry has passes=o.
void refuse_plotted_orbits(const ParSettings& settings);

// Sets the formula, c, k and the limits, and takes the settings that it reads out of `settings`.
// The view must be set already. Throws InputError.
void set_fractint_fractal(Document& document, const FractintType& type, ParSettings& settings);

// A screen's shape is its upward side divided by its rightward one, as complex numbers. This is the
// shape of one that is not stretched, skewed or mirrored.
constexpr std::complex<double> plain_screen_shape(0, 0.75);

// As set_fractint_fractal(), for type=formula. The projection gives the view the screen's `shape`.
void set_frm_fractal(Document& document, const FrmBlock& block, std::complex<double> shape,
                     ParSettings& settings);

// Throws InputError if the formula cannot be shown with the entry's params, whatever the view.
void check_frm_entry(const FrmBlock& block, const ParSettings& settings);

// Sets the scene's limits and may rewrite the step. The scene must have its c. `function` is the
// entry's fn1, and `reach` is the largest |z| that an orbit starts from. Throws InputError.
void set_fractint_limits(Document& document, Formula& formula, const FractintType& type,
                         ParSettings& settings, std::string_view function, double reach);

}  // namespace juliascope
