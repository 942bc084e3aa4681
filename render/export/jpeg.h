// Writes JPEG files, through stb_image_write.
#pragma once

#include "render/export/png.h"

namespace juliascope {

// stb needs the whole picture at once, and counts its bytes in an int.
constexpr std::size_t max_jpeg_pixels = std::size_t{1} << 28;
constexpr int max_jpeg_side = 65'500;

// `notes` are complete JPEG segments, which go after the header. `dpi` is 0 if it is not known.
std::string whole_jpeg(Bytes pixels, Size size, int quality, std::string_view notes, double dpi);

}  // namespace juliascope
