// An output file that takes an image row by row, in the format that its name asks for.
#pragma once

#include <span>
#include <vector>

#include "render/core/palette.h"
#include "render/core/size.h"
#include "render/io/atomic_file.h"

namespace juliascope {

enum class ImageFormat { png, ppm, npy };

// Throws InputError for any other extension.
ImageFormat format_of(const std::filesystem::path& path);

class ImageFile {
public:
    // Checks all that can be checked before the work begins.
    ImageFile(const std::filesystem::path& path, Size size, IfExists if_exists);

    [[nodiscard]] Size size() const { return size_; }

    // A .npy file holds counts, and the others hold colours.
    [[nodiscard]] bool holds_counts() const { return format_ == ImageFormat::npy; }
    void append(std::span<const std::uint32_t> counts);
    void append(std::span<const Rgb> colours);

    // Until this returns, the file does not exist under its name.
    void commit();

private:
    ImageFormat format_;
    Size size_;
    AtomicFile file_;
    std::vector<Rgb> whole_image_;  // For PNG, which is encoded in one piece.
};

}  // namespace juliascope
