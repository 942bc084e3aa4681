#include "tests/support/picture.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "tests/support/process.h"

namespace juliascope::test {
namespace {

void require(bool condition, const std::string& what) {
    if (!condition) throw std::runtime_error(what);
}

}  // namespace

Picture Picture::part(Rect area) const {
    Picture result{area.size, {}};
    for (int y = area.y; y < area.y + area.size.height; ++y) {
        result.bytes.insert(result.bytes.end(), at(area.x, y),
                            at(area.x + area.size.width - 1, y) + 3);
    }
    return result;
}

std::size_t Picture::colour_count() const {
    std::set<int> colours;
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        colours.insert(bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]);
    }
    return colours.size();
}

int largest_difference(const Picture& a, const Picture& b) {
    if (a.size != b.size) return 256;
    int largest = 0;
    // The tests are compiled with no optimisation, and so plain pointers are many times as fast.
    const std::uint8_t* end = a.bytes.data() + a.bytes.size();
    for (const std::uint8_t *x = a.bytes.data(), *y = b.bytes.data(); x != end; ++x, ++y) {
        if (*x != *y) largest = std::max(largest, std::abs(*x - *y));
    }
    return largest;
}

Picture read_png(const std::filesystem::path& path) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    require(png_image_begin_read_from_file(&image, path.string().c_str()) != 0,
            "libpng cannot open " + path.string());
    image.format = PNG_FORMAT_RGB;
    Picture picture{{static_cast<int>(image.width), static_cast<int>(image.height)}, {}};
    picture.bytes.resize(3 * picture.size.area());
    png_image_finish_read(&image, nullptr, picture.bytes.data(), 0, nullptr);
    require(image.warning_or_error == 0, fmt::format("libpng: {}", &image.message[0]));
    return picture;
}

Picture read_ppm(const std::filesystem::path& path) {
    std::istringstream file(read_text(path));
    const auto word = [&] {
        std::string text;
        while ((file >> std::ws).peek() == '#') std::getline(file, text);
        file >> text;
        return text;
    };
    require(word() == "P6", "not a PPM");
    Picture picture{{std::stoi(word()), std::stoi(word())}, {}};
    require(word() == "255" && file.get() == '\n', "a bad PPM header");
    picture.bytes.assign(std::istreambuf_iterator<char>(file), {});
    require(picture.bytes.size() == 3 * picture.size.area(), "a PPM of the wrong length");
    return picture;
}

Picture decode_xwd(const std::string& dump) {
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(dump.at(at)); };
    const auto field = [&](std::size_t number) {
        std::size_t value = 0;
        for (std::size_t i = 0; i < 4; ++i) value = value << 8 | byte(4 * number + i);
        return value;
    };
    require(field(7) == 0, "a screen dump that is not little-endian");
    const std::size_t start = field(0) + 12 * field(19);  // After the header and the colour map.
    const std::size_t pixel_bytes = field(11) / 8;
    const std::size_t row_bytes = field(12);
    const std::size_t width = field(4);
    Picture picture{{static_cast<int>(width), static_cast<int>(field(5))}, {}};
    picture.bytes.resize(3 * picture.size.area());
    require(start + field(5) * row_bytes <= dump.size(), "a screen dump that is cut short");
    std::uint8_t* out = picture.bytes.data();
    for (std::size_t row = 0; row < field(5); ++row) {
        const char* pixel = dump.data() + start + row * row_bytes;
        for (std::size_t column = 0; column < width; ++column, pixel += pixel_bytes) {
            for (int k = 2; k >= 0; --k) *out++ = static_cast<std::uint8_t>(pixel[k]);
        }
    }
    return picture;
}

std::vector<std::uint32_t> read_npy(const std::filesystem::path& path, Size expected) {
    const std::string file = read_text(path);
    require(file.starts_with(std::string("\x93NUMPY\x01\x00", 8)), "not a .npy file");
    const std::size_t start =
        10U + static_cast<std::uint8_t>(file.at(8)) + 256U * static_cast<std::uint8_t>(file.at(9));
    const std::string header = file.substr(0, start);
    for (const std::string& part :
         Words{"'descr': '<u4'", "'fortran_order': False",
               fmt::format("({}, {})", expected.height, expected.width)}) {
        require(header.find(part) != std::string::npos, "the .npy header lacks " + part);
    }
    require(start % 64 == 0 && file.size() == start + 4 * expected.area(),
            "a .npy of the wrong length");
    std::vector<std::uint32_t> counts(expected.area());
    std::memcpy(counts.data(), &file[start], file.size() - start);
    return counts;
}

}  // namespace juliascope::test
