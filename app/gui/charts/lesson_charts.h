// The classroom's charts, for one machine or for several.
#pragma once

#include <span>

#include "app/bench/measurement.h"
#include "app/gui/charts/chart.h"

namespace juliascope {

// One machine's rows for one lesson. It has one at least.
struct Series {
    std::string machine;
    std::vector<Measurement> rows;
};

// One machine has a bar for each precision. Several have one each, for the precision whose
// arithmetic is `compared`.
Chart race_chart(std::span<const Series> all, Precision compared, const ChartStyle& style);

Chart sweep_chart(std::span<const Series> all, const ChartStyle& style);

// For the three costs, and for streams and graphs.
Chart costs_chart(std::string title, std::span<const Series> all, const ChartStyle& style);

// What each of those charts begins with: the title, the machines in their colours, and any warning.
void add_heading(ChartBuilder& builder, std::string title, std::span<const Series> all);

// Such as "spiral, 1920×1080 pixels, at most 2000 iterations".
std::string subject_of(const Measurement& row);

inline Rgba machine_colour(std::size_t number) {
    return colours::machines.at(number % colours::machines.size());
}

}  // namespace juliascope
