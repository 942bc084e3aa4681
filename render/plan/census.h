// The counts of a thin, even grid of a picture's points, from which its iteration limit is chosen.
#pragma once

#include <atomic>
#include <vector>

#include "render/compute/job.h"
#include "render/dynamics/dynamics.h"

namespace juliascope {

class Census {
public:
    // Counts about `points` points of the job's picture, on one thread. Throws Cancelled.
    Census(const Job& job, double points, const std::atomic<bool>* cancel);

    [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return counts_; }
    [[nodiscard]] double mean_count() const;

    // These three are shares of the picture. A point "lasts" if it reaches the job's limit.
    [[nodiscard]] double share_each() const { return 1 / static_cast<double>(counts_.size()); }
    [[nodiscard]] double share_lasting() const { return share_reaching(grid_.max_iter); }
    // The share whose points escape, but would show as inside at `lower_limit`.
    [[nodiscard]] double share_hidden_by(std::uint32_t lower_limit) const {
        return share_reaching(lower_limit) - share_lasting();
    }

    // At most `most` of the lasting points, evenly spread, each as an orbit in double at its start.
    [[nodiscard]] std::vector<Dynamics> lasting_orbits(int most) const;

private:
    [[nodiscard]] double share_reaching(std::uint32_t steps) const;

    Job grid_;
    std::vector<std::uint32_t> counts_;
};

}  // namespace juliascope
