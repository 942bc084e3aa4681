// Writes PNG files. libpng and stb_image_write compress a picture on one thread. Here a large one
// is cut into strips of rows, which threads compress at the same time.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "render/base/size.h"
#include "render/scene/pixel_format.h"

namespace juliascope {

using Bytes = std::span<const std::byte>;

// The chunks that follow the header: the colour space, the scene, and the resolution unless `dpi`
// is 0.
std::string png_notes(std::string_view scene_text, double dpi);

// The complete file, for a picture that is not cut into strips.
std::string whole_png(Bytes pixels, Size size, PixelFormat format, std::string_view notes);

// Rows of a picture in any format, ready for its file.
struct EncodedRows {
    std::string bytes;
    Bytes plain{};                  // In place of `bytes`, for a format that needs no encoding.
    std::uint32_t checksum = 1;     // PNG's Adler-32 of the rows before compression...
    std::size_t checked_bytes = 0;  // ...and their length. 0 unless this is a strip of a PNG.
    std::vector<std::string> exr_rows{};  // In place of `bytes`, for an .exr.
};

// For 16-bit samples, whose high byte comes first in PNG and PPM.
std::string with_bytes_swapped(Bytes pairs);

// A file in strips is png_start(), png_rows() for each strip, and png_end() with the checksum that
// joined_checksum() has made of the strips' own.
std::string png_start(Size size, PixelFormat format, std::string_view notes);
EncodedRows png_rows(Bytes pixels, int width, PixelFormat format);
std::uint32_t joined_checksum(std::uint32_t before, const EncodedRows& rows);
std::string png_end(std::uint32_t checksum);

}  // namespace juliascope
