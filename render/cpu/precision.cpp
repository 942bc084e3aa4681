#include "render/cpu/precision.h"

#include <algorithm>
#include <complex>
#include <limits>
#include <optional>
#include <vector>

#include "render/core/count_buffer.h"
#include "render/core/error.h"
#include "render/cpu/cpu_backend.h"

namespace juliascope {
namespace {

constexpr Size probe_grid{32, 24};
// After the lead-in, the whole grid is followed for the first of these many steps, and one row of
// it for the second. Deep precision has no SIMD, and gets the third. They keep the choice quick.
constexpr std::uint32_t grid_steps = 1 << 12;
constexpr std::uint32_t row_steps = 1 << 20;
constexpr std::uint32_t deep_row_steps = 1 << 16;

constexpr double negligible_share = 0.005;  // Of the pixels.

double epsilon_of(const Job& job) {
    return with_precision(job.precision,
                          []<typename T>(T) { return double{std::numeric_limits<T>::epsilon()}; });
}

// The same pixels in two precisions.
struct Pair {
    Job rough;
    Job fine;
    const std::atomic<bool>* cancel;

    [[nodiscard]] Pair part(Rect area) const { return {rough.part(area), fine.part(area), cancel}; }

    [[nodiscard]] Pair grid() const {
        const Size cell{divide_up(fine.size().width, probe_grid.width),
                        divide_up(fine.size().height, probe_grid.height)};
        return {rough.sampled(cell), fine.sampled(cell), cancel};
    }

    [[nodiscard]] std::uint32_t limit() const { return std::min(rough.max_iter, fine.max_iter); }
    [[nodiscard]] std::uint32_t budget(std::uint32_t steps) const {
        return std::min(limit(), steps + static_cast<std::uint32_t>(fine.lead_in));
    }

    // Counts with their fractions, for the pixels that lie `shift` from those of the job.
    [[nodiscard]] std::vector<double> counts(Job job, std::uint32_t steps, Size shift = {}) const {
        job.budget = job.max_iter = budget(steps);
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
};

// The share of all the pixels that last for `least_count` steps and get another whole count.
double share_miscounted(const std::vector<double>& guess, const std::vector<double>& truth,
                        double least_count) {
    double wrong = 0;
    for (std::size_t i = 0; i < truth.size(); ++i)
        wrong += truth[i] >= least_count && std::floor(guess[i]) != std::floor(truth[i]) ? 1 : 0;
    return wrong / static_cast<double>(truth.size());
}

// An error counts if it is a fair part of the change from one pixel to the next, which excuses the
// chaotic pixels that no precision agrees on. Float gets no excuse for many long orbits, since
// double would do far better there.
bool quick_pixels_agree(const Pair& grid, const std::vector<double>& truth) {
    const std::vector<double> guess = grid.counts(grid.rough, grid_steps);
    if (grid.rough.precision == Precision::float32 &&
        share_miscounted(guess, truth, grid.fine.lead_in + grid_steps / 4.0) > 0.02)
        return false;
    std::vector<double> allowed(truth.size(), 0.002);
    const auto agree = [&] {
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < truth.size(); ++i)
            wrong += std::abs(guess[i] - truth[i]) > allowed[i] ? 1 : 0;
        return wrong * 50 <= truth.size();
    };
    if (agree()) return true;
    for (const Size shift : {Size{1, 0}, Size{0, 1}}) {
        const std::vector<double> next = grid.counts(grid.fine, grid_steps, shift);
        for (std::size_t i = 0; i < truth.size(); ++i)
            allowed[i] += std::abs(next[i] - truth[i]) / 2;
    }
    return agree();
}

// Pixels that outlast the grid's steps may be inside the set, or crawling through a gate that
// rounding widens or shuts. The row with most of them stands for them all, and gets no excuse.
Verdict judge_slow_pixels(const Pair& grid, const std::vector<double>& truth) {
    const std::uint32_t slow_count = grid.budget(grid_steps);
    const auto width = static_cast<std::size_t>(grid.fine.size().width);
    std::vector<double> slow_in_row(truth.size() / width);
    double slow_share = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        if (truth[i] < slow_count) continue;
        ++slow_in_row[i / width];
        slow_share += 1.0 / static_cast<double>(truth.size());
    }
    if (slow_count == grid.limit() || slow_share < negligible_share) return Verdict::holds;

