#include "cuda/runtime/launcher.h"

#include <algorithm>

#include "cuda/formula/ptx.h"
#include "cuda/runtime/paint.h"
#include "cuda/runtime/shared_by_gpu.h"
#include "cuda/runtime/survey.h"
#include "render/loop/choose_loop.h"

namespace juliascope {
namespace {

// A job for timing steps. All its pixels lie at 0, and never escape. It forbids batches, which is
// the slowest way through any kernel.
Job endless_job(Size size, Precision precision, std::uint32_t steps) {
    Job job;
    job.precision = precision;
    job.c = {-1, 0};  // It takes 0 to -1 and back.
    job.radius_squared = 4;
    job.max_iter = job.budget = steps;
    job.image = job.rect.size = size;
    return job;
}

}  // namespace

Job job_for_kernel(const Job& job, const LaunchSettings& launch) {
    const bool has_shortcuts = kernel_of(launch).role == Role::exact_with_shortcuts;
    return has_shortcuts ? job : job.without_shortcuts();
}

Launcher::Launcher(int device)
    : info_(describe_device(device)),
      formulas_(shared_by_gpu<FormulaModules>(
          device, [=] { return std::make_shared<FormulaModules>(device); })),
      paces_(shared_by_gpu<Paces>(device, [] { return std::make_shared<Paces>(); })) {
    select_device();
    stream_ = create<Stream>("starting", [](cudaStream_t* stream) {
        return cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
    });
    start_ = create<Event>("starting", cudaEventCreate);
    stop_ = create<Event>("starting", cudaEventCreate);
    // A build with no code for this GPU fails here, not in the middle of a picture.
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, paint_kernel()), "starting");
}

void Launcher::select_device() const {
    check(cudaSetDevice(info_.index), "starting");
}

PreparedKernel Launcher::prepare(const LaunchSettings& launch, Precision precision) {
    return shaped(entry_of(kernel_of(launch), precision), launch, precision);
}

PreparedKernel Launcher::prepare(const LaunchSettings& launch, const Job& job) {
    if (!job.program) return prepare(launch, job.precision);
    return shaped(formulas_->entry(job, formula_entry(job, launch.kernel)), launch, job.precision);
}

bool Launcher::formula_is_ready(const LaunchSettings& launch, const Job& job) {
    return formulas_->ready(job, formula_entry(job, launch.kernel));
}

KernelEntry Launcher::formula_kernel(const Job& job, Observer observer) {
    return formulas_->entry(job, entry_for(observer));
}

bool Launcher::formula_kernel_is_ready(const Job& job, Observer observer) {
    return formulas_->ready(job, entry_for(observer));
}

PreparedKernel Launcher::shaped(const KernelEntry& entry, const LaunchSettings& launch,
                                Precision precision) const {
    PreparedKernel kernel;
    kernel.shape = {kernel_of(launch).layout, block_of(launch), launch.grid};
    kernel.precision = precision;
    kernel.function = entry.function;
    kernel.shared_bytes = entry.shared_bytes_per_thread * kernel.shape.block.area();
    kernel.loop = entry.loop;
    kernel.library = entry.library;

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

Pace Launcher::pace(const PreparedKernel& kernel, bool measure_again) {
    const LaunchShape& shape = kernel.shape;
    // The lock is held during a first measurement, so other streams wait and cannot slow it.
    std::unique_lock lock(paces_->mutex);
    double& step_ms = paces_->step_ms[{kernel.function, shape.block.width, shape.block.height,
                                       shape.concurrent_blocks()}];
    if (step_ms == 0 || measure_again) {
        const ProfileRange range("measure pace");
        constexpr std::uint32_t steps = 512;
        const Size size = shape.one_wave();
        const Pixels out{static_cast<std::uint32_t*>(
            calibration_.reserve(size.area() * bytes_of(Channel::count)))};
        const Job job = endless_job(size, kernel.precision, steps);
        const auto run = [&] { launch(kernel, job, {0, 0, size}, out); };
        const auto measure = [&] { return timed(run) / (shape.waves(size) * steps); };
        if (step_ms == 0) step_ms = measure();
        if (measure_again) lock.unlock();
        const double measured_ms = measure();
        if (measure_again) lock.lock();
        step_ms = std::min(step_ms, measured_ms);
    }
    return {shape, step_ms};
}

Pace Launcher::scaled_pace(Precision precision, double cost, bool measure_again) {
    Pace measured = pace(prepare({"naive", {}, 0}, precision), measure_again);
    measured.step_ms *= cost;
    return measured;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it misses the lambda's `this`.
void Launcher::launch(const PreparedKernel& kernel, const Job& job, Rect area, Pixels out,
                      std::uint32_t most_steps) const {
    with_direct_loop<Observer::counter>(job, area, out, [&](auto loop) {
        hand_tables_to(loop, job);
        if (most_steps < job.budget) {
            loop.frame.budget = most_steps;
            if (job.program) ++loop.frame.max_iter;  // See DirectLoop::max_iter.
        }
        // A SquareLoop is just the Frame that a kernel of the ladder takes. CUDA reads only as many
        // arguments as the kernel has parameters.
        launch_function(kernel.function, kernel.shape.blocks(area.size), kernel.shape.block,
                        kernel.shared_bytes, loop, kernel.shape.tiles(area.size));
    });
}

double Launcher::timed(const std::function<void()>& queue) const {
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

void Launcher::copy_rows(void* to, std::size_t pitch, const void* from, std::size_t row_bytes,
                         std::size_t rows) const {
    if (pitch == row_bytes) return copy(to, from, rows * row_bytes);
    check(
        cudaMemcpy2DAsync(to, pitch, from, row_bytes, row_bytes, rows, cudaMemcpyDefault, stream()),
        "copying");
    check(cudaStreamSynchronize(stream()), "copying");
}

void Launcher::fill(void* memory, int byte, std::size_t bytes) const {
    check(cudaMemsetAsync(memory, byte, bytes, stream()), "clearing memory");
}

}  // namespace juliascope
