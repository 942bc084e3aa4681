// Reads a Kalles Fraktaler location (.kfr) as a place on the map, with its centre as c.
#pragma once

#include "render/formats/document.h"

namespace juliascope {

// Throws InputError.
Document read_kfr(std::string_view text);

}  // namespace juliascope
