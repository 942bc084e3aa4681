#include "cuda/runtime/launch_series.h"

namespace juliascope {

void LaunchSeries::run(const std::function<void()>& queue) {
    const double ms = launcher.timed(queue);
    total.compute_ms += ms;
    total.longest_launch_ms = std::max(total.longest_launch_ms, ms);
    ++total.launches;
}

OrbitList LaunchSeries::open_next_list(std::size_t bytes) {
    launcher.fill(counter_.reserve(sizeof(unsigned)), 0, sizeof(unsigned));
    return {lists_[1].reserve(bytes), static_cast<unsigned*>(counter_.get())};
}

unsigned LaunchSeries::turn_lists() {
    unsigned length = 0;
    launcher.copy(&length, counter_.get(), sizeof length);
    std::swap(lists_[0], lists_[1]);
    return length;
}

}  // namespace juliascope
