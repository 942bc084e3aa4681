#include <fmt/format.h>

#include "app/gui/charts/lesson_charts.h"

namespace juliascope {

void add_heading(ChartBuilder& builder, std::string title, std::span<const Series> all) {
    builder.title(std::move(title));
    std::size_t rows = 0;
    std::size_t scattered = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        builder.note(all[i].machine, all.size() > 1 ? machine_colour(i) : colours::text);
        builder.chart.height -= i + 1 < all.size() ? 4 : 0;
        rows += all[i].rows.size();
        for (const Measurement& row : all[i].rows) scattered += row.time.scattered() ? 1 : 0;
    }
    if (scattered > 0) {
        builder.note(fmt::format("{} of {} timings scatter by over 15%, as on a shared machine.",
                                 scattered, rows),
                     2 * scattered > rows ? colours::warning : colours::dim);
    }
}

std::string subject_of(const Measurement& row) {
    return fmt::format("{}, {}×{} pixels, at most {} iterations", row.scene, row.size.width,
                       row.size.height, row.max_iter);
}

}  // namespace juliascope
