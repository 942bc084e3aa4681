// A CUDA graph against separate launches.
//
// Each launch costs the CPU a few microseconds, which is more than a tiny kernel takes. A graph
// records a whole series of launches once, and one call then replays them all.
#include "cuda/bench/queueing.h"
#include "cuda/runtime/launcher.h"
#include "render/base/stopwatch.h"

namespace juliascope {
namespace {

using LaunchGraph = Owned<cudaGraph_t, cudaGraphDestroy>;
using ReadyGraph = Owned<cudaGraphExec_t, cudaGraphExecDestroy>;

// While a stream is captured, what is queued on it is recorded and not run.
ReadyGraph recorded(cudaStream_t stream, const std::function<void()>& queue) {
    constexpr const char* doing = "recording a graph";
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal), doing);
    queue();
    const auto graph = create<LaunchGraph>(
        doing, [&](cudaGraph_t* made) { return cudaStreamEndCapture(stream, made); });
    return create<ReadyGraph>(doing, [&](cudaGraphExec_t* made) {
        return cudaGraphInstantiateWithFlags(made, graph.get(), 0);
    });
}

}  // namespace

std::vector<double> time_launches(int device, const Job& job, Launching how, int runs,
                                  const Surface& result) {
    const ProfileRange range("graph");
    Launcher launcher(device);
    const PreparedKernel kernel = launcher.prepare({"naive", {}, 0}, job);
    const std::size_t bytes = job.size().area() * sizeof(std::uint32_t);
    DeviceBuffer buffer;
    const Pixels out{static_cast<std::uint32_t*>(buffer.reserve(bytes))};
    launcher.fill(out.counts, 0xff, bytes);

    const auto each_row = [&] {
        for (int row = 0; row < job.size().height; ++row)
            launcher.launch(kernel, job, {0, row, {job.size().width, 1}}, out);
    };
    const ReadyGraph graph =
        how == Launching::graph ? recorded(launcher.stream(), each_row) : nullptr;

    const auto picture = [&] {
        const Stopwatch stopwatch;
        switch (how) {
            case Launching::graph:
                check(cudaGraphLaunch(graph.get(), launcher.stream()), "launching a graph");
                break;
            case Launching::separate: each_row(); break;
            case Launching::single: launcher.launch(kernel, job, {0, 0, job.size()}, out); break;
        }
        launcher.wait();
        return stopwatch.elapsed_ms();
    };

    picture();  // To warm up.
    std::vector<double> times_ms(static_cast<std::size_t>(runs));
    for (double& ms : times_ms) ms = picture();
    launcher.copy(result.pixels().counts, out.counts, bytes);
    return times_ms;
}

}  // namespace juliascope
