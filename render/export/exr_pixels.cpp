#include "render/export/exr_pixels.h"

#include <cstring>

#include "render/export/fields.h"

namespace juliascope {
namespace {

// Undoes packed_normal() for one of its two halves.
float normal_part(std::uint32_t half) {
    return static_cast<float>(static_cast<int>(half & 0xffff) - 32768) / 32000;
}

}  // namespace

std::vector<ExrPixel> ExrRows::pixels(int row) const {
    const int width = job.size().width;
    const std::size_t first = Size{width, row}.area();
    const Pixels in = data.pixels().from(first);
    const FieldValues basins = values_of(Field::basin, job, data, {row, 1});
    std::vector<ExrPixel> all(static_cast<std::size_t>(width));
    for (std::size_t i = 0; i < all.size(); ++i) {
        ExrPixel& pixel = all[i];
        std::memcpy(&pixel.colour, &colours[(first + i) * sizeof pixel.colour],
                    sizeof pixel.colour);
        pixel.count = in.counts[i];
        pixel.fraction = static_cast<float>(in.fractions[i]) / 65536;
        pixel.smooth = static_cast<float>(in.counts[i] + in.fractions[i] / 65536.0);
        pixel.distance = in.distances[i];
        pixel.normal_x = normal_part(in.normals[i]);
        pixel.normal_y = normal_part(in.normals[i] >> 16);
        pixel.inside = in.counts[i] >= job.max_iter ? 1 : 0;
        std::memcpy(&pixel.basin, &basins.bytes[i * sizeof pixel.basin], sizeof pixel.basin);
    }
    return all;
}

}  // namespace juliascope
