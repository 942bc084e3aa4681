// Writes a PNG through stb_image_write, with libdeflate as its compressor.
#pragma once

#include <span>

#include "render/core/palette.h"
#include "render/core/size.h"
#include "render/io/atomic_file.h"

namespace juliascope {

// stb counts bytes in an int, and holds three copies of the image.
constexpr std::size_t max_png_pixels = 400'000'000;

void write_png(AtomicFile& file, std::span<const Rgb> pixels, Size size);

}  // namespace juliascope
