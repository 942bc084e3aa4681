// The CUDA back end: one stream of one GPU. The kernels write straight into a surface in CUDA's
// memory. For a surface in host memory they write into a buffer, whose finished rows are copied.
#pragma once

#include "cuda/runtime/cuda_memory.h"
#include "cuda/runtime/cuda_painter.h"
#include "cuda/runtime/launch_series.h"

namespace juliascope {

class CudaDevice : public Gpu {
public:
    explicit CudaDevice(int device);

    [[nodiscard]] const GpuInfo& info() const override { return launcher_.info(); }
    Occupancy occupancy(const LaunchSettings& launch, Precision precision, Size area) override;
    Occupancy occupancy_for(const Job& job, const LaunchSettings& launch) override;

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    [[nodiscard]] std::string why_declines(const Job& job) const override;
    void start(const Job& job, const ComputeSettings& settings) override;
    Timing advance(const Surface& out, Progress& progress, double ms) override;

    Painter& painter() override { return painter_; }
    MemoryManager& memory() override { return memory_; }
    Pacing& pacing() override { return pacing_; }

    // Both make this GPU the calling thread's.
    Launcher& launcher();
    LaunchSeries& counter();

private:
    struct CudaPacing final : Pacing {
        explicit CudaPacing(CudaDevice& owner) : device(owner) {}
        bool ready_for(const Job& job, Channels channels, const ComputeSettings& settings) override;
        bool surely_quick(const Job& job, const ComputeSettings& settings) override;

        CudaDevice& device;
    };

    [[nodiscard]] Occupancy occupancy_of(const PreparedKernel& kernel, Size area) const;
    void free_buffers();
    [[nodiscard]] LaunchScheduler& furthest_behind() const;
    LaunchScheduler& next_to_launch(const Pixels& out);
    void copy_fresh_rows(const Surface& out, FinishedRows finished);

    Launcher launcher_;
    CudaMemoryManager memory_;
    CudaPainter painter_{launcher_};
    CudaPacing pacing_{*this};

    ReferenceCopies references_;
    LaunchSeries counter_{Observer::counter, launcher_, references_};
    LaunchSeries tracer_{Observer::tracer, launcher_, references_};
    LaunchSeries reducer_{Observer::reducer, launcher_, references_};
    LaunchScheduler* counting_ = nullptr;
    std::vector<LaunchScheduler*> later_;     // Tracing and reducing, once they have begun.
    Surface results_{memory_.own_allocator};  // On their way to the host.
    FinishedRows copied_;
    double copy_ms_ = 0;
};

}  // namespace juliascope
