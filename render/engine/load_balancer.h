// Chooses which of several GPUs gets the next strip or frame: the one that should finish it first,
// going by its queue and by its speed so far. So a GPU that is twice as fast gets twice the work,
// and a very slow one does not hold up a file that is written in order.
#pragma once

#include "render/engine/device_chain.h"

namespace juliascope {

// Any thread may use it.
class LoadBalancer {
public:
    // Counts the job as under way on the GPU that it returns, until finish() is called for it.
    const Link* begin(const Links& gpus, double now_ms);
    void finish(const Link* gpu, double now_ms);

private:
    struct Load {
        int jobs = 0;         // Under way.
        double since_ms = 0;  // When `jobs` last changed.
        bool warm = false;    // Set after the first job, which starts CUDA and so is not timed.
        double busy_ms = 0;   // These two are sums in which older jobs count for less.
        double finished = 0;

        void add_jobs(int more, double now_ms);
        void fade(double share_kept);
        [[nodiscard]] bool is_stale(double now_ms) const;
        // How long one more job would take to come back.
        [[nodiscard]] double next_job_ms(double now_ms) const;
    };

    std::mutex mutex_;
    std::map<const Link*, Load> loads_;
};

}  // namespace juliascope
