#include "render/export/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <new>

namespace {

// Level 1 is several times faster than stb's own compressor, and its output is smaller.
// stb releases the result with free().
unsigned char* compress_for_stb(const unsigned char* data, int size, int* compressed_size,
                                int /*quality*/) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) return nullptr;
    const auto bytes = static_cast<std::size_t>(size);
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), bytes);
    auto* out = static_cast<unsigned char*>(std::malloc(bound));
    if (out == nullptr) return nullptr;
    *compressed_size =
        static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, bytes, out, bound));
    return out;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_for_stb
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, static_cast<std::size_t>(size))
#include <stb_image_write.h>

namespace juliascope {

void write_png(AtomicFile& file, std::span<const Rgb> pixels, Size size, std::string_view notes) {
    static_assert(sizeof(Rgb) == 3);
    // Predicting each pixel from its left neighbour suits these pictures, and trying all five
    // filters on every row would take most of the time.
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 1;

    // Not stbi_write_png, which reports success after a failed write.
    int bytes = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> png(
        stbi_write_png_to_mem(&pixels.front().r, 0, size.width, size.height, 3, &bytes), std::free);
    if (!png) throw std::bad_alloc();
    constexpr std::size_t header_bytes = 33;  // The signature and IHDR. stb writes no text chunks.
    file.write(png.get(), header_bytes);
    file.write(notes);
    file.write(png.get() + header_bytes, static_cast<std::size_t>(bytes) - header_bytes);
}

}  // namespace juliascope
