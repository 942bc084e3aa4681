#include "render/dynamics/interior_rule.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace juliascope {
namespace {

// A step adds less and less to the time as the orbit's gap² falls from 1 to `arrived`; see
// InsideRule::wait.
void set_arrival(InsideRule& rule, double arrived) {
    rule.arrived = static_cast<float>(arrived);
    rule.per_bit = 1 / static_cast<float>(bits_of(1.0F) - bits_of(rule.arrived));
}

}  // namespace

InsideRule shrinking_rule() {
    InsideRule rule;
    rule.kind = InsideKind::shrinking;
    rule.steps = InsideRule::no_limit;
    rule.levels_a_step = 0.25F;
    set_arrival(rule, 0x1p-12);
    return rule;
}

InsideRule parameter_rule() {
    InsideRule rule = shrinking_rule();
    rule.levels_a_step = 0;
    rule.levels_a_doubling = 3;
    return rule;
}

InsideRule cycle_rule(Complex<double> point, double radius, std::uint32_t period,
                      double multiplier_size) {
    InsideRule rule;
    rule.kind = InsideKind::cycles;
    rule.steps = InsideRule::no_limit;
    const int float_bits = radius < 0x1p-50 ? -std::ilogb(radius) : 0;
    rule.first_disc = {point, {1 / radius, 0}, period, 0, period, float_bits};
    rule.disc_count = 1;
    rule.basins = period;
    // Arriving takes a few laps. Each lap is one ring, or less than one if the cycle pulls weakly.
    set_arrival(rule, std::clamp(std::pow(multiplier_size, 8), 0x1p-16, 0.25));
    const double rings_a_lap = std::clamp(-3 * std::log2(multiplier_size + 1e-9), 1e-3, 1.0);
    rule.levels_a_step = static_cast<float>(rings_a_lap / period);
    return rule;
}

void add_disc(InsideRule& rule, std::vector<AttractorDisc>& discs, const AttractorDisc& disc) {
    if (rule.disc_count == 0) rule.first_disc = disc;
    discs.resize(rule.disc_count, rule.first_disc);
    discs.push_back(disc);
    rule.discs = discs.data();
    rule.disc_bits = static_cast<std::uint32_t>(std::bit_width(rule.disc_count++));
    rule.steps = std::min(rule.steps, InsideRule::no_limit >> rule.disc_bits);
}

}  // namespace juliascope
