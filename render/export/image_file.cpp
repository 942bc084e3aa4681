#include "render/export/image_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/export/jpeg.h"
#include "render/formats/picture_text.h"
#include "render/formats/scene_file.h"

namespace juliascope {
namespace {

// NumPy's format 1.0: a magic string, a length, and a dictionary padded to a multiple of 64 bytes.
std::string npy_header(Size size, Field field) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t total = 128;
    std::string header("\x93NUMPY\x01\x00", 8);
    header += {static_cast<char>(total - 10), '\0'};
    header += fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                          dtype_of(field), size.height, size.width);
    header.resize(total - 1, ' ');
    return header + '\n';
}

ImageFormat checked_format(const std::filesystem::path& path, Size size,
                           const FileOptions& options) {
    const ImageFormat format = format_of(path);
    check_options(format, size, options);
    std::error_code ignored;
    if (format == ImageFormat::exr && std::filesystem::is_fifo(path, ignored)) {
        throw InputError(
            "an .exr cannot go into a pipe, since its table of rows comes first and is known last. "
            "Write a file.");
    }
    return format;
}

}  // namespace

std::optional<ImageFormat> image_format_of(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
    if (extension == ".ppm") return ImageFormat::ppm;
    if (extension == ".exr") return ImageFormat::exr;
    if (extension == ".svg") return ImageFormat::svg;
    if (extension == ".pdf") return ImageFormat::pdf;
    if (extension == ".npy") return ImageFormat::npy;
    return std::nullopt;
}

ImageFormat format_of(const std::filesystem::path& path) {
    if (const auto format = image_format_of(path)) return *format;
    throw InputError(fmt::format(
        "cannot tell the format of {}. End the name in .png, .jpg, .ppm, .exr, .svg, .pdf or .npy.",
        quote(path.string())));
}

void check_options(ImageFormat format, Size size, const FileOptions& options) {
    const auto refuse = [](bool wrong, const char* message) {
        if (wrong) throw InputError(message);
    };
    refuse(format == ImageFormat::exr && !options.pixels.is_linear(),
           "an .exr always has floats of 32 bits. Leave out --bits.");
    refuse(format != ImageFormat::exr && options.pixels.is_linear(),
           "only an .exr can have floats.");
    refuse(options.pixels.bits == 16 && format != ImageFormat::png && format != ImageFormat::ppm,
           "only a .png or a .ppm can have 16 bits.");
    refuse(options.pixels.transparent != Transparent::none && format != ImageFormat::png &&
               format != ImageFormat::exr,
           "only a .png or an .exr can be transparent.");
    refuse(options.field && format == ImageFormat::exr,
           "--field chooses what a .npy holds. An .exr has all of its channels without it.");
    refuse(options.sidecar && format != ImageFormat::npy,
           "--sidecar describes a .npy, and a picture carries its own scene. Leave it out.");
    refuse(options.field && format != ImageFormat::npy,
           "--field chooses what a .npy holds. End the name in .npy.");
    refuse(options.quality && format != ImageFormat::jpeg,
           "--quality is that of a JPEG. End the name in .jpg.");
    refuse(
        format == ImageFormat::jpeg &&
            (size.area() > max_jpeg_pixels || std::max(size.width, size.height) > max_jpeg_side),
        "a JPEG can have at most as many pixels as 16384x16384, and 65,500 a side. Write a .png.");
    refuse(is_figure(format) && size.area() > max_figure_pixels,
           "an .svg or a .pdf can have at most as many pixels as 12000x12000. Its marks stay sharp "
           "at a smaller size.");
}

std::uintmax_t least_file_bytes(ImageFormat format, Size size, const FileOptions& options) {
    constexpr std::size_t best_compression = 250;     // The ratio for a flat colour, at our level.
    constexpr std::size_t best_deflate_ratio = 1032;  // At any level, and with any library.
    if (format == ImageFormat::npy)
        return size.area() * (holds_doubles(options.field.value_or(Field::count)) ? 8 : 4);
    if (format == ImageFormat::exr)
        return size.area() * exr_channels.size() * sizeof(float) / best_deflate_ratio;
    return size.area() * options.pixels.bytes() /
           (format == ImageFormat::ppm ? 1 : best_compression);
}

std::string ppm_header(Size size, int bits, std::string_view comments) {
    return fmt::format("P6\n{}{} {}\n{}\n", comments, size.width, size.height, (1 << bits) - 1);
}

