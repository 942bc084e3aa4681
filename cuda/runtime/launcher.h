// Launches kernels on one stream of one device, and times them.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <tuple>

#include "cuda/gpu.h"
#include "cuda/launch/launch_shape.h"
#include "cuda/runtime/formula_modules.h"
#include "cuda/runtime/handles.h"
#include "cuda/runtime/table_copies.h"

namespace juliascope {

// A kernel in one precision, with a shape that the device can run.
struct PreparedKernel {
    Precision precision = Precision::float32;
    const void* function = nullptr;
    LoopKernels loop{};
    std::shared_ptr<void> library;
    std::size_t shared_bytes = 0;
    LaunchShape shape;
    int blocks_per_multiprocessor = 0;
    int registers = 0;
};

// The job as the chosen kernel does it, which is without shortcuts unless the kernel has them.
Job job_for_kernel(const Job& job, const LaunchSettings& launch);

class Launcher {
public:
    explicit Launcher(int device);

    // CUDA's current device belongs to the calling thread, so each entry into cuda/ calls this.
    void select_device() const;

    [[nodiscard]] const GpuInfo& info() const { return info_; }
    [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }

    [[nodiscard]] PreparedKernel prepare(const LaunchSettings& launch, Precision precision);
    // As above, but for a job with a formula it waits until the formula is compiled.
    [[nodiscard]] PreparedKernel prepare(const LaunchSettings& launch, const Job& job);
    [[nodiscard]] bool formula_is_ready(const LaunchSettings& launch, const Job& job);

    // The kernel that traces the job's formula, that counts it in deep precision, or that reduces.
    [[nodiscard]] KernelEntry formula_kernel(const Job& job, Observer observer);
    [[nodiscard]] bool formula_kernel_is_ready(const Job& job, Observer observer);
    [[nodiscard]] FormulaModules& modules() { return *formulas_; }

    // Measured at first for each kernel, precision and shape. The fastest measurement by any
    // stream of this GPU is kept, since other work on the GPU can only slow one down.
    Pace pace(const PreparedKernel& kernel, bool measure_again = false);

    // An estimate for a step that cannot be timed: the naive kernel's pace, times `cost`.
    Pace scaled_pace(Precision precision, double cost, bool measure_again = false);

    // Queues a launch over `area` of the job. `out` is device memory for the whole job. A pixel
    // that needs over `most_steps` is marked for collect_orbits().
    void launch(const PreparedKernel& kernel, const Job& job, Rect area, Pixels out,
                std::uint32_t most_steps = UINT32_MAX) const;

    // Makes a job's loop read its lists of attractors from this GPU's memory.
    template <typename Loop>
    void hand_tables_to(Loop& loop, const Job& job) const {
        tables_.hand_to(loop, job, stream());
    }

    // Queues any other kernel. The arguments must have exactly the types of its parameters.
    template <typename... Arguments>
    void launch_function(const void* function, int blocks, Size block, std::size_t shared_bytes,
                         Arguments... arguments) const {
        std::array<void*, sizeof...(Arguments)> pointers{static_cast<void*>(&arguments)...};
        const dim3 threads(static_cast<unsigned>(block.width), static_cast<unsigned>(block.height));
        check(cudaLaunchKernel(function, dim3(static_cast<unsigned>(blocks)), threads,
                               pointers.data(), shared_bytes, stream()),
              "launching a kernel");
    }

    // Runs what `queue` queues, waits for it, and returns its time on the GPU in milliseconds. On
    // an idle GPU that includes the few microseconds that the queuing takes.
    double timed(const std::function<void()>& queue) const;

    // Waits until all that is queued has been done.
    void wait() const { check(cudaStreamSynchronize(stream()), "running a kernel"); }

    // Copies in either direction, and waits.
    void copy(void* to, const void* from, std::size_t bytes) const;
    // From rows that lie one after another, to rows that are `pitch` bytes apart.
    void copy_rows(void* to, std::size_t pitch, const void* from, std::size_t row_bytes,
                   std::size_t rows) const;
    void fill(void* memory, int byte, std::size_t bytes) const;

private:
    struct Paces {
        std::mutex mutex;
        std::map<std::tuple<const void*, int, int, int>, double> step_ms;
    };

    [[nodiscard]] PreparedKernel shaped(const KernelEntry& entry, const LaunchSettings& launch,
                                        Precision precision) const;

    GpuInfo info_;
    std::shared_ptr<FormulaModules> formulas_;
    Stream stream_;
    Event start_;
    Event stop_;
    DeviceBuffer calibration_;
    mutable TableCopies tables_;
    std::shared_ptr<Paces> paces_;
};

}  // namespace juliascope
