#include "app/lab/result_picture.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "render/export/png.h"
#include "render/scene/palette.h"

namespace juliascope {

// Right counts run from dark blue to white, and wrong ones through pinks, so a wrong picture still
// shows.
std::string picture_png(const CheckResult& result) {
    constexpr Rgb grey{140, 148, 158};
    constexpr Rgb dark_pink{170, 0, 115};
    constexpr Rgb light_pink{255, 130, 225};
    const std::vector<Rgb> blues = sample_palette(
        {"", {{0, {4, 8, 40}}, {0.3, {20, 110, 200}}, {0.5, {235, 250, 255}}}}, {}, 512);

    Words32 counts(result.picture_size.area());
    std::memcpy(counts.data(), result.counts.data(), result.counts.size());
    const double most = std::log(2.0 + std::ranges::max(counts));
    std::vector<Rgb> pixels;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const auto mark = static_cast<Mark>(result.marks[i]);
        const double shade = std::log1p(counts[i]) / most;
        pixels.push_back(mark == Mark::unwritten ? grey
                         : mark == Mark::wrong   ? mixed(dark_pink, light_pink, shade)
                                                 : blues[static_cast<std::size_t>(256 * shade)]);
    }
    return whole_png(std::as_bytes(std::span(pixels)), result.picture_size, {}, "");
}

}  // namespace juliascope
