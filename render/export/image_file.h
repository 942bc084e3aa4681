// An output file that takes an image row by row, in the format that its name asks for.
#pragma once

#include "render/base/atomic_file.h"
#include "render/export/png.h"
#include "render/formats/document.h"

namespace juliascope {

enum class ImageFormat { png, ppm, npy };

// Throws InputError for any other extension.
ImageFormat format_of(const std::filesystem::path& path);

// No picture of this size takes less room.
std::uintmax_t least_file_bytes(ImageFormat format, Size size);

std::string ppm_header(Size size, std::string_view comments);

class ImageFile {
public:
    // Checks all that can be checked before the work begins.
    ImageFile(const std::filesystem::path& path, Size size, IfExists if_exists);

    [[nodiscard]] Size size() const { return size_; }
    // A .npy file holds counts, and the others hold colours.
    [[nodiscard]] bool holds_counts() const { return format_ == ImageFormat::npy; }
    [[nodiscard]] bool compresses() const { return format_ == ImageFormat::png; }

    // This comes before any colours. The picture carries the document.
    void begin(const Document& document);

    void append(std::span<const std::uint32_t> counts);

    // Whole rows, or all of them. Several threads may encode at once. The colours must last until
    // the result has been appended.
    [[nodiscard]] EncodedRows encode(std::span<const Rgb> colours) const;
    void append(const EncodedRows& rows);

    // Until this returns, the file does not exist under its name.
    void commit();

private:
    ImageFormat format_;
    Size size_;
    AtomicFile file_;
    std::string png_notes_;
    std::optional<std::uint32_t> checksum_;  // Of the encoded rows of a PNG, once there are some.
};

}  // namespace juliascope
