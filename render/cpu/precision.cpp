#include "render/cpu/precision.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "render/core/count_buffer.h"
#include "render/core/error.h"
#include "render/cpu/cpu_backend.h"

namespace juliascope {
namespace {

constexpr Size probe_grid{32, 24};
constexpr std::uint32_t probe_budget = 4096;  // After the lead-in. It keeps the choice quick.

// Counts with their fractions on a sparse grid, moved by `shift` pixels.
std::vector<double> probe(Job job, std::uint32_t budget, Size shift,
                          const std::atomic<bool>* cancel) {
    job.budget = job.max_iter = budget;
    job = job.sampled({divide_up(job.image.width, probe_grid.width),
                       divide_up(job.image.height, probe_grid.height)});
    job.rect.x += shift.width;
    job.rect.y += shift.height;

    const CountBuffer buffer(job.size(), true);
    ComputeSettings settings;
    settings.threads = 1;
    Progress progress(cancel);
    CpuBackend().render(job, settings, buffer.pixels(), progress);
    if (progress.cancelled()) throw Cancelled();

    std::vector<double> values(job.size().area());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = buffer.counts()[i] + buffer.fractions()[i] / 65536.0;
    return values;
}

}  // namespace

bool pixels_are_distinct(const Job& job) {
    const double pixel = std::hypot(job.pixel.re, job.pixel.im);
    const double reach = std::max(std::abs(job.center.re), std::abs(job.center.im)) +
                         pixel * std::max(job.image.width, job.image.height) / 2;
    return with_precision(job.precision, [&]<typename T>(T) {
        return pixel > 4 * reach * std::numeric_limits<T>::epsilon() &&
               pixel > std::sqrt(std::numeric_limits<T>::min());
    });
}

// An error counts if it is a fair part of the change from one pixel to the next, which excuses the
// chaotic pixels that no precision agrees on.
bool looks_the_same(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    const std::uint32_t budget = std::min(
        {rough.max_iter, fine.max_iter, probe_budget + static_cast<std::uint32_t>(fine.lead_in)});
    const std::vector<double> guess = probe(rough, budget, {0, 0}, cancel);
    const std::vector<double> truth = probe(fine, budget, {0, 0}, cancel);
    if (guess == truth) return true;
    const std::vector<double> right = probe(fine, budget, {1, 0}, cancel);
    const std::vector<double> below = probe(fine, budget, {0, 1}, cancel);
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        const double change = std::abs(right[i] - truth[i]) + std::abs(below[i] - truth[i]);
        if (std::abs(guess[i] - truth[i]) > 0.002 + change / 2) ++wrong;
    }
    return wrong * 50 <= truth.size();
}

}  // namespace juliascope
