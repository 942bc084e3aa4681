#include "render/formula/connectedness.h"

#include <fmt/format.h>

#include "render/base/text.h"
#include "render/formula/trap.h"
#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

constexpr std::uint32_t most_steps = 50'000;

std::optional<std::uint32_t> escape_of_zero(Complex<double> c) {
    Complex<double> z = c;
    for (std::uint32_t count = 1; count <= most_steps; ++count, z = step(z, c)) {
        if (norm(z) > 4) return count;
    }
    return std::nullopt;
}

}  // namespace

std::string describe_connectedness(const DecimalPoint& c) {
    const Complex<double> constant{c.re.to_double(), c.im.to_double()};
    const std::optional<Cycle> cycle = find_attracting_cycle(constant, most_steps);
    const std::optional<std::uint32_t> escape = cycle ? std::nullopt : escape_of_zero(constant);

    // The real points of the Mandelbrot set are just those from -2 to 1/4.
    if (c.im.is_zero() && !escape) {
        const BigFloat x(c.re, BigFloat::bits_for(static_cast<long>(c.re.digit_count())));
        if (x < BigFloat(-2.0)) return "Not connected: c is real and below -2";
        if (BigFloat(0.25) < x) return "Not connected: c is real and above 1/4";
        if (!cycle) return "Connected: c is real, from -2 to 1/4";
    }

    // Digits beyond double's can decide it, unless the answer comes soon.
    const bool rounded_off = std::max(c.re.digit_count(), c.im.digit_count()) > 17;
    const std::string doubt = rounded_off ? " (c rounded to double)" : "";
    if (cycle)
        return fmt::format("Connected, attracting cycle of period {}{}", cycle->period, doubt);
    if (escape)
        return fmt::format("Not connected: z = 0 escapes at step {}{}", with_commas(*escape),
                           doubt);
    return fmt::format("Undecided: z = 0 stays for {} steps in double", with_commas(most_steps));
}

}  // namespace juliascope
