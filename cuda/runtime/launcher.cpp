#include "cuda/runtime/launcher.h"

#include <algorithm>

#include "cuda/bench/probes.h"
#include "cuda/kernels/kernel.h"
#include "cuda/runtime/survey.h"

namespace juliascope {
namespace {

KernelCode code_of(const KernelInfo& kernel) {
    constexpr std::array makers{
#define JULIASCOPE_KERNEL(file, ...) file##_kernel,
#include "cuda/kernels/table.inc"
#undef JULIASCOPE_KERNEL
    };
    return makers.at(static_cast<std::size_t>(&kernel - kernel_table().data()))();
}

// Pixels that never escape: all lie at 0, and c = -1 takes 0 to -1 and back.
Job endless_job(Size size, Precision precision, std::uint32_t steps) {
    Job job;
    job.precision = precision;
    job.c = {-1, 0};
    job.radius_squared = 4;
    job.max_iter = job.budget = steps;
    job.image = job.rect.size = size;
    return job;
}

}  // namespace

Job job_for_kernel(const Job& job, const LaunchSettings& launch) {
    const bool has_shortcuts = kernel_named(launch.kernel).role == Role::exact_with_shortcuts;
    return has_shortcuts ? job : job.without_shortcuts();
}

Launcher::Launcher(int device) : info_(describe_device(device)) {
    select_device();
    stream_ = create<Stream>("starting", [](cudaStream_t* stream) {
        return cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
    });
    start_ = create<Event>("starting", cudaEventCreate);
    stop_ = create<Event>("starting", cudaEventCreate);
    timed([] {});  // A build with no code for this GPU fails here, not in the middle of a picture.
}

void Launcher::select_device() const {
    check(cudaSetDevice(info_.index), "starting");
}

PreparedKernel Launcher::prepare(const LaunchSettings& launch, Precision precision) const {
    const KernelInfo& info = kernel_named(launch.kernel);
    const KernelCode code = code_of(info);
    PreparedKernel kernel;
    kernel.shape = {info.layout, block_of(launch), launch.grid};
    const auto use = [&](const auto& function) {
        kernel.function = function.address;
        kernel.shared_bytes = function.shared_bytes_per_thread * kernel.shape.block.area();
    };
    precision == Precision::float32 ? use(code.in_float) : use(code.in_double);

    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel.function), "loading a kernel");
    check_block(kernel.shape.block, attributes.maxThreadsPerBlock);
    kernel.registers = attributes.numRegs;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&kernel.blocks_per_multiprocessor,
                                                        kernel.function, kernel.shape.threads(),
                                                        kernel.shared_bytes),
          "loading a kernel");
    kernel.shape.resident_blocks =
        std::max(1, kernel.blocks_per_multiprocessor) * info_.multiprocessors;
    return kernel;
}

Pace Launcher::pace(const PreparedKernel& kernel, Precision precision, bool measure_again) {
    const LaunchShape& shape = kernel.shape;
    double& step_ms = step_ms_[{kernel.function, shape.block.width, shape.block.height,
                                shape.concurrent_blocks()}];
    if (step_ms == 0 || measure_again) {
        const ProfileRange range("measure pace");
        constexpr std::uint32_t steps = 512;
        const Size size = shape.one_wave();
        const Pixels out = results_in(calibration_.reserve(result_bytes(size, false)), size, false);
        const auto run = [&] {
            with_precision(precision, [&]<typename T>(T) {
                Frame<T> frame =
                    make_frame<T>(endless_job(size, precision, steps), {0, 0, size}, out);
                frame.can_batch = false;  // The slowest way through any kernel.
                launch_frame(kernel, frame);
            });
        };
        const auto measure = [&] { return timed(run) / (shape.waves(size) * steps); };
        if (step_ms == 0) step_ms = measure();
        step_ms = std::min(step_ms, measure());
    }
    return {shape, step_ms};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it misses the lambda's `this`.
void Launcher::launch(const PreparedKernel& kernel, const Job& job, Rect area, Pixels out) const {
    with_precision(job.precision,
                   [&]<typename T>(T) { launch_frame(kernel, make_frame<T>(job, area, out)); });
}

template <typename T>
void Launcher::launch_frame(const PreparedKernel& kernel, const Frame<T>& frame) const {
    const Size area{static_cast<int>(frame.width), static_cast<int>(frame.height)};
    // CUDA reads only as many arguments as the kernel has parameters.
    launch_function(kernel.function, kernel.shape.blocks(area), kernel.shape.block,
                    kernel.shared_bytes, frame, kernel.shape.tiles(area));
}

double Launcher::timed(const std::function<void()>& queue) const {
    // On an idle GPU the start event would fire at once, and the time that the CPU then takes to
    // queue the launch would count as kernel time. So the GPU is kept busy for a moment first.
    launch_function(delay_kernel(), 1, {1, 1}, 0, delay_cycles);
    check(cudaEventRecord(start_.get(), stream()), "timing a kernel");
    queue();
    check(cudaEventRecord(stop_.get(), stream()), "timing a kernel");
    check(cudaEventSynchronize(stop_.get()), "running a kernel");
    float ms = 0;
    check(cudaEventElapsedTime(&ms, start_.get(), stop_.get()), "timing a kernel");
    return ms;
}

void Launcher::copy(void* to, const void* from, std::size_t bytes) const {
    if (bytes == 0) return;
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()), "copying");
    check(cudaStreamSynchronize(stream()), "copying");
}

void Launcher::fill(void* memory, int byte, std::size_t bytes) const {
    check(cudaMemsetAsync(memory, byte, bytes, stream()), "clearing memory");
}

}  // namespace juliascope
