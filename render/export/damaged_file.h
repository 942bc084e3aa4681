// Tells a finished picture from one that a crash, a full disk or a broken copy has left incomplete.
#pragma once

#include "render/export/image_file.h"

namespace juliascope {

// Whether the file begins as a picture of the kind that its name says, or is empty, but lacks some
// of its bytes. A PPM must also be as long as `size` and `pixels` say.
bool is_damaged_picture(const std::filesystem::path& path, Size size, PixelFormat pixels);

}  // namespace juliascope
