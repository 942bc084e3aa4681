#include "render/export/jpeg.h"

#include <cmath>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace juliascope {

std::string whole_jpeg(Bytes pixels, Size size, int quality, std::string_view notes, double dpi) {
    std::string file;
    const auto take = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes),
                                              static_cast<std::size_t>(count));
    };
    stbi_write_jpg_to_func(take, &file, size.width, size.height, 3, pixels.data(), quality);

    // The file opens with a JFIF segment, in which stb leaves the resolution's unit as "none".
    constexpr std::size_t unit_at = 13;
    constexpr std::size_t header_bytes = 20;
    if (const long dots = std::lround(dpi); dots > 0) {
        const std::string pair{static_cast<char>(dots >> 8), static_cast<char>(dots)};
        file.replace(unit_at, 5, '\1' + pair + pair);
    }
    return file.insert(header_bytes, notes);
}

}  // namespace juliascope
