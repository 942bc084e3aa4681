// Kalles Fraktaler's locations (.kfr) and palettes (.kfp), which are one format: lines of
// "Key: value". Its pictures hold the same text in a comment.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

// Judges by the text's first line.
bool is_kfr(std::string_view text);

// The place on the map, with its centre as c, and its colours. Throws InputError.
Entry read_kfr(std::string_view text);

}  // namespace juliascope
