#include "render/export/image_file.h"

#include <fmt/format.h>

#include <bit>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/export/png.h"
#include "render/formats/picture_text.h"
#include "render/formats/scene_file.h"

namespace juliascope {
namespace {

// NumPy's format 1.0: a magic string, a length, and a dictionary padded to a multiple of 64 bytes.
std::string npy_header(Size size) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t total = 128;
    std::string header("\x93NUMPY\x01\x00", 8);
    header += {static_cast<char>(total - 10), '\0'};
    header += fmt::format("{{'descr': '<u4', 'fortran_order': False, 'shape': ({}, {}), }}",
                          size.height, size.width);
    header.resize(total - 1, ' ');
    return header + '\n';
}

}  // namespace

ImageFormat format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".ppm") return ImageFormat::ppm;
    if (extension == ".npy") return ImageFormat::npy;
    throw InputError(fmt::format(
        "cannot tell the format of {}. End the name in .png, .ppm or .npy.", quote(path.string())));
}

std::uintmax_t least_file_bytes(ImageFormat format, Size size) {
    constexpr std::size_t best_compression = 250;  // Of a flat colour, at the level that we use.
    if (format == ImageFormat::npy) return size.area() * sizeof(std::uint32_t);
    return size.area() * sizeof(Rgb) / (format == ImageFormat::png ? best_compression : 1);
}

std::string ppm_header(Size size, std::string_view comments) {
    return fmt::format("P6\n{}{} {}\n255\n", comments, size.width, size.height);
}

ImageFile::ImageFile(const std::filesystem::path& path, Size size, IfExists if_exists)
    : format_(format_of(path)), size_(size), file_(path, if_exists) {
    file_.require_space(least_file_bytes(format_, size));
    if (format_ == ImageFormat::npy) file_.write(npy_header(size));
}

void ImageFile::begin(const Document& document) {
    if (format_ == ImageFormat::ppm)
        file_.write(ppm_header(size_, ppm_comments(scene_text(document))));
    if (format_ == ImageFormat::png)
        png_notes_ =
            png_notes(scene_text(document), document.exported ? document.exported->dpi : 0);
}

void ImageFile::append(std::span<const std::uint32_t> counts) {
    file_.write(counts.data(), counts.size_bytes());
}

EncodedRows ImageFile::encode(std::span<const Rgb> colours) const {
    if (!compresses()) return {"", colours};
    if (colours.size() == size_.area()) return {whole_png(colours, size_, png_notes_)};
    return png_rows(colours, size_.width);
}

void ImageFile::append(const EncodedRows& rows) {
    if (rows.checked_bytes > 0) {
        if (!checksum_) file_.write(png_start(size_, png_notes_));
        checksum_ = checksum_ ? joined_checksum(*checksum_, rows) : rows.checksum;
    }
    rows.plain.empty() ? file_.write(rows.bytes)
                       : file_.write(rows.plain.data(), rows.plain.size_bytes());
}

void ImageFile::commit() {
    if (checksum_) file_.write(png_end(*checksum_));
    file_.commit();
}

}  // namespace juliascope
