// Other programs' palettes. The readers throw InputError.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

constexpr std::size_t map_size = 256;

// Fractint's .map: up to that many lines of red, green and blue.
std::vector<Rgb> read_map(std::string_view text, Warnings& warnings);

// Numbers from 0 to 255, which are red, green and blue in turn.
std::vector<Rgb> read_triples(const std::vector<std::string>& numbers, Warnings& warnings);

// The colors= of a Fractint .par entry. A colour is three characters or #RRGGBB, and <n> stands
// for n blended ones.
std::vector<Rgb> read_packed_colours(std::string_view text);

// GIMP's .ggr, sampled at even steps.
std::vector<Rgb> read_gimp_gradient(std::string_view text, Warnings& warnings);

// GIMP's .gpl, which XaoS saves too: a few lines of heading, and then as a .map.
std::vector<Rgb> read_gimp_palette(std::string_view text, Warnings& warnings);

// The first gradient of Ultra Fractal's .ugr.
std::vector<PaletteStop> read_ultra_fractal_gradient(std::string_view text, Warnings& warnings);

}  // namespace juliascope
