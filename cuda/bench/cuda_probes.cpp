#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cuda/bench/exact_timing.h"
#include "cuda/bench/queueing.h"
#include "cuda/runtime/cuda_device.h"
#include "render/base/error.h"
#include "render/base/stopwatch.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

class CudaProbes final : public GpuProbes {
public:
    explicit CudaProbes(int device) : device_(device), counts_(device_.memory().own_allocator) {}

    double time_kernel(const Job& job, const LaunchSettings& launch, Channels channels,
                       Surface* result) override;
    double measure_peak(Precision precision) override;
    double time_round_trip(const Job& job, const LaunchSettings& launch, Transfer transfer,
                           std::uint64_t& sum) override;
    std::vector<double> time_streams(const Job& job, const StreamPlan& plan, int runs,
                                     const Surface& result) override {
        return juliascope::time_streams(device_.info().index, job, plan, runs, result);
    }
    std::vector<double> time_launches(const Job& job, Launching how, int runs,
                                      const Surface& result) override {
        return juliascope::time_launches(device_.info().index, job, how, runs, result);
    }

private:
    CudaDevice device_;
    Surface counts_;
};

double CudaProbes::time_kernel(const Job& job, const LaunchSettings& launch, Channels channels,
                               Surface* result) {
    if (job.budget > most_work) {
        throw InputError(fmt::format(
            "a kernel is timed as one launch, which can take {} steps and not {}. Lower the "
            "iteration limit.",
            with_commas(most_work), with_commas(job.budget)));
    }
    const Launcher& launcher = device_.launcher();
    counts_.reshape(job.size(), channels);
    const std::size_t bytes = job.size().area() * bytes_of(Channel::count);
    const Pixels out = counts_.pixels();
    if (result != nullptr) launcher.fill(out.counts, 0xff, bytes);
    LaunchSeries& series = device_.counter();
    series.start(job, launch);
    const double ms = timed_exactly(launcher, [&] { series.queue_uncut(out); });
    if (result != nullptr) {
        result->reshape(job.size(), counts_only);
        launcher.copy(result->pixels().counts, out.counts, bytes);
    }
    return ms;
}

double CudaProbes::measure_peak(Precision precision) {
    const ProfileRange range("measure peak");
    const Launcher& launcher = device_.launcher();
    constexpr int block = 256;
    const int blocks =
        launcher.info().multiprocessors * launcher.info().threads_per_multiprocessor / block;
    DeviceBuffer sink;
    sink.reserve(sizeof(double));
    const auto run = [&](unsigned rounds) {
        return timed_exactly(launcher, [&] {
            with_precision(precision, [&]<typename T>(T) {
                launcher.launch_function(fma_kernel<T>(), blocks, {block, 1}, 0, sink.get(), T{0.5},
                                         rounds);
            });
        });
    };
    // Long enough to hide the launch, and short enough for a GPU that drives a display.
    constexpr double wanted_ms = 5;
    unsigned rounds = 4;
    while (run(rounds) < wanted_ms) rounds *= 2;
    const double best_ms = std::min({run(rounds), run(rounds), run(rounds)});
    return static_cast<double>(blocks) * block * rounds * fmas_per_round / best_ms * 1e3;
}

double CudaProbes::time_round_trip(const Job& job, const LaunchSettings& launch, Transfer transfer,
                                   std::uint64_t& sum) {
    Launcher& launcher = device_.launcher();
    const ProfileRange range(transfer == Transfer::managed ? "managed memory" : "explicit copy");
    const PreparedKernel kernel = launcher.prepare(launch, job);
    const std::size_t bytes = job.size().area() * bytes_of(Channel::count);

    // Managed memory may be granted beyond what the GPU has, which can stall the whole card.
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    check(cudaMemGetInfo(&free_bytes, &total_bytes), "allocating memory");
    if (bytes > free_bytes / 4) check(cudaErrorMemoryAllocation, "allocating memory");

    const auto device = create<DeviceMemory>("allocating memory", [&](void** address) {
        return transfer == Transfer::managed ? cudaMallocManaged(address, bytes, cudaMemAttachHost)
                                             : cudaMalloc(address, bytes);
    });
    if (transfer == Transfer::managed) {
        // On Windows and WSL2, the CPU may not touch managed memory while any kernel that could use
        // it is running, and the window launches kernels too. So attach the memory to this stream.
        check(cudaStreamAttachMemAsync(launcher.stream(), device.get(), 0, cudaMemAttachSingle),
              "allocating memory");
    }
    PinnedMemory host;
    if (transfer == Transfer::explicit_copy) {
        host = create<PinnedMemory>("allocating memory",
                                    [&](void** address) { return cudaMallocHost(address, bytes); });
    }
    const auto* counts = static_cast<const std::uint32_t*>(host ? host.get() : device.get());

    const auto frame = [&] {
        const Stopwatch stopwatch;
        launcher.launch(kernel, job.without_shortcuts(), {0, 0, job.size()},
                        {static_cast<std::uint32_t*>(device.get())});
        if (host) launcher.copy(host.get(), device.get(), bytes);
        launcher.wait();
        sum = std::accumulate(counts, counts + job.size().area(), std::uint64_t{0});
        return stopwatch.elapsed_ms();
    };
    // The second run is timed, since it is what a program sees at every frame: with managed memory
    // the pages start on the CPU's side, move to the GPU, and move back.
    frame();
    return frame();
}

}  // namespace

std::unique_ptr<GpuProbes> open_probes(int device) {
    return std::make_unique<CudaProbes>(device);
}

}  // namespace juliascope
