// Summaries of repeated timings.
#pragma once

#include <span>
#include <vector>

namespace juliascope {

struct Spread {
    double lower_quartile_ms = 0;
    double median_ms = 0;
    double upper_quartile_ms = 0;
    int runs = 0;

    // Whether the runs disagree too much to trust, as when another program shares the hardware.
    [[nodiscard]] bool scattered() const;
};

// There must be at least one time.
Spread spread_of(std::vector<double> times_ms);

double geometric_mean(std::span<const double> values);

}  // namespace juliascope
