#include "render/dynamics/creeping.h"

#include "render/numbers/big_point.h"

namespace juliascope {

std::optional<std::size_t> creeping_period(int power, const DecimalPoint& constant) {
    const std::complex<double> c = nearest_double(constant);
    std::complex<double> z = 0;
    const auto step = [&] {
        const std::complex<double> base = z;
        for (int i = 1; i < power; ++i) z *= base;
        z += c;
    };
    for (std::size_t i = 0; i < creeping_steps; ++i) {
        step();
        if (std::norm(z) > 5) return std::nullopt;
    }
    const std::complex<double> start = z;
    std::size_t period = 0;
    double gap = HUGE_VAL;
    for (std::size_t lap = 1; lap <= max_parabolic_period; ++lap) {
        step();
        if (std::abs(z - start) < gap) {
            gap = std::abs(z - start);
            period = lap;
        }
    }
    const bool creeps = gap > 1e-14 && gap < 4.0 * static_cast<double>(period) /
                                                 static_cast<double>(creeping_steps);
    return creeps ? std::optional(period) : std::nullopt;
}

}  // namespace juliascope
