#include "render/io/image_file.h"

#include <fmt/core.h>

#include <bit>

#include "render/core/error.h"
#include "render/core/text.h"
#include "render/io/png.h"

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

ImageFile::ImageFile(const std::filesystem::path& path, Size size, IfExists if_exists)
    : format_(format_of(path)), size_(size), file_(path, if_exists) {
    switch (format_) {
        case ImageFormat::png:
            if (size.area() > max_png_pixels) {
                throw InputError(fmt::format(
                    "{}x{} is {} pixels, but a PNG can have {}. Write a .ppm instead.", size.width,
                    size.height, with_commas(size.area()), with_commas(max_png_pixels)));
            }
            whole_image_.reserve(size.area());
            break;
        case ImageFormat::ppm:
            file_.require_space(size.area() * sizeof(Rgb));
            file_.write(fmt::format("P6\n{} {}\n255\n", size.width, size.height));
            break;
        case ImageFormat::npy:
            file_.require_space(size.area() * sizeof(std::uint32_t));
            file_.write(npy_header(size));
            break;
    }
}

void ImageFile::append(std::span<const std::uint32_t> counts) {
    file_.write(counts.data(), counts.size_bytes());
}

void ImageFile::append(std::span<const Rgb> colours) {
    if (format_ == ImageFormat::png) {
        whole_image_.insert(whole_image_.end(), colours.begin(), colours.end());
    } else {
        file_.write(colours.data(), colours.size_bytes());
    }
}

void ImageFile::commit() {
    if (format_ == ImageFormat::png) write_png(file_, whole_image_, size_);
    file_.commit();
}

}  // namespace juliascope
