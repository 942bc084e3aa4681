// Writes PNG files: in one piece through stb_image_write, or in strips that threads can share.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "render/base/size.h"
#include "render/scene/pixel_format.h"

namespace juliascope {

using Bytes = std::span<const std::byte>;

// Each byte is stored less that of the pixel to its left. That suits these pictures, and trying all
// five filters on every row would take most of the time.
constexpr int png_filter_left = 1;

// The chunks that follow the header: the colour space, the scene, and the resolution if it is not
// 0.
std::string png_notes(std::string_view scene_text, double dpi);

// For 8 bits. stb holds three copies of the image, and counts its bytes in an int.
std::string whole_png(Bytes pixels, Size size, std::string_view notes);

// Rows that are ready for the file. Strips are compressed apart, so each core can take its own.
struct EncodedRows {
    std::string bytes;
    Bytes plain{};                  // In place of those, for a format that needs no encoding.
    std::uint32_t checksum = 1;     // PNG's Adler-32 of the rows before compression...
    std::size_t checked_bytes = 0;  // ...and their length. 0 unless this is a strip of a PNG.
};

// PNG and PPM have the high byte of each pair first.
std::string with_bytes_swapped(Bytes pairs);

std::string png_start(Size size, PixelFormat format, std::string_view notes);
EncodedRows png_rows(Bytes pixels, int width, PixelFormat format);
std::uint32_t joined_checksum(std::uint32_t before, const EncodedRows& rows);
std::string png_end(std::uint32_t checksum);

}  // namespace juliascope
