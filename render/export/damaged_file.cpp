#include "render/export/damaged_file.h"

#include <libdeflate.h>

#include <fstream>

#include "render/formats/exr_reader.h"
#include "render/formats/picture_text.h"
#include "render/formats/text_file.h"

namespace juliascope {
namespace {

std::uint32_t big_endian_number(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

// Each chunk is its length, its name, its data, and a checksum of the name and the data.
bool png_chunks_are_whole(std::istream& file) {
    for (std::string head = read_bytes(file, 8); head.size() == 8; head = read_bytes(file, 8)) {
        std::uint32_t sum = libdeflate_crc32(0, &head[4], 4);
        for (std::size_t left = big_endian_number(head.substr(0, 4)); left > 0 && file;) {
            const std::string data = read_bytes(file, std::min<std::size_t>(left, 1 << 16));
            sum = libdeflate_crc32(sum, data.data(), data.size());
            left -= data.size();
        }
        const std::string stated = read_bytes(file, 4);
        if (stated.size() < 4 || big_endian_number(stated) != sum) return false;
        if (head.ends_with("IEND")) return true;
    }
    return false;
}

// Whether `text` ends exactly `after` bytes before the end of the file.
bool stands_before_end(std::istream& file, std::string_view text, std::size_t after) {
    file.seekg(-static_cast<std::streamoff>(text.size() + after), std::ios::end);
    return file && read_bytes(file, text.size()) == text;
}

}  // namespace

bool is_damaged_picture(const std::filesystem::path& path, Size size, PixelFormat pixels) {
    const ImageFormat format = format_of(path);
    const std::string_view signature = format == ImageFormat::png    ? png_signature
                                       : format == ImageFormat::jpeg ? jpeg_signature
                                       : format == ImageFormat::exr  ? exr_signature
                                                                     : "P6";
    std::ifstream file(path, std::ios::binary);
    if (!file || !std::filesystem::is_regular_file(path) ||
        !signature.starts_with(read_bytes(file, signature.size())))
        return false;
    if (format == ImageFormat::png) return !png_chunks_are_whole(file);
    if (format == ImageFormat::exr) return !exr_rows_are_whole(file);
    if (format == ImageFormat::jpeg) return !stands_before_end(file, "\xff\xd9", 0);
    const std::string header = ppm_header(size, pixels.bits, "");
    return !stands_before_end(file, header.substr(header.find('\n')),
                              size.area() * bytes_of(pixels.channel()));
}

}  // namespace juliascope
