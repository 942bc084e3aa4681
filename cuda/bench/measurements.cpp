#include "cuda/bench/measurements.h"

#include <algorithm>
#include <numeric>

#include "cuda/bench/probes.h"
#include "render/base/stopwatch.h"

namespace juliascope {

double measure_fma_rate(const Launcher& launcher, Precision precision) {
    const ProfileRange range("measure peak");
    constexpr int block = 256;
    const int blocks =
        launcher.info().multiprocessors * launcher.info().threads_per_multiprocessor / block;
    DeviceBuffer sink;
    sink.reserve(sizeof(double));
    const auto run = [&](unsigned rounds) {
        return launcher.timed([&] {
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

double measure_round_trip(const Launcher& launcher, const Job& job, const LaunchSettings& launch,
                          Memory memory, std::uint64_t& sum) {
    const ProfileRange range(memory == Memory::managed ? "managed memory" : "explicit copy");
    const PreparedKernel kernel = launcher.prepare(launch, job.precision);
    const std::size_t bytes = result_bytes(job.size(), false);

    // Managed memory may be granted beyond what the GPU has, which can stall the whole card.
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    check(cudaMemGetInfo(&free_bytes, &total_bytes), "allocating memory");
    if (bytes > free_bytes / 4) check(cudaErrorMemoryAllocation, "allocating memory");

    const auto device = create<DeviceMemory>("allocating memory", [&](void** address) {
        return memory == Memory::managed ? cudaMallocManaged(address, bytes, cudaMemAttachHost)
                                         : cudaMalloc(address, bytes);
    });
    if (memory == Memory::managed) {
        // On Windows and WSL2, the CPU may not touch managed memory while any kernel that could use
        // it is running, and the window launches some of its own. This keeps it to our stream.
        check(cudaStreamAttachMemAsync(launcher.stream(), device.get(), 0, cudaMemAttachSingle),
              "allocating memory");
    }
    PinnedMemory host;
    if (memory == Memory::explicit_copy) {
        host = create<PinnedMemory>("allocating memory",
                                    [&](void** address) { return cudaMallocHost(address, bytes); });
    }
    const auto* counts = static_cast<const std::uint32_t*>(host ? host.get() : device.get());

    const auto frame = [&] {
        const Stopwatch stopwatch;
        launcher.launch(kernel, job, {0, 0, job.size()},
                        results_in(device.get(), job.size(), false));
        if (host) launcher.copy(host.get(), device.get(), bytes);
        check(cudaStreamSynchronize(launcher.stream()), "running a kernel");
        sum = std::accumulate(counts, counts + job.size().area(), std::uint64_t{0});
        return stopwatch.elapsed_ms();
    };
    // The second frame is the one that a program would see again and again: with managed memory
    // its pages start on the CPU's side, move to the GPU, and move back.
    frame();
    return frame();
}

}  // namespace juliascope
