#include "render/paint/histogram.h"

namespace juliascope {

HistogramGrid histogram_grid(const Job& job) {
    constexpr std::uint32_t max_side = 256;
    const auto width = static_cast<std::uint32_t>(job.size().width);
    const auto height = static_cast<std::uint32_t>(job.size().height);
    const std::uint32_t cell_width = divide_up(width, max_side);
    const std::uint32_t cell_height = divide_up(height, max_side);
    return {width / cell_width,
            height / cell_height,
            cell_width,
            cell_height,
            width,
            static_cast<std::uint32_t>(job.lead_in),
            job.max_iter};
}

Job histogram_job(const Job& job) {
    const HistogramGrid grid = histogram_grid(job);
    return job.sampled({static_cast<int>(grid.cell_width), static_cast<int>(grid.cell_height)})
        .part({0, 0, {static_cast<int>(grid.columns), static_cast<int>(grid.rows)}});
}

Histogram histogram_of(const Job& job, const Surface& results) {
    const HistogramGrid grid = histogram_grid(job);
    Histogram histogram{};
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        const std::vector<std::uint32_t> counts =
            results.read_counts({static_cast<int>(grid.row_of(row * grid.columns)), 1});
        for (std::uint32_t point = 0; point < grid.columns; ++point) {
            const std::uint32_t bin = grid.bin_of_count(counts[grid.column_of(point)]);
            if (bin < bin_count) ++histogram[bin];
        }
    }
    return histogram;
}

}  // namespace juliascope
