#include "cuda/runtime/launch_series.h"

namespace juliascope {

LaunchScheduler& LaunchSeries::start(const Job& new_job, const LaunchSettings& launch) {
    cut_.start(prepare(new_job, launch));
    return cut_;
}

void LaunchSeries::limit_lists_to(std::size_t bytes) {
    bytes_each_ = bytes / 2;
    for (DeviceBuffer& list : lists_) list.shrink_to(bytes_each_);
}

// No deep orbit outlasts that much work, so none is listed.
void LaunchSeries::queue_uncut(Pixels out) {
    const std::uint32_t steps =
        is_deep(job().precision) ? std::numeric_limits<std::int32_t>::max() : job().budget;
    queue({Launch::Kind::first, {0, 0, {job().size().width, job().rows_to_compute()}}, steps}, out);
}

const void* LaunchSeries::orbits_of(const Launch& launch) const {
    return static_cast<const char*>(lists_[0].get()) + launch.first_orbit * orbit_bytes();
}

OrbitList LaunchSeries::next_list() const {
    return {lists_[1].get(), static_cast<unsigned*>(counter_.get()), next_room_};
}

double LaunchSeries::run(const Launch& launch, Pixels out) {
    constexpr std::array names{"escape kernel", "collect unfinished", "resume unfinished"};
    const ProfileRange range(names.at(static_cast<std::size_t>(launch.kind)));
    return launcher.timed([&] { queue(launch, out); });
}

void LaunchSeries::open_next_list(std::size_t orbits) {
    launcher.fill(counter_.reserve(sizeof(unsigned)), 0, sizeof(unsigned));
    lists_[1].reserve(orbits * orbit_bytes());
    next_room_ = static_cast<unsigned>(orbits);
}

unsigned LaunchSeries::turn_lists() {
    unsigned length = 0;
    launcher.copy(&length, counter_.get(), sizeof length);
    std::swap(lists_[0], lists_[1]);
    return length;
}

}  // namespace juliascope
