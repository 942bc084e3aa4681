#include "cuda/runtime/workbench.h"

#include "cuda/runtime/tally.h"

namespace juliascope {

Histogram Workbench::histogram(const Job& job, const std::uint32_t* counts) {
    const ProfileRange range("histogram");
    constexpr int blocks = 32;
    Histogram result;
    auto* bins = static_cast<std::uint32_t*>(bins_.reserve(sizeof result));
    launcher.fill(bins, 0, sizeof result);
    launcher.launch_function(tally_kernel(), blocks, {tally_block_threads, 1}, 0,
                             histogram_grid(job), counts, bins);
    launcher.copy(result.data(), bins, sizeof result);
    return result;
}

}  // namespace juliascope
