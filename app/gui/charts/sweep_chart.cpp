// The launch sweep: a heat map of time by block shape, for each machine.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "app/gui/charts/lesson_charts.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// From deep blue for the fastest to orange for the slowest, all dark enough to carry white text.
constexpr Ramp heat{{{0.08F, 0.33F, 0.6F, 1}, {0.43F, 0.315F, 0.35F, 1}, {0.78F, 0.3F, 0.1F, 1}}};

// The different widths, or heights, of the rows' blocks, in rising order.
std::vector<int> sides_of(const std::vector<Measurement>& rows, int Size::*side) {
    std::set<int> sides;
    for (const Measurement& row : rows) sides.insert(*row.settings.launch.block.*side);
    return {sides.begin(), sides.end()};
}

float place_among(const std::vector<int>& sides, int side) {
    return static_cast<float>(std::ranges::lower_bound(sides, side) - sides.begin());
}

void add_heat_map(ChartBuilder& builder, const std::vector<Measurement>& rows,
                  bool with_occupancy) {
    Chart& chart = builder.chart;
    const std::vector<int> widths = sides_of(rows, &Size::width);
    const std::vector<int> heights = sides_of(rows, &Size::height);
    const float em = builder.style.type;
    const float left = 1.8F * em;
    const float top = chart.height + 1.2F * em;
    const float across = std::max(em, (chart.width - left) / static_cast<float>(widths.size()));
    const float down = (with_occupancy ? 2.7F : 1.4F) * em;
    for (const int width : widths) {
        builder.text(left + across * (place_among(widths, width) + 0.5F), std::to_string(width),
                     colours::dim, Align::middle);
    }
    for (const int height : heights) {
        chart.texts.push_back({0, top + down * (place_among(heights, height) + 0.5F) - em / 2,
                               std::to_string(height), em, colours::dim});
    }

    const auto [fastest, slowest] = fastest_and_slowest(rows);
    const double ratio = slowest->time.median_ms / fastest->time.median_ms;
    // A small spread must not look like a large one.
    const double range = std::max(std::log(ratio), 0.4);
    for (const Measurement& row : rows) {
        const Size block = *row.settings.launch.block;
        const double warmth = std::log(row.time.median_ms / fastest->time.median_ms) / range;
        const Box box{left + across * place_among(widths, block.width),
                      top + down * place_among(heights, block.height),
                      across - 3,
                      down - 3,
                      colours::along(heat, static_cast<float>(warmth)),
                      4};
        chart.boxes.push_back(box);
        chart.cells.push_back({box, row.kernel(), block});
        const float x = box.x + box.width / 2;
        const float y = box.y + box.height / 2;
        chart.texts.push_back({x, y - (with_occupancy ? em : em / 2),
                               short_number(row.time.median_ms), em, colours::text, Align::middle});
        if (with_occupancy) {
            chart.texts.push_back({x, y + 2,
                                   fmt::format("{:.0f}%", 100 * row.occupancy.value_or(0)),
                                   small_type, colours::text, Align::middle});
        }
    }
    chart.height = top + down * static_cast<float>(heights.size()) + 4;
    const Size best = *fastest->settings.launch.block;
    builder.text(0, fmt::format("Fastest: {}×{}. The slowest takes {:.2f}× as long.", best.width,
                                best.height, ratio));
    builder.go_down(1.4F);
}

}  // namespace

Chart sweep_chart(std::span<const Series> all, const ChartStyle& style) {
    ChartBuilder builder(style);
    const bool alone = all.size() == 1;
    add_heading(builder, "Launch sweep", all);
    if (all.empty()) return builder.chart;
    builder.note(
        fmt::format("Block width runs across and height down. Each cell has milliseconds{}.",
                    alone ? " and occupancy" : ""));
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Measurement& first = all[i].rows.front();
        builder.note(fmt::format("Kernel {} in {}, no shortcuts, on {}.", first.kernel(),
                                 name_of(first.precision), subject_of(first)),
                     alone ? colours::dim : machine_colour(i));
        add_heat_map(builder, all[i].rows, alone);
    }
    return builder.chart;
}

}  // namespace juliascope
