#include "app/bench/statistics.h"

#include <algorithm>
#include <cmath>

namespace juliascope {

bool Spread::scattered() const {
    constexpr double timer_noise_ms = 0.005;
    return upper_quartile_ms - lower_quartile_ms > 0.15 * median_ms + timer_noise_ms;
}

Spread spread_of(std::vector<double> times_ms) {
    std::sort(times_ms.begin(), times_ms.end());
    const auto quantile = [&](double share) {
        const double position = share * static_cast<double>(times_ms.size() - 1);
        return std::lerp(times_ms.at(static_cast<std::size_t>(std::floor(position))),
                         times_ms.at(static_cast<std::size_t>(std::ceil(position))),
                         position - std::floor(position));
    };
    return {quantile(0.25), quantile(0.5), quantile(0.75), static_cast<int>(times_ms.size())};
}

double geometric_mean(std::span<const double> values) {
    double sum = 0;
    for (const double value : values) sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

}  // namespace juliascope
