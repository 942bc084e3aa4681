#include "render/plan/comparison.h"

#include "render/base/error.h"
#include "render/cpu/cpu_device.h"

namespace juliascope {

Surface compute_on_one_thread(const Job& job, Channels channels, const std::atomic<bool>* cancel) {
    Surface results(job.size(), channels);
    ComputeSettings settings;
    settings.threads = 1;
    Progress progress(cancel);
    CpuDevice().compute(job, settings, results, progress);
    if (progress.cancelled()) throw Cancelled();
    return results;
}

Comparison::Comparison(const JobPair& pixels, std::uint32_t steps, double tolerance)
    : pixels_(pixels),
      budget_(pixels.budget(steps)),
      guess_(counts(pixels.rough, {})),
      truth_(counts(pixels.fine, {})),
      tolerances_(truth_.size(), tolerance) {}

// The counts, with their fractions, of the job's pixels moved by `shift`.
std::vector<double> Comparison::counts(Job job, Size shift) const {
    job.budget = job.max_iter = budget_;
    job.rect.x += shift.width;
    job.rect.y += shift.height;

    const Surface buffer = compute_on_one_thread(job, counts_and_fractions, pixels_.cancel);
    const Pixels results = buffer.pixels();
    std::vector<double> values(job.size().area());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = results.counts[i] + results.fractions[i] / 65536.0;
    return values;
}

void Comparison::allow_for_neighbours() {
    for (const Size shift : {Size{1, 0}, Size{0, 1}}) {
        const std::vector<double> next = counts(pixels_.fine, shift);
        for (std::size_t i = 0; i < truth_.size(); ++i)
            tolerances_[i] += std::abs(next[i] - truth_[i]) / 2;
    }
}

bool Comparison::is_wrong(std::size_t pixel) const {
    return std::abs(guess_[pixel] - truth_[pixel]) > tolerances_[pixel];
}

template <typename Test>
double Comparison::share(double least_count, Test test) const {
    double found = 0;
    for (std::size_t i = 0; i < truth_.size(); ++i)
        found += truth_[i] >= least_count && test(i) ? 1 : 0;
    return found / static_cast<double>(truth_.size());
}

double Comparison::share_lasting(double least_count) const {
    return share(least_count, [](std::size_t /*i*/) { return true; });
}

double Comparison::share_wrong(double least_count) const {
    return share(least_count, [&](std::size_t i) { return is_wrong(i); });
}

std::vector<std::size_t> Comparison::wrong_pixels() const {
    std::vector<std::size_t> pixels;
    for (std::size_t i = 0; i < truth_.size(); ++i) {
        if (is_wrong(i)) pixels.push_back(i);
    }
    return pixels;
}

double Comparison::share_miscounted(double least_count) const {
    return share(least_count,
                 [&](std::size_t i) { return std::floor(guess_[i]) != std::floor(truth_[i]); });
}

double Comparison::share_far_off(double least_count, double part) const {
    return share(0, [&](std::size_t i) {
        const auto [low, high] = std::minmax(guess_[i], truth_[i]);
        return high >= least_count && high - low > part * high;
    });
}

}  // namespace juliascope
