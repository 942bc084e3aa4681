// Reads what Juliascope needs of an OpenEXR picture: the scene in its header, and whether all its
// rows are there.
#pragma once

#include <istream>
#include <string_view>

#include "render/formats/document.h"

namespace juliascope {

constexpr std::string_view exr_signature = "v/1\x01";

// Reads on from just after the file's signature, and throws InputError if there is no scene.
Entry scene_in_exr(std::istream& file);

// Whether the file has a header, and every row that the header promises. `file` must be seekable.
bool exr_rows_are_whole(std::istream& file);

}  // namespace juliascope
