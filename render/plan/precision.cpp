#include "render/plan/precision.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "render/plan/comparison.h"
#include "render/plan/critical_area.h"

namespace juliascope {
namespace {

// Some of a grid's slow pixels are followed for this many steps.
constexpr std::uint32_t slow_steps = 1 << 20;
constexpr double slow_pixels = 32;  // How many are followed. A lower limit allows more.
constexpr std::uint32_t long_steps = 1 << 10;

constexpr double negligible_share = 0.005;  // Of the pixels.
constexpr double count_tolerance = 0.002;   // Of a step, in a count with its fraction.

std::uint32_t most_steps(const JobPair& pixels) {
    return pixels.fine.precision == Precision::deep ? deep_slow_steps : slow_steps;
}

// For pixels that have agreed for `steps`: unknown if some still run and might yet escape.
Verdict verdict_beyond(const JobPair& pixels, const Comparison& comparison, std::uint32_t steps) {
    // A cycle with so large a trap attracts strongly, so an untrapped orbit has long escaped.
    const bool trapped =
        std::min(pixels.rough.trap.radius_squared, pixels.fine.trap.radius_squared) > 1e-8;
    const std::uint32_t followed = pixels.budget(steps);
    return followed < pixels.limit() && !trapped && comparison.share_lasting(followed) > 0
               ? Verdict::unknown
               : Verdict::holds;
}

// Pixels that outlast the grid's steps may be inside the set, or crawling through a gate that
// rounding widens or shuts. A thinner grid is followed further, and stands for them all.
Verdict judge_slow_pixels(const JobPair& grid, double slow_share) {
    const std::uint32_t steps = most_steps(grid);
    const double slow = slow_share * static_cast<double>(grid.fine.size().area());
    const double affordable = slow_pixels * steps / std::min(steps, grid.limit());
    const auto thinning = static_cast<int>(std::ceil(std::sqrt(slow / affordable)));
    Comparison thin(grid.sampled({thinning, thinning}), steps, 0.02);

    const auto agrees = [&] {
        return thin.share_wrong(grid.budget(grid_steps)) <= negligible_share;
    };
    if (!agrees() && !grid.in_float()) thin.allow_for_neighbours();
    if (!agrees()) return Verdict::fails;

    return verdict_beyond(grid, thin, steps);
}

// Compares a grid of the pixels. Float's long orbits must count exactly, since double costs little.
Verdict judge(const JobPair& pixels) {
    // This share may be wrong in a view that looks right. Deep-float adds noise in slow spirals.
    const double chaotic_share = pixels.rough.precision == Precision::deep_float ? 0.1 : 0.02;
    const JobPair grid = pixels.grid();
    Comparison quick(grid, grid_steps, count_tolerance);
    if (grid.in_float() && quick.share_miscounted(grid.fine.lead_in + long_steps) > chaotic_share)
        return Verdict::fails;
    if (quick.share_wrong() > chaotic_share) quick.allow_for_neighbours();
    if (quick.share_wrong() > chaotic_share) return Verdict::fails;

    const std::uint32_t followed = grid.budget(grid_steps);
    const double slow_share = quick.share_lasting(followed);
    return followed < grid.limit() && slow_share > negligible_share
               ? judge_slow_pixels(grid, slow_share)
               : Verdict::holds;
}

// Asks only whether most of a few points have the right count, to within 2%.
Verdict judge_fates(const JobPair& points) {
    const Comparison comparison(points, most_steps(points), 0);
    return comparison.share_far_off(std::min(long_steps, points.limit()), 0.02) >= 0.5
               ? Verdict::fails
               : verdict_beyond(points, comparison, most_steps(points));
}

// Nudges c both ways, since one way may only lead deeper into the Mandelbrot set.
Verdict judge_with_nudged_c(const Job& job, const std::atomic<bool>* cancel,
                            Verdict (*test)(const JobPair&)) {
    const double length = 4 * epsilon_of(job) * std::sqrt(norm(job.c));
    for (const double nudge : {length, -length}) {
        Job nudged = job;
        nudged.c = {job.c.re + 0.8 * nudge, job.c.im + 0.6 * nudge};
        if (const Verdict verdict = test({nudged, job, cancel}); verdict != Verdict::holds)
            return verdict;
    }
    return Verdict::holds;
}

}  // namespace

double epsilon_of(const Job& job) {
    return with_precision(job.precision,
                          []<typename T>(T) { return double{std::numeric_limits<T>::epsilon()}; });
}

bool pixels_are_distinct(const Job& job) {
    const double pixel = job.shortest_step();
    const double reach = std::max(std::abs(job.center.re), std::abs(job.center.im)) +
                         job.longest_step() * std::max(job.image.width, job.image.height) / 2;
    return pixel > 4 * reach * epsilon_of(job) && with_precision(job.precision, [&]<typename T>(T) {
               return pixel > std::sqrt(std::numeric_limits<T>::min());
           });
}

Verdict compare_precisions(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    const JobPair whole{rough, fine, cancel};
    const Verdict verdict = judge(whole);
    if (verdict != Verdict::holds) return verdict;
    const std::optional<Rect> area = rough.deep ? std::nullopt : area_around_critical_point(rough);
    return area && area->size != rough.size() ? judge(whole.part(*area)) : verdict;
}

bool whole_counts_agree(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    return Comparison(JobPair{rough, fine, cancel}.grid(), grid_steps, 0).share_miscounted() <=
           negligible_share;
}

bool patterns_agree(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    constexpr float unseen = 1.0F / 128;  // Of a ring inside, or of a texture's range.
    const JobPair grid = JobPair{rough, fine, cancel}.grid();
    const auto traced = [&](Job job) {
        job.budget = job.max_iter = grid.budget(deep_slow_steps);
        const Channels channels{Channel::count, Channel::fraction, Channel::pattern,
                                Channel::inner_basin};
        return compute_on_one_thread(job, job.channels_for(channels), cancel);
    };
    const Surface guess = traced(grid.rough);
    const Surface truth = traced(grid.fine);
    const Pixels guessed = guess.pixels();
    const Pixels right = truth.pixels();
    double wrong = 0;
    const std::size_t points = grid.fine.size().area();
    for (std::size_t i = 0; i < points; ++i) {
        // The chaotic pixels, whose counts differ, have been judged already.
        if (guessed.counts[i] != right.counts[i] ||
            std::abs(guessed.fractions[i] - right.fractions[i]) > count_tolerance * 65536)
            continue;
        if (guessed.inner_basins[i] != right.inner_basins[i] ||
            std::abs(guessed.patterns[i] - right.patterns[i]) > unseen)
            ++wrong;
    }
    return wrong <= 0.02 * static_cast<double>(points);
}

Verdict compare_with_nudged_c(const Job& job, const std::atomic<bool>* cancel) {
    return judge_with_nudged_c(job, cancel, judge);
}

Verdict compare_fates(const Job& rough, const Job& fine, const std::atomic<bool>* cancel) {
    return judge_fates({rough, fine, cancel});
}

Verdict compare_fates_with_nudged_c(const Job& job, const std::atomic<bool>* cancel) {
    return judge_with_nudged_c(job, cancel, judge_fates);
}

}  // namespace juliascope
