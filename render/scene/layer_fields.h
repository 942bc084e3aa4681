// The table of a colour layer's settings, and layers as text. A layer is its source and then the
// settings that are not the usual ones, as in "stripe stripes=3 opacity=0.4". A semicolon stands
// between two layers.
#pragma once

#include <vector>

#include "render/scene/colour_layer.h"
#include "render/scene/field.h"
#include "render/scene/palette_text.h"

namespace juliascope {

using LayerField = FieldOf<ColourLayer>;

// The source comes first, since the usual values of the others depend on it.
std::span<const LayerField> layer_fields();
const LayerField& layer_field(std::string_view key);

// The fields in which the layer differs from a new one of its source.
std::vector<const LayerField*> changed_fields(const ColourLayer& layer);

// Throws InputError if the layer's settings do not go together.
void check_layer(const ColourLayer& layer);

// Both throw InputError. `find_palette` may know of more palettes than the built-in ones.
using FindPalette = std::function<Palette(std::string_view text)>;
ColourLayer parse_layer(std::string_view text, const FindPalette& find_palette = parse_palette);
std::vector<ColourLayer> parse_layers(std::string_view text,
                                      const FindPalette& find_palette = parse_palette);
std::string layers_text(const std::vector<ColourLayer>& layers);

}  // namespace juliascope
