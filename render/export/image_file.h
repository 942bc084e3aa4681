// An output file that takes an image row by row, in the format that its name asks for.
#pragma once

#include <atomic>

#include "render/base/atomic_file.h"
#include "render/export/exr_writer.h"
#include "render/export/fields.h"
#include "render/export/figure.h"
#include "render/export/png.h"
#include "render/export/sidecar.h"
#include "render/formats/document.h"

namespace juliascope {

enum class ImageFormat { png, jpeg, ppm, exr, svg, pdf, npy };

// Both go by the extension. For an unknown one, image_format_of() gives nothing, and format_of()
// throws InputError.
std::optional<ImageFormat> image_format_of(const std::filesystem::path& path);
ImageFormat format_of(const std::filesystem::path& path);

constexpr bool is_figure(ImageFormat format) {
    return format == ImageFormat::svg || format == ImageFormat::pdf;
}

struct FileOptions {
    PixelFormat pixels{};          // Linear for an .exr, and for nothing else.
    std::optional<Field> field{};  // For a .npy.
    std::optional<int> quality{};  // For a JPEG, from 1 to 100.
    bool sidecar = false;          // For a .npy: whether a JSON file beside it describes it.
};

constexpr int default_jpeg_quality = 95;

// Throws InputError, and names a format that would do, if `format` cannot have these options.
void check_options(ImageFormat format, Size size, const FileOptions& options);

// No picture of this size takes less room.
std::uintmax_t least_file_bytes(ImageFormat format, Size size, const FileOptions& options);

std::string ppm_header(Size size, int bits, std::string_view comments);

class ImageFile {
public:
    // Checks all that can be checked before the work begins.
    ImageFile(const std::filesystem::path& path, Size size, IfExists if_exists,
              const FileOptions& options = {});

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PixelFormat pixels() const { return options_.pixels; }
    [[nodiscard]] Field field() const { return options_.field.value_or(Field::count); }

    // A .npy file holds numbers, and the others hold colours.
    [[nodiscard]] bool holds_numbers() const { return format_ == ImageFormat::npy; }
    // An .exr has data beside its colours; see exr_pixels.h.
    [[nodiscard]] bool holds_data() const { return format_ == ImageFormat::exr; }
    // An .svg or a .pdf has the marks as vectors, so those are not drawn into its colours.
    [[nodiscard]] bool holds_vectors() const { return is_figure(format_); }
    [[nodiscard]] bool compresses() const { return format_ == ImageFormat::png || holds_data(); }

    // Call this before any colours. It stores the document in the picture. `marks` are used only by
    // a file that holds vectors.
    void begin(const Document& document, const Drawing& marks = {});
    // Writes the sidecar, if there is to be one. `job` computes the numbers.
    void describe_numbers(const Document& document, const Job& job);

    void append_numbers(Bytes numbers);

    // Whole rows, or all of them. Several threads may encode at once. The colours must last until
    // the result has been appended.
    [[nodiscard]] EncodedRows encode(Bytes colours) const;
    // The same, for a file that holds data.
    [[nodiscard]] EncodedRows encode(const ExrRows& rows) const;
    void append(const EncodedRows& rows);

    // Notes whether any pixel shows. Call it before marks are drawn, from any thread.
    void note_if_blank(Bytes colours);
    // A sentence for the user, if all the pixels that note_if_blank() saw were wholly transparent,
    // or if an earlier sidecar is replaced or left behind.
    [[nodiscard]] std::string warning() const;

    // Until this returns, the file does not exist under its name.
    void commit();

private:
    ImageFormat format_;
    Size size_;
    FileOptions options_;
    AtomicFile file_;
    std::optional<ExrWriter> exr_;
    std::optional<Figure> figure_;
    std::optional<Sidecar> sidecar_;
    std::string earlier_sidecar_;  // Its name, if there was one.
    std::string notes_;            // The PNG chunks or JPEG segments that hold the scene.
    double dpi_ = 0;
    std::atomic<bool> blank_ = options_.pixels.transparent != Transparent::none;
    std::vector<std::byte> held_rows_;       // The rows so far, of a format that is written whole.
    std::optional<std::uint32_t> checksum_;  // Of the encoded rows of a PNG, once there are some.
};

}  // namespace juliascope
