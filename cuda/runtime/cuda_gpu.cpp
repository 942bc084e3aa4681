// The CUDA back end: renders into host memory, and makes the measurements that bench asks for.
#include <fmt/core.h>
#include <nvtx3/nvToolsExt.h>

#include "cuda/bench/measurements.h"
#include "cuda/runtime/workbench.h"

namespace juliascope {
namespace {

class CudaGpu final : public Gpu {
public:
    explicit CudaGpu(int device) : bench_(device) {}

    [[nodiscard]] const GpuInfo& info() const override { return launcher_.info(); }

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override {
        return fmt::format("CUDA, {}, kernel {}", info().name,
                           deep_ ? "deep" : settings.launch.kernel);
    }

    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override {
        launcher_.select_device();
        const Pixels device = device_results(job.size(), out.fractions != nullptr);
        deep_ = job.precision == Precision::deep;
        CutJob& work = bench_.series_for(job).start(job, settings.launch);
        FinishedRows copied;
        while (!work.done() && !progress.cancelled()) {
            work.step(device);
            const FinishedRows rows = work.rows();
            for (const RowRange fresh : rows_since(copied, rows, job.size().height)) {
                if (fresh.count > 0) copy_rows(out, device, job.size(), fresh);
            }
            progress.rows = copied = rows;
        }
        return work.timing();
    }

    Histogram histogram(const Job& job, Pixels /*results*/) override {
        launcher_.select_device();
        return bench_.histogram(job, device_results(job.size(), false).counts);
    }

    // Pageable memory is copied through a staging buffer, at a fraction of the speed.
    std::shared_ptr<void> pin(std::span<std::byte> memory) override {
        if (cudaSetDevice(info().index) == cudaSuccess &&
            cudaHostRegister(memory.data(), memory.size(), cudaHostRegisterDefault) == cudaSuccess)
            return {memory.data(), cudaHostUnregister};
        cudaGetLastError();  // The copies still work.
        return nullptr;
    }

    Occupancy occupancy(const LaunchSettings& launch, Precision precision, Size area) override {
        launcher_.select_device();
        const PreparedKernel kernel = launcher_.prepare(launch, precision);
        const int lanes = divide_up<int>(kernel.shape.threads(), warp_size) * int{warp_size};
        return {static_cast<double>(kernel.blocks_per_multiprocessor * lanes) /
                    info().threads_per_multiprocessor,
                kernel.blocks_per_multiprocessor, kernel.registers, kernel.shape.blocks(area),
                kernel.shape.useful_blocks(area)};
    }

    double worst_case_ms(const Job& job, const LaunchSettings& launch) override {
        launcher_.select_device();
        return bench_.series_for(job).worst_case_ms(job, launch);
    }

    double time_kernel(const Job& job, const LaunchSettings& launch, bool with_fractions,
                       CountBuffer* result) override {
        launcher_.select_device();
        const Pixels device = device_results(job.size(), with_fractions);
        const std::size_t bytes = result_bytes(job.size(), with_fractions);
        if (result != nullptr) launcher_.fill(device.counts, 0xff, bytes);
        const double ms = bench_.series_for(job).run_uncut(job, launch, device);
        if (result != nullptr) {
            result->reshape(job.size(), with_fractions);
            launcher_.copy(result->pixels().counts, device.counts, bytes);
        }
        return ms;
    }

    double measure_peak(Precision precision) override {
        launcher_.select_device();
        return measure_fma_rate(launcher_, precision);
    }

    double time_round_trip(const Job& job, const LaunchSettings& launch, Memory memory,
                           std::uint64_t& sum) override {
        launcher_.select_device();
        return measure_round_trip(launcher_, job.without_shortcuts(), launch, memory, sum);
    }

private:
    Pixels device_results(Size size, bool with_fractions) {
        return results_in(results_.reserve(result_bytes(size, with_fractions)), size,
                          with_fractions);
    }

    void copy_rows(Pixels to, Pixels from, Size size, RowRange rows) const {
        const ProfileRange range("copy to host");
        const std::size_t first = Size{size.width, rows.first}.area();
        const std::size_t count = Size{size.width, rows.count}.area();
        launcher_.copy(to.counts + first, from.counts + first, count * sizeof *to.counts);
        if (to.fractions != nullptr) {
            launcher_.copy(to.fractions + first, from.fractions + first,
                           count * sizeof *to.fractions);
        }
    }

    Workbench bench_;
    Launcher& launcher_ = bench_.launcher;
    DeviceBuffer results_;
    bool deep_ = false;  // Of the last job.
};

}  // namespace

std::unique_ptr<Gpu> open_gpu(int device) {
    return std::make_unique<CudaGpu>(device);
}

void ProfileRange::push(const char* name) {
    nvtxRangePushA(name);
}

void ProfileRange::pop() {
    nvtxRangePop();
}

}  // namespace juliascope
