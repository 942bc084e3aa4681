// A scene and a size in, channels or colours out. The Engine owns the devices and the order in
// which they are tried: the GPUs, and then the CPU. A back end that the settings name is never
// swapped. The window and exports do their own scheduling on its chain(), and the benchmark has it
// open single devices.
#pragma once

#include "cuda/gpu.h"
#include "render/base/stopwatch.h"
#include "render/engine/device_log.h"
#include "render/engine/load_balancer.h"
#include "render/plan/planner.h"
#include "render/scene/pixel_format.h"

namespace juliascope {

class EngineWorker;

// How an Engine gets its devices. The window wraps them, and tests have stand-ins.
struct Hardware {
    std::function<std::unique_ptr<Device>(BackendChoice)> open_cpu;
    std::function<std::unique_ptr<Device>(int gpu)> open_gpu;
    std::function<int()> count_gpus;
    double gpu_start_ms = 0;
    // If set, the first GPU is opened with OpenGL interop, for as long as that works.
    std::function<std::unique_ptr<Device>(int gpu)> open_interop{};
};

Hardware this_machine();

class Engine {
public:
    // The surface is the caller's to keep.
    struct Result {
        Surface surface;
        Plan plan;
    };

    // Opens no device yet. Throws InputError for a list of GPUs that the machine does not have.
    explicit Engine(ComputeSettings settings = {}, Hardware hardware = this_machine());
    ~Engine();
    // Starts afresh. The chain's users change their devices when they next use them.
    void configure(ComputeSettings settings, Hardware hardware);

    // compute() gives channels, with one sample a pixel, and render() gives colours. They work on
    // the calling thread, one call at a time, and keep the device and the plan for the next call.
    // Both throw Cancelled soon after `cancel` is set. With Place::cuda, a GPU that does the work
    // keeps the result in its own memory, unless the picture is too large for one job.
    Result compute(const Scene& scene, Size size, Channels channels = counts_only,
                   const std::atomic<bool>* cancel = nullptr, Place place = Place::host);
    Result render(const Scene& scene, Size size, PixelFormat format = {},
                  const std::atomic<bool>* cancel = nullptr, Place place = Place::host);
    // The worker that compute() and render() use, for a caller that needs its plan or its times.
    EngineWorker& own_worker(const std::atomic<bool>* cancel);

    [[nodiscard]] const ComputeSettings& settings() const { return settings_; }
    [[nodiscard]] DeviceChain& chain() { return chain_; }
    [[nodiscard]] const DeviceChain& chain() const { return chain_; }
    [[nodiscard]] DeviceReport report() const { return log_->report(chain_, settings_.backend); }

    // One device with nothing to fall back on, since a time or a check must come from the very
    // device that it names. open_cpu() gives the scalar device for `reference`, and else SIMD.
    static std::unique_ptr<Device> open_cpu(BackendChoice backend = BackendChoice::cpu);
    static std::unique_ptr<Gpu> open_gpu(int gpu) { return juliascope::open_gpu(gpu); }

    // The rest is for exports, from any thread. Each GPU is slow to start, so one that was not
    // named joins the chain only for work that is worth that time.

    // The time that starting the first GPU would take. None unless that GPU still waits to join.
    [[nodiscard]] std::optional<double> gpu_wait_ms() const;
    // Starts CUDA while the caller is idle anyway, so that the first GPU can join sooner. It still
    // joins only if expect() finds that worth what is left of the wait.
    void start_cuda_early();
    // The work would take the CPU about `ms`. Returns whether the first GPU has just joined.
    bool expect(double ms);
    // The GPUs have been busy for `busy_ms`, and seem to need `left_ms` more.
    void add_gpus_if_worth_it(double busy_ms, double left_ms);

    // How many GPUs could share the work. It is 0 until the first has joined.
    [[nodiscard]] int usable_gpus() const;
    // The GPU that should get the next of many jobs, or null if there is none. The job counts
    // as under way for as long as the result lives.
    std::shared_ptr<const Link> book_gpu();
    [[nodiscard]] DeviceLog& log() { return *log_; }

private:
    [[nodiscard]] Link gpu_link(int gpu) const;
    [[nodiscard]] Links gpus() const;

    ComputeSettings settings_;
    Hardware hardware_;
    DeviceChain chain_;
    std::atomic<bool> waiting_{false};              // The first GPU has not joined the chain yet.
    std::atomic<double> early_start_ms_{HUGE_VAL};  // When start_cuda_early() was called.
    Stopwatch clock_;
    std::optional<LoadBalancer> balancer_;
    std::optional<DeviceLog> log_;
    std::unique_ptr<EngineWorker> worker_;
};

}  // namespace juliascope
