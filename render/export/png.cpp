#include "render/export/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "render/export/deflate.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS(data, size, compressed_size, quality) \
    juliascope::zlib_stream(data, size, compressed_size)
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, static_cast<std::size_t>(size))
#include <stb_image_write.h>

namespace juliascope {

std::string whole_png(std::span<const Rgb> pixels, Size size, std::string_view notes) {
    static_assert(sizeof(Rgb) == 3);
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = png_filter_left;

    int bytes = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> png(
        stbi_write_png_to_mem(&pixels.front().r, 0, size.width, size.height, 3, &bytes), std::free);
    if (!png) throw std::bad_alloc();
    constexpr std::size_t header_bytes = 33;  // The signature and IHDR. stb writes no text chunks.
    const std::string_view text(reinterpret_cast<const char*>(png.get()),
                                static_cast<std::size_t>(bytes));
    return std::string(text.substr(0, header_bytes))
        .append(notes)
        .append(text.substr(header_bytes));
}

}  // namespace juliascope
