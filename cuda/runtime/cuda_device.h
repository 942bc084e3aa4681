// The CUDA back end: one stream of one GPU, with all that it needs to compute and paint. A surface
// in CUDA's memory is written in place. For one in host memory it works in a buffer, and copies.
#pragma once

#include "cuda/runtime/launch_series.h"

namespace juliascope {

class CudaDevice : public Gpu {
public:
    explicit CudaDevice(int device);

    [[nodiscard]] const GpuInfo& info() const override { return launcher_.info(); }
    Occupancy occupancy(const LaunchSettings& launch, Precision precision, Size area) override;
    Occupancy occupancy_for(const Job& job, const LaunchSettings& launch) override;

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    bool ready_for(const Job& job, Channels channels, const ComputeSettings& settings) override;
    void start(const Job& job, const ComputeSettings& settings) override;
    Timing advance(const Surface& out, Progress& progress, double ms) override;
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override;
    Histogram histogram(const Job& job, const Surface& results) override;

    [[nodiscard]] Allocator own_allocator() const override;
    [[nodiscard]] Allocator host_allocator() const override;
    [[nodiscard]] std::size_t samples_at_a_time(const ComputeSettings& settings) const override;
    MemoryShare memory_share(const ComputeSettings& settings) override;
    std::shared_ptr<void> take_turn(const Job& job, const ComputeSettings& settings,
                                    const Progress& progress) override;
    bool make_do_with_less() override;
    bool surely_quick(const Job& job, const ComputeSettings& settings) override;

    // Both make this GPU the calling thread's.
    Launcher& launcher();
    LaunchSeries& counter();

private:
    [[nodiscard]] Occupancy occupancy_of(const PreparedKernel& kernel, Size area) const;
    MemoryBudget& budget();
    void free_buffers();
    LaunchScheduler& next_pass(bool traced);
    void copy_fresh_rows(const Surface& out, FinishedRows finished);
    shading::Tables tables_on_gpu(const std::shared_ptr<const ColourTables>& tables);

    Launcher launcher_;
    std::once_flag joining_;  // A device that is only asked about itself takes no share.
    std::shared_ptr<MemoryBudget> budget_;
    std::shared_ptr<void> membership_;
    std::atomic<std::size_t> last_budget_bytes_{0};  // That it has cut work for.

    ReferenceCopies references_;
    LaunchSeries counter_{Observer::counter, launcher_, references_};
    LaunchSeries tracer_{Observer::tracer, launcher_, references_};
    LaunchScheduler* counting_ = nullptr;
    LaunchScheduler* tracing_ = nullptr;  // Null until the second pass begins.
    Surface results_;                     // On their way to the host.
    FinishedRows copied_;
    double copy_ms_ = 0;

    std::shared_ptr<const ColourTables> tables_;  // Those that are in `words_`.
    DeviceBuffer words_;
    DeviceBuffer colours_;  // On their way to the host.
    DeviceBuffer bins_;
};

}  // namespace juliascope
