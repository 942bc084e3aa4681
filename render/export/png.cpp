#include "render/export/png.h"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/export/deflate.h"
#include "render/formats/picture_text.h"

namespace juliascope {
namespace {

using namespace std::string_literals;

std::string big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view body) {
    constexpr std::size_t room_for_framing = 24;  // 12 bytes for this chunk, 12 for an IEND.
    file.reserve(file.size() + body.size() + room_for_framing);
    file.append(big_endian(static_cast<std::uint32_t>(body.size())));
    const std::size_t start = file.size();
    file.append(type).append(body);
    file.append(big_endian(libdeflate_crc32(0, &file[start], file.size() - start)));
}

std::string chunk(std::string_view type, std::string_view body) {
    std::string bytes;
    append_chunk(bytes, type, body);
    return bytes;
}

// All that comes before the pixels.
std::string header_chunks(Size size, PixelFormat format, std::string_view notes) {
    const char colour_type = format.transparent == Transparent::none ? 2 : 6;  // RGB, or RGBA.
    const std::string header = big_endian(static_cast<std::uint32_t>(size.width)) +
                               big_endian(static_cast<std::uint32_t>(size.height)) +
                               static_cast<char>(format.bits) + colour_type + "\0\0\0"s;
    return std::string(png_signature).append(chunk("IHDR", header)).append(notes);
}

// PNG's filter Sub stores each byte less that of the pixel to its left. It suits these pictures,
// and trying all five filters on every row would take most of the time.
std::vector<Bytef> filtered(Bytes pixels, int width, PixelFormat format) {
    constexpr Bytef sub_filter = 1;
    const std::string swapped = format.bits == 16 ? with_bytes_swapped(pixels) : "";
    if (format.bits == 16) pixels = std::as_bytes(std::span(swapped));
    const std::size_t step = format.bytes();
    const std::size_t row_bytes = step * static_cast<std::size_t>(width);
    const std::size_t rows = pixels.size() / row_bytes;
    std::vector<Bytef> bytes(rows * (1 + row_bytes));
    for (std::size_t row = 0; row < rows; ++row) {
        const auto* in = reinterpret_cast<const Bytef*>(&pixels[row * row_bytes]);
        Bytef* out = &bytes[row * (1 + row_bytes)];
        *out++ = sub_filter;
        std::copy_n(in, step, out);
        for (std::size_t i = step; i < row_bytes; ++i)
            out[i] = static_cast<Bytef>(in[i] - in[i - step]);
    }
    return bytes;
}

}  // namespace

std::string png_notes(std::string_view scene_text, double dpi) {
    std::string notes = chunk("sRGB", "\0"s);
    if (dpi > 0) {
        const std::string per_metre =
            big_endian(static_cast<std::uint32_t>(std::lround(dpi / 0.0254)));
        notes += chunk("pHYs", per_metre + per_metre + '\1');
    }
    return notes + chunk("tEXt", png_text_body(scene_text));
}

std::string with_bytes_swapped(Bytes pairs) {
    std::string swapped(pairs.size(), 0);
    for (std::size_t i = 0; i < pairs.size(); ++i) swapped[i] = static_cast<char>(pairs[i ^ 1]);
    return swapped;
}

std::string whole_png(Bytes pixels, Size size, PixelFormat format, std::string_view notes) {
    const std::string stream = zlib_stream(filtered(pixels, size.width, format));
    std::string file = header_chunks(size, format, notes);
    append_chunk(file, "IDAT", stream);
    append_chunk(file, "IEND", "");
    return file;
}

std::string png_start(Size size, PixelFormat format, std::string_view notes) {
    return header_chunks(size, format, notes) + chunk("IDAT", "\x78\x01");  // zlib's header.
}

EncodedRows png_rows(Bytes pixels, int width, PixelFormat format) {
    const std::vector<Bytef> bytes = filtered(pixels, width, format);
    return {chunk("IDAT", joinable_blocks(bytes)),
            {},
            libdeflate_adler32(1, bytes.data(), bytes.size()),
            bytes.size()};
}

std::uint32_t joined_checksum(std::uint32_t before, const EncodedRows& rows) {
    return static_cast<std::uint32_t>(
        adler32_combine(before, rows.checksum, static_cast<z_off_t>(rows.checked_bytes)));
}

std::string png_end(std::uint32_t checksum) {
    const std::string empty_last_block = "\x03\0"s;
    return chunk("IDAT", empty_last_block + big_endian(checksum)) + chunk("IEND", "");
}

}  // namespace juliascope