ImageFile::ImageFile(const std::filesystem::path& path, Size size, IfExists if_exists,
                     const FileOptions& options)
    : format_(checked_format(path, size, options)),
      size_(size),
      options_(options),
      file_(path, if_exists) {
    file_.require_space(least_file_bytes(format_, size, options));
    if (format_ != ImageFormat::npy) return;
    if (has_sidecar(path)) earlier_sidecar_ = sidecar_name(path).string();
    if (options.sidecar) sidecar_.emplace(path, if_exists);
    file_.write(npy_header(size, field()));
}

void ImageFile::begin(const Document& document, const Drawing& marks) {
    dpi_ = document.exported ? document.exported->dpi : 0;
    if (format_ == ImageFormat::ppm)
        file_.write(ppm_header(size_, pixels().bits, ppm_comments(scene_text(document))));
    if (format_ == ImageFormat::png) notes_ = png_notes(scene_text(document), dpi_);
    if (format_ == ImageFormat::jpeg) notes_ = jpeg_comments(scene_text(document));
    if (format_ == ImageFormat::exr) {
        exr_.emplace(file_, ExrHeader{size_, pixels().transparent != Transparent::none,
                                      scene_text(document), dpi_});
    }
    if (!holds_vectors()) return;
    figure_ = {size_, dpi_, marks.shapes, figure_metadata(scene_text(document))};
    if (format_ == ImageFormat::pdf) check_for_pdf(*figure_);
}

void ImageFile::describe_numbers(const Document& document, const Job& job) {
    if (sidecar_) sidecar_->write(document, field(), job);
}

void ImageFile::append_numbers(Bytes numbers) {
    file_.write(numbers.data(), numbers.size());
}

// A pixel that is wholly transparent is all zeros.
void ImageFile::note_if_blank(Bytes colours) {
    if (blank_ && std::ranges::any_of(colours, [](std::byte part) { return part != std::byte{0}; }))
        blank_ = false;
}

std::string ImageFile::warning() const {
    if (!earlier_sidecar_.empty()) {
        return quote(earlier_sidecar_) +
               (sidecar_ ? " described an earlier array, and was replaced."
                         : " still describes an earlier array. To replace it, add --sidecar.");
    }
    return blank_ ? "The whole picture is transparent. All that escapes or converges within the "
                    "iteration limit is outside, and the rest is inside."
                  : "";
}

EncodedRows ImageFile::encode(Bytes colours) const {
    const bool whole = colours.size() == size_.area() * pixels().bytes();
    if (format_ == ImageFormat::png) {
        return whole ? EncodedRows{whole_png(colours, size_, pixels(), notes_)}
                     : png_rows(colours, size_.width, pixels());
    }
    if (format_ == ImageFormat::jpeg && whole)
        return {whole_jpeg(colours, size_, options_.quality.value_or(default_jpeg_quality), notes_,
                           dpi_)};
    return pixels().bits == 16 ? EncodedRows{with_bytes_swapped(colours)}
                               : EncodedRows{"", colours};
}

EncodedRows ImageFile::encode(const ExrRows& rows) const {
    return {.bytes = "", .exr_rows = exr_.value().encode(rows)};
}

void ImageFile::append(const EncodedRows& rows) {
    if (exr_) return exr_->append(rows.exr_rows);
    if (rows.checked_bytes > 0) {
        if (!checksum_) file_.write(png_start(size_, pixels(), notes_));
        checksum_ = checksum_ ? joined_checksum(*checksum_, rows) : rows.checksum;
    }
    if (rows.plain.empty()) return file_.write(rows.bytes);
    if (format_ == ImageFormat::ppm) return file_.write(rows.plain.data(), rows.plain.size());
    held_rows_.reserve(size_.area() * pixels().bytes());
    held_rows_.insert(held_rows_.end(), rows.plain.begin(), rows.plain.end());
}

void ImageFile::commit() {
    if (checksum_) file_.write(png_end(*checksum_));
    if (figure_) {
        (format_ == ImageFormat::svg ? write_svg : write_pdf)(*figure_, held_rows_, file_);
    } else if (!held_rows_.empty()) {
        file_.write(encode(held_rows_).bytes);
    }
    file_.commit();
    if (sidecar_) sidecar_->commit();
}

}  // namespace juliascope
