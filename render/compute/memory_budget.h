// The memory that the program allows itself on one GPU. All who work on that GPU share it evenly,
// and each cuts its work into pieces that fit its share. Any thread may use it.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

#include "render/compute/progress.h"

namespace juliascope {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

// What one worker may hold, and how that is divided. A CPU has no such limit.
struct MemoryShare {
    std::size_t bytes = SIZE_MAX;
    std::size_t budget = SIZE_MAX;  // Of all the workers.

    [[nodiscard]] std::size_t for_results() const { return bytes / 16 * 8; }
    [[nodiscard]] std::size_t for_counting_lists() const { return bytes / 16 * 3; }
    [[nodiscard]] std::size_t for_tracing_lists() const { return bytes / 16 * 3; }
    [[nodiscard]] std::size_t for_reference_orbits() const { return bytes / 16 * 2; }
};

class MemoryBudget {
public:
    // With what CUDA itself takes, a process stays under 2 GiB.
    static constexpr std::size_t most_bytes = 1280 * mebibyte;
    // Work is cut no smaller than for this share. Where the even share is less, workers take turns.
    static constexpr std::size_t least_share = 16 * mebibyte;

    // Leaves some of the free memory to kernels that are loaded later, and to other programs.
    explicit MemoryBudget(std::size_t free_bytes);

    // Counts the caller among the budget's users, for as long as the result lives.
    [[nodiscard]] std::shared_ptr<void> join();
    // One worker's share. `workers` is how many the caller knows of, joined yet or not.
    [[nodiscard]] MemoryShare share(int workers) const;

    // Gives null at once if the caller's even share will do for a job with reference orbits of that
    // size. Otherwise it waits until there is room, and lends that for as long as the result lives.
    // Throws Cancelled.
    [[nodiscard]] std::shared_ptr<void> take_turn(int workers, std::size_t orbit_bytes,
                                                  const Progress& progress);

    // Halves the budget after an allocation has failed under a budget of `failed_bytes`, as when
    // another program has taken memory. Returns whether the budget is now smaller than that.
    bool shrink(std::size_t failed_bytes);

private:
    // This part is in no share. It is lent to workers whose reference orbits outgrow their share.
    [[nodiscard]] std::size_t kept_for_lending() const { return bytes_ / 5; }
    [[nodiscard]] std::size_t even_share(int workers) const;

    mutable std::mutex mutex_;
    std::condition_variable repaid_;
    std::size_t bytes_;
    std::size_t lent_ = 0;
    int members_ = 0;
};

}  // namespace juliascope
