#include "render/engine/load_balancer.h"

#include <algorithm>

namespace juliascope {

void LoadBalancer::Load::add_jobs(int more, double now_ms) {
    if (jobs > 0) busy_ms += now_ms - since_ms;
    since_ms = now_ms;
    jobs += more;
}

const Link* LoadBalancer::begin(const Links& gpus, double now_ms) {
    const std::scoped_lock lock(mutex_);
    for (const auto& gpu : gpus) {
        // Jobs differ, so a GPU that has been idle for the time of 20 of its jobs is timed afresh.
        Load& load = loads_[gpu.get()];
        if (load.jobs == 0 && (now_ms - load.since_ms) * load.finished > 20 * load.busy_ms)
            load.busy_ms = load.finished = 0;
    }
    // A GPU of unknown speed comes first if it is idle, and last if it is not. Of equals, the one
    // that has waited longest comes first.
    const auto wait_for = [&](const auto& gpu) {
        constexpr double very_long_ms = 1e12;
        const Load& load = loads_[gpu.get()];
        return std::pair(load.finished > 0 ? (load.jobs + 1) * load.busy_ms / load.finished
                                           : load.jobs * very_long_ms,
                         load.since_ms);
    };
    const Link* best = std::ranges::min_element(gpus, {}, wait_for)->get();
    loads_[best].add_jobs(1, now_ms);
    return best;
}

void LoadBalancer::finish(const Link* gpu, double now_ms) {
    const std::scoped_lock lock(mutex_);
    Load& load = loads_[gpu];
    load.add_jobs(-1, now_ms);
    const double kept = load.warm ? 0.97 : 0;
    load.busy_ms *= kept;
    load.finished = (load.finished + 1) * kept;
    load.warm = true;
}

}  // namespace juliascope
