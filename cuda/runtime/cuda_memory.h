// The memory of one CUDA device: surfaces on its GPU, pinned surfaces on the host, and its share of
// the budget that all the devices on that GPU have in common.
#pragma once

#include "render/compute/memory_manager.h"

namespace juliascope {

class CudaMemoryManager final : public MemoryManager {
public:
    // `free_buffers` has the device free all that it holds between jobs.
    CudaMemoryManager(int gpu, std::function<void()> free_buffers);

    MemoryShare share(const ComputeSettings& settings) override;
    std::shared_ptr<void> take_turn(const Job& job, const ComputeSettings& settings,
                                    const Progress& progress) override;
    bool make_do_with_less() override;

private:
    MemoryBudget& budget();

    int gpu_;
    std::function<void()> free_buffers_;
    std::once_flag joining_;  // A device that is only asked about itself takes no share.
    std::shared_ptr<MemoryBudget> budget_;
    std::shared_ptr<void> membership_;
    std::atomic<std::size_t> last_budget_bytes_{0};  // The budget that work was last cut to fit.
};

}  // namespace juliascope
