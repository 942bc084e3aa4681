#include "render/engine/load_balancer.h"

#include <algorithm>

namespace juliascope {

void LoadBalancer::Load::add_jobs(int more, double now_ms) {
    if (jobs > 0) busy_ms += now_ms - since_ms;
    since_ms = now_ms;
    jobs += more;
}

void LoadBalancer::Load::fade(double share_kept) {
    busy_ms *= share_kept;
    finished *= share_kept;
}

// Jobs differ, so a GPU that has been idle for the time of 20 of its jobs is timed afresh.
bool LoadBalancer::Load::is_stale(double now_ms) const {
    return jobs == 0 && (now_ms - since_ms) * finished > 20 * busy_ms;
}

// A GPU of unknown speed is chosen first if it is idle, and last if it is busy.
double LoadBalancer::Load::next_job_ms(double now_ms) const {
    constexpr double very_long_ms = 1e12;
    if (finished == 0 || is_stale(now_ms)) return jobs * very_long_ms;
    return (jobs + 1) * busy_ms / finished;
}

const Link* LoadBalancer::begin(const Links& gpus, double now_ms) {
    const std::scoped_lock lock(mutex_);
    // Of equals, the GPU that has waited longest comes first.
    const Link* best = std::ranges::min_element(gpus, {}, [&](const auto& gpu) {
                           const Load& load = loads_[gpu.get()];
                           return std::pair(load.next_job_ms(now_ms), load.since_ms);
                       })->get();
    Load& load = loads_[best];
    if (load.is_stale(now_ms)) load.fade(0.25 / load.finished);
    load.add_jobs(1, now_ms);
    return best;
}

void LoadBalancer::finish(const Link* gpu, double now_ms) {
    const std::scoped_lock lock(mutex_);
    Load& load = loads_[gpu];
    load.add_jobs(-1, now_ms);
    ++load.finished;
    load.fade(load.warm ? 0.97 : 0);
    load.warm = true;
}

}  // namespace juliascope
