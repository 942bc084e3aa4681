#include "render/core/connectedness.h"

#include <fmt/core.h>

#include "render/core/text.h"
#include "render/core/trap.h"

namespace juliascope {

std::string describe_connectedness(const DecimalPoint& c) {
    constexpr std::uint32_t most_steps = 50'000;
    const Complex<double> constant{c.re.to_double(), c.im.to_double()};
    // Digits beyond double's can decide it, unless the answer comes soon.
    const bool rounded_off = std::max(c.re.digit_count(), c.im.digit_count()) > 17;
    const std::string doubt = rounded_off ? " (c rounded to double)" : "";

    if (const auto cycle = find_attracting_cycle(constant, most_steps))
        return fmt::format("Connected, attracting cycle of period {}{}", cycle->period, doubt);
    Complex<double> z = constant;
    for (std::uint32_t count = 1; count <= most_steps; ++count, z = step(z, constant)) {
        if (norm(z) > 4)
            return fmt::format("Not connected: z = 0 escapes at step {}{}", with_commas(count),
                               doubt);
    }
    return "Seems connected, with no attracting cycle" + doubt;
}

}  // namespace juliascope
