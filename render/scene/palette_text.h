// Colours and palettes as text. The readers throw InputError, as those of typed_values.h do.
#pragma once

#include "render/scene/palette.h"

namespace juliascope {

// "#ff8800"; the "#" may be left out.
Rgb parse_colour(std::string_view text);
std::string colour_text(Rgb colour);

// Colours with commas between them: evenly spread, or each with its position, as in "0.25:#ff8800".
std::vector<PaletteStop> parse_stops(std::string_view text);
std::string stop_text(const PaletteStop& stop);

// The name of a built-in palette, or a list of stops.
Palette parse_palette(std::string_view text);
std::string palette_text(const Palette& palette);

}  // namespace juliascope
