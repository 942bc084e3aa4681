// Reads image files with none of the program's own code: libpng for PNG, and the formats'
// specifications for the rest. Each reader throws if the file is not well formed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "render/base/size.h"

namespace juliascope::test {

struct Picture {
    Size size;
    std::vector<std::uint8_t> bytes;  // Red, green and blue, row after row from the top.

    [[nodiscard]] const std::uint8_t* at(int x, int y) const {
        return &bytes.at(3 * (Size{size.width, y}.area() + static_cast<std::size_t>(x)));
    }
    [[nodiscard]] Picture part(Rect area) const;
    [[nodiscard]] std::size_t colour_count() const;
};

// In any channel of any pixel; 256 if the sizes differ.
int largest_difference(const Picture& a, const Picture& b);

Picture read_png(const std::filesystem::path& path);
Picture read_ppm(const std::filesystem::path& path);
Picture decode_xwd(const std::string& dump);

std::vector<std::uint32_t> read_npy(const std::filesystem::path& path, Size expected);

}  // namespace juliascope::test
