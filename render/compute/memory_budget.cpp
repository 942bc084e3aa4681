#include "render/compute/memory_budget.h"

#include "render/base/error.h"

namespace juliascope {

MemoryBudget::MemoryBudget(std::size_t free_bytes)
    : bytes_(std::clamp((free_bytes - std::min(free_bytes, 32 * mebibyte)) / 4 * 3, least_share,
                        most_bytes)) {}

std::shared_ptr<void> MemoryBudget::join() {
    const std::scoped_lock lock(mutex_);
    ++members_;
    return {this, [this](void* /*self*/) {
                const std::scoped_lock leaving(mutex_);
                --members_;
            }};
}

std::size_t MemoryBudget::even_share(int workers) const {
    return (bytes_ - kept_for_lending()) /
           static_cast<std::size_t>(std::max({1, workers, members_}));
}

MemoryShare MemoryBudget::share(int workers) const {
    const std::scoped_lock lock(mutex_);
    return {std::max(least_share, even_share(workers)), bytes_};
}

std::shared_ptr<void> MemoryBudget::take_turn(int workers, std::size_t orbit_bytes,
                                              const Progress& progress) {
    std::unique_lock lock(mutex_);
    const MemoryShare even{even_share(workers)};
    const bool all_take_turns = even.bytes < least_share;
    if (workers == 1 || (!all_take_turns && orbit_bytes <= even.for_reference_orbits())) return {};

    // If all workers take turns, none holds memory between turns, so a loan includes a whole share.
    const std::size_t loan = orbit_bytes + (all_take_turns ? least_share : 0);
    while (lent_ > 0 && lent_ + loan > (all_take_turns ? bytes_ : kept_for_lending())) {
        throw_if_cancelled(progress.cancel);
        repaid_.wait_for(lock, std::chrono::milliseconds(50));
    }
    lent_ += loan;
    return {this, [this, loan](void* /*self*/) {
                const std::scoped_lock repaying(mutex_);
                lent_ -= loan;
                repaid_.notify_all();
            }};
}

bool MemoryBudget::shrink(std::size_t failed_bytes) {
    const std::scoped_lock lock(mutex_);
    bytes_ = std::min(bytes_, std::max(least_share, failed_bytes / 2));
    return bytes_ < failed_bytes;
}

}  // namespace juliascope
