#include <fmt/format.h>

#include "app/gui/charts/lesson_charts.h"

namespace juliascope {

void add_heading(ChartBuilder& builder, std::string title, std::span<const Series> all) {
    builder.title(std::move(title));
    bool scattered = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
        builder.note(all[i].machine, all.size() > 1 ? machine_colour(i) : colours::text);
        builder.chart.height -= i + 1 < all.size() ? 4 : 0;
        for (const Measurement& row : all[i].rows) scattered = scattered || row.time.scattered();
    }
    if (scattered) {
        builder.note("Some timings scatter. Another program may have shared the GPU or CPU.",
                     colours::warning);
    }
}

std::string subject_of(const Measurement& row) {
    return fmt::format("{}, {}×{} pixels, at most {} iterations", row.scene, row.size.width,
                       row.size.height, row.max_iter);
}

}  // namespace juliascope