    const auto fullest = std::max_element(slow_in_row.begin(), slow_in_row.end());
    const Pair row = grid.part(
        {0, static_cast<int>(fullest - slow_in_row.begin()), {grid.fine.size().width, 1}});
    const std::uint32_t steps = row.fine.precision == Precision::deep ? deep_row_steps : row_steps;
    const std::vector<double> guess = row.counts(row.rough, steps);
    const std::vector<double> slow_truth = row.counts(row.fine, steps);
    double wrong = 0;
    bool unfinished = false;
    for (std::size_t i = 0; i < width; ++i) {
        if (slow_truth[i] >= slow_count && std::abs(guess[i] - slow_truth[i]) > 0.02) ++wrong;
        unfinished = unfinished || slow_truth[i] >= row.budget(steps);
    }
    if (wrong / *fullest * slow_share > negligible_share) return Verdict::fails;

    // A cycle with so large a trap attracts strongly. What it has not caught has long escaped.
    const bool trapped =
        std::min(row.rough.trap.radius_squared, row.fine.trap.radius_squared) > 1e-8;
    return unfinished && row.budget(steps) < row.limit() && !trapped ? Verdict::unknown
                                                                     : Verdict::holds;
}

Verdict judge(const Pair& pixels) {
    const Pair grid = pixels.grid();
    const std::vector<double> truth = grid.counts(grid.fine, grid_steps);
    return quick_pixels_agree(grid, truth) ? judge_slow_pixels(grid, truth) : Verdict::fails;
}

// Blocks show first around the place whose orbit is the first to hit 0, and a grid over the whole
// image can miss them. With pixels s apart by then, and a rounding error e in z² + c, they reach
// e / s² pixels from there. Gives that area, unless it is only a few pixels wide.
std::optional<Rect> area_around_zero(const Job& job) {
    using Point = std::complex<double>;
    const Point c(job.c.re, job.c.im);
    Point z(job.center.re, job.center.im);
    Point spacing(job.pixel.re, job.pixel.im);
    const Size image = job.image;
    for (std::uint32_t count = 0; count < std::min(job.max_iter, 1U << 16); ++count) {
        if (!(std::norm(z) < job.radius_squared) || std::norm(spacing) > 1 ||
            std::norm(spacing) < 1e-200)
            break;
        const Point place = -z * std::conj(spacing) / std::norm(spacing);
        const double reach = epsilon_of(job) / 2 * std::abs(c) / std::norm(spacing);
        const auto within = [&](double middle, int length) {
            const auto edge = [&](double offset) {
                return static_cast<int>(std::clamp<double>(length / 2.0 + offset, 0, length));
            };
            return std::pair{edge(middle - reach - 1), edge(middle + reach + 1)};
        };
        const auto [left, right] = within(place.real(), image.width);
        const auto [top, bottom] = within(-place.imag(), image.height);
        if (left < right && top < bottom) {
            if (reach < 8) break;
            return Rect{left, top, {right - left, bottom - top}};
        }
        spacing *= 2.0 * z;
        z = z * z + c;
    }
    return std::nullopt;
}

}  // namespace

bool pixels_are_distinct(const Job& job) {
    const double pixel = std::hypot(job.pixel.re, job.pixel.im);
    const double reach = std::max(std::abs(job.center.re), std::abs(job.center.im)) +
                         pixel * std::max(job.image.width, job.image.height) / 2;
    return pixel > 4 * reach * epsilon_of(job) && with_precision(job.precision, [&]<typename T>(T) {
               return pixel > std::sqrt(std::numeric_limits<T>::min());
           });
}

Verdict compare_precisions(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    const Pair whole{rough, fine, cancel};
    const Verdict verdict = judge(whole);
    if (verdict != Verdict::holds) return verdict;
    const std::optional<Rect> area = area_around_zero(rough);
    return area && area->size != rough.size() ? judge(whole.part(*area)) : verdict;
}

bool whole_counts_agree(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    const Pair grid = Pair{rough, fine, cancel}.grid();
    return share_miscounted(grid.counts(grid.rough, grid_steps), grid.counts(grid.fine, grid_steps),
                            0) <= negligible_share;
}

// Both ways, since one of them may only lead deeper into the Mandelbrot set.
Verdict compare_with_nudged_c(const Job& job, const std::atomic<bool>* cancel) {
    const double length = 4 * epsilon_of(job) * std::sqrt(norm(job.c));
    for (const double nudge : {length, -length}) {
        Job nudged = job;
        nudged.c = {job.c.re + 0.8 * nudge, job.c.im + 0.6 * nudge};
        if (const Verdict verdict = judge({nudged, job, cancel}); verdict != Verdict::holds)
            return verdict;
    }
    return Verdict::holds;
}

}  // namespace juliascope
