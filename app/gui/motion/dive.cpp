#include "app/gui/motion/dive.h"

#include <algorithm>
#include <cmath>

namespace juliascope {

std::optional<Offset> dive_target(const Job& job, std::span<const std::uint32_t> counts,
                                  Offset heading) {
    const Size size = job.size();
    const auto at = [&](int x, int y) {
        return counts[Size{size.width, y}.area() + static_cast<std::size_t>(x)];
    };
    const std::uint32_t lowest = *std::min_element(counts.begin(), counts.end());
    const int stride = std::max(1, size.shorter() / 256);

    std::optional<Offset> best;
    double best_score = 0;
    for (int y = 1; y + 1 < size.height; y += stride) {
        for (int x = 1; x + 1 < size.width; x += stride) {
            // A count that differs by 2 from its neighbour's is within about a pixel of the set.
            const std::uint32_t count = at(x, y);
            const auto [low, high] =
                std::minmax({count, at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)});
            if (count >= job.max_iter || high - low < 2) continue;

            // High counts mean dense detail. The very highest lead into ever slower spirals.
            const Offset place = offset_of(job.rect.x + x * job.stride.width + 0.5,
                                           job.rect.y + y * job.stride.height + 0.5, job.image);
            const double score = std::log(std::min(low - lowest + 1.0, 150.0)) -
                                 8 * std::hypot(place.x - heading.x, place.y - heading.y);
            if (best && score <= best_score) continue;
            best = place;
            best_score = score;
        }
    }
    return best;
}

}  // namespace juliascope
