// Computes a few pixels of a job in two ways, and measures how far their counts differ.
#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "render/compute/job.h"
#include "render/compute/surface.h"

namespace juliascope {

// For the few pixels that a plan looks at. Throws Cancelled.
Surface compute_on_one_thread(const Job& job, Channels channels, const std::atomic<bool>* cancel);

// The same pixels in a precision that is on trial, and in one that is trusted.
struct JobPair {
    Job rough;
    Job fine;
    const std::atomic<bool>* cancel;

    [[nodiscard]] JobPair part(Rect area) const {
        return {rough.part(area), fine.part(area), cancel};
    }
    [[nodiscard]] JobPair sampled(Size cell) const {
        return {rough.sampled(cell), fine.sampled(cell), cancel};
    }
    // At most 32×24 of the pixels, evenly spread.
    [[nodiscard]] JobPair grid() const {
        return sampled({divide_up(fine.size().width, 32), divide_up(fine.size().height, 24)});
    }

    [[nodiscard]] bool in_float() const { return rough.precision == Precision::float32; }
    [[nodiscard]] std::uint32_t limit() const { return std::min(rough.max_iter, fine.max_iter); }
    // The lead-in plus `steps`, but at most the limit.
    [[nodiscard]] std::uint32_t budget(std::uint32_t steps) const {
        return std::min(limit(), steps + static_cast<std::uint32_t>(fine.lead_in));
    }
};

// Counts are compared with their fractions. The members that compute throw Cancelled.
class Comparison {
public:
    Comparison(const JobPair& pixels, std::uint32_t steps, double tolerance);

    // Adds half of the change from each pixel to the next to its tolerance. That excuses the
    // chaotic pixels, which no two precisions agree on.
    void allow_for_neighbours();

    // These are shares of all the pixels, but look only at those that last for `least_count` steps.
    [[nodiscard]] double share_lasting(double least_count) const;
    [[nodiscard]] double share_wrong(double least_count = 0) const;
    // The share whose whole counts differ, whatever the tolerance.
    [[nodiscard]] double share_miscounted(double least_count = 0) const;
    // The share whose higher count n is at least `least_count`, and over part × n above the lower.
    [[nodiscard]] double share_far_off(double least_count, double part) const;

    [[nodiscard]] std::vector<std::size_t> wrong_pixels() const;

private:
    [[nodiscard]] bool is_wrong(std::size_t pixel) const;
    [[nodiscard]] std::vector<double> counts(Job job, Size shift) const;
    template <typename Test>
    [[nodiscard]] double share(double least_count, Test test) const;

    JobPair pixels_;
    std::uint32_t budget_;
    std::vector<double> guess_;
    std::vector<double> truth_;
    std::vector<double> tolerances_;
};

}  // namespace juliascope
