// Streams that overlap copying with computing.
//
// Work in one stream is done in order, while work in different streams may run at once. A GPU has
// separate engines for copying. So if a picture is cut into bands that take turns among a few
// streams, one band can be on its way to the host while the next is computed.
#include <algorithm>
#include <cstring>
#include <deque>

#include "cuda/bench/queueing.h"
#include "cuda/runtime/launcher.h"
#include "render/base/stopwatch.h"

namespace juliascope {

std::vector<double> time_streams(int device, const Job& job, const StreamPlan& plan, int runs,
                                 const Surface& result) {
    const ProfileRange range("streams");
    std::deque<Launcher> launchers;  // Each has a stream.
    for (int i = 0; i < plan.streams; ++i) launchers.emplace_back(device);
    const PreparedKernel kernel = launchers.front().prepare({"naive", {}, 0}, job);
    const auto [width, height] = job.size();
    const std::size_t bytes = job.size().area() * sizeof(std::uint32_t);

    DeviceBuffer buffer;
    auto* const counts = static_cast<std::uint32_t*>(buffer.reserve(bytes));
    // A copy can go on without the CPU only if the host's memory is pinned.
    const auto pinned = create<PinnedMemory>(
        "allocating memory", [&](void** address) { return cudaMallocHost(address, bytes); });
    auto* const host = static_cast<std::uint32_t*>(pinned.get());

    const auto picture = [&](bool computes, bool copies) {
        const Stopwatch stopwatch;
        const int band_rows = divide_up(height, plan.bands);
        for (int band = 0; band * band_rows < height; ++band) {
            const Launcher& launcher = launchers[static_cast<std::size_t>(band % plan.streams)];
            const int top = band * band_rows;
            const Size size{width, std::min(band_rows, height - top)};
            const std::size_t first = Size{width, top}.area();
            if (computes) launcher.launch(kernel, job, {0, top, size}, {counts});
            if (!copies) continue;
            check(cudaMemcpyAsync(host + first, counts + first, size.area() * sizeof(std::uint32_t),
                                  cudaMemcpyDeviceToHost, launcher.stream()),
                  "copying");
        }
        for (const Launcher& launcher : launchers) launcher.wait();
        return stopwatch.elapsed_ms();
    };

    // What a plan leaves out is done once, untimed, so that every plan has counts to be checked.
    std::memset(host, 0xff, bytes);
    launchers.front().fill(counts, 0xff, bytes);
    launchers.front().wait();
    picture(!plan.computes, false);
    picture(plan.computes, plan.copies);  // To warm up.
    std::vector<double> times_ms(static_cast<std::size_t>(runs));
    for (double& ms : times_ms) ms = picture(plan.computes, plan.copies);
    picture(false, !plan.copies);
    std::memcpy(result.pixels().counts, host, bytes);
    return times_ms;
}

}  // namespace juliascope
