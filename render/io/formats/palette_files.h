// Other programs' palettes. The readers throw InputError.
#pragma once

#include "render/io/formats/document.h"

namespace juliascope {

// Fractint's .map: up to 256 lines of red, green and blue.
std::vector<Rgb> read_map(std::string_view text, Warnings& warnings);

// The colors= of a Fractint .par entry: three characters a colour, and <n> for n blended ones.
std::vector<Rgb> read_packed_colours(std::string_view text);

// GIMP's .ggr, sampled at even steps.
std::vector<Rgb> read_gimp_gradient(std::string_view text, Warnings& warnings);

}  // namespace juliascope
