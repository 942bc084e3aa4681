#include "render/cpu/precision.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "render/core/count_buffer.h"
#include "render/cpu/cpu_backend.h"

namespace juliascope {
namespace {

constexpr Size probe_grid{32, 24};
constexpr std::uint32_t probe_budget = 4096;  // Keeps the choice quick at any iteration limit.

// Whether neighbouring pixels are several representable numbers apart.
template <typename T>
bool pixels_are_distinct(const Job& job) {
    const double pixel = std::hypot(job.pixel.re, job.pixel.im);
    const double reach = std::max(std::abs(job.center.re), std::abs(job.center.im)) +
                         pixel * std::max(job.image.width, job.image.height) / 2;
    return pixel > 4 * reach * std::numeric_limits<T>::epsilon() &&
           pixel > std::sqrt(std::numeric_limits<T>::min());
}

// Counts with their fractions on a sparse grid, moved by `shift` pixels.
std::vector<double> probe(Job job, Precision precision, Size shift) {
    job.precision = precision;
    job.budget = job.max_iter = std::min(job.max_iter, probe_budget);
    job = job.sampled({divide_up(job.image.width, probe_grid.width),
                       divide_up(job.image.height, probe_grid.height)});
    job.rect.x += shift.width;
    job.rect.y += shift.height;

    const CountBuffer buffer(job.size(), true);
    ComputeSettings settings;
    settings.threads = 1;
    Progress progress;
    CpuBackend().render(job, settings, buffer.pixels(), progress);
    std::vector<double> values(job.size().area());
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = buffer.counts()[i] + buffer.fractions()[i] / 65536.0;
    }
    return values;
}

// Distinct pixels are not enough. Adding c rounds away what is small beside c, and an orbit that
// passes near 0 has just had its distance from its neighbour squared. So float is compared with
// double. An error counts if it is a fair part of the change from one pixel to the next, which
// excuses the chaotic pixels that no precision agrees on.
bool float_matches_double(const Job& job) {
    const std::vector<double> rough = probe(job, Precision::float32, {0, 0});
    const std::vector<double> fine = probe(job, Precision::float64, {0, 0});
    if (rough == fine) return true;
    const std::vector<double> right = probe(job, Precision::float64, {1, 0});
    const std::vector<double> below = probe(job, Precision::float64, {0, 1});
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < fine.size(); ++i) {
        const double change = std::abs(right[i] - fine[i]) + std::abs(below[i] - fine[i]);
        if (std::abs(rough[i] - fine[i]) > 0.002 + change / 2) ++wrong;
    }
    return wrong * 50 <= fine.size();
}

}  // namespace

std::string PrecisionChoice::warning() const {
    if (resolves) return "";
    return precision == Precision::float32
               ? "This view is too fine for float, so expect blocks or noise. Choose double or "
                 "auto."
               : "This view is too fine for double, so expect blocks or noise. Zoom out.";
}

PrecisionChoice choose_precision(const Scene& scene, Size image) {
    const Job job = make_job(scene, image, Precision::float64, false);
    if (scene.precision != Precision::float64) {
        const bool resolves = pixels_are_distinct<float>(job) && float_matches_double(job);
        if (resolves || scene.precision == Precision::float32)
            return {Precision::float32, resolves};
    }
    // With no finer precision to compare with, only the first pass near 0 is allowed for: the one
    // that a view near 0 starts with.
    const double pixel = std::hypot(job.pixel.re, job.pixel.im);
    const double reach = std::sqrt(norm(job.center)) + pixel * image.shorter() / 2;
    const bool survives_first_step =
        2 * reach * pixel > std::sqrt(norm(job.c)) * std::numeric_limits<double>::epsilon();
    return {Precision::float64, pixels_are_distinct<double>(job) && survives_first_step};
}

}  // namespace juliascope
