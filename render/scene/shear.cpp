#include "render/scene/shear.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/numbers/decimal.h"
#include "render/numbers/spelling.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

Shear Shear::of(double any_ratio, double any_angle_deg) {
    if (any_ratio == 1) return {};
    const bool across = any_ratio < 1;
    const double angle = std::remainder(any_angle_deg + (across ? 90 : 0), 180);
    return {std::min(across ? 1 / any_ratio : any_ratio, max_shear_ratio),
            angle == -90 ? 90 : angle + 0.0};
}

double Shear::octaves() const {
    return std::log2(ratio) / 2;
}

// The logarithms of the two matrices are blended. Each is a vector at twice the shear's angle.
Shear shear_between(const Shear& from, const Shear& to, double t) {
    if (from == to) return to;
    constexpr double doubled_radians_a_degree = 2 * std::numbers::pi / 180;
    const auto logarithm = [](const Shear& shear) {
        return std::polar(std::log(shear.ratio), shear.angle_deg * doubled_radians_a_degree);
    };
    const std::complex<double> blend = (1 - t) * logarithm(from) + t * logarithm(to);
    return Shear::of(std::exp(std::abs(blend)), std::arg(blend) / doubled_radians_a_degree);
}

Shear parse_shear(std::string_view text) {
    if (plain_spelling(text) == "none") return {};
    const std::vector<std::string> parts = split(text, ',');
    if (parts.empty() || parts.size() > 2) {
        throw InputError(
            fmt::format("{} is neither none, nor a ratio and an angle, as 4,30.", quote(text)));
    }
    return Shear::of(parse_number(parts[0], 1, max_shear_ratio),
                     parts.size() == 2 ? parse_number(parts[1], -1e6, 1e6) : 0);
}

std::string shear_text(const Shear& shear) {
    if (!shear.exists()) return "none";
    return fmt::format("{},{}", Decimal::shortest(shear.ratio).text(),
                       Decimal::shortest(shear.angle_deg).text());
}

}  // namespace juliascope
