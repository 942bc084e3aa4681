#include "app/lab/result_picture.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "render/export/png.h"
#include "render/scene/palette.h"

namespace juliascope {

// The counts run from dark blue to white, so that no right pixel looks like a marked one.
std::string picture_png(const CheckResult& result) {
    constexpr Rgb pink{255, 38, 191};
    constexpr Rgb grey{140, 148, 158};
    const std::vector<Rgb> shades = sample_palette(
        {"", {{0, {4, 8, 40}}, {0.3, {20, 110, 200}}, {0.5, {235, 250, 255}}}}, {}, 512);

    Words32 counts(result.picture_size.area());
    std::memcpy(counts.data(), result.counts.data(), result.counts.size());
    const double most = std::log(2.0 + std::ranges::max(counts));
    std::vector<Rgb> pixels;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const auto mark = static_cast<Mark>(result.marks[i]);
        const auto shade = static_cast<std::size_t>(256 * std::log1p(counts[i]) / most);
        pixels.push_back(mark == Mark::wrong       ? pink
                         : mark == Mark::unwritten ? grey
                                                   : shades[shade]);
    }
    return whole_png(std::as_bytes(std::span(pixels)), result.picture_size, {}, "");
}

}  // namespace juliascope
