#include "render/cpu/cpu_device.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "render/base/stopwatch.h"
#include "render/cpu/machine.h"
#include "render/cpu/scalar_reductions.h"
#include "render/cpu/simd.h"

namespace juliascope {
namespace {

// A chunk is several whole rows, or else a part of one row. Pixels differ widely in cost, so each
// thread should get many chunks. But if cycle detection stops most long orbits early, the last few
// orbits of each chunk run on in nearly empty vectors, so fewer chunks are better.
Size chunk_size(const Job& job, Size area, int threads) {
    const int chunks_each = job.finds_repeats && job.budget > 8192 && !job.deep ? 3 : 16;
    const int width = std::min(area.width, max_chunk_pixels);
    const int fitting = max_chunk_pixels / (divide_up(width, chunk_alignment) * chunk_alignment);
    const int share = threads == 1 ? area.height : area.height / (chunks_each * threads);
    return {width, std::clamp(share, 1, fitting)};
}

// Chunks finish in any order. This reports the unbroken run of finished ones from the top.
class FinishedChunks {
public:
    explicit FinishedChunks(int count) : finished_(static_cast<std::size_t>(count)) {}

    template <typename Report>
    void add(int chunk, Report report) {
        const std::scoped_lock lock(mutex_);
        finished_[static_cast<std::size_t>(chunk)] = true;
        while (run_ < finished_.size() && finished_[run_]) ++run_;
        report(static_cast<int>(run_));
    }

private:
    std::mutex mutex_;
    std::vector<bool> finished_;
    std::size_t run_ = 0;
};

bool compute_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    const bool reduces = job.reduces(out);
    if (job.method() == Method::perturbed) {
        return compute_perturbed_chunk(job, area, out, progress) &&
               (!reduces || reduce_orbits(job, area, out, progress));
    }
    if (job.method() == Method::typed_perturbed)
        return compute_offset_chunk(job, area, out, progress);
    return count_direct_chunk(job, area, out, progress) &&
           (!out.traced() || trace_direct_chunk(job, area, out, progress)) &&
           (!reduces || reduce_direct_chunk(job, area, out, progress));
}

void compute_chunks(const Job& job, int threads, Pixels out, Progress& progress) {
    const Size area{job.size().width, job.rows_to_compute()};
    const Size chunk = chunk_size(job, area, threads);
    const int across = divide_up(area.width, chunk.width);
    const int count = across * divide_up(area.height, chunk.height);
    FinishedChunks finished(count);

    const auto compute = [&](int i) {
        const int x = i % across * chunk.width;
        const int y = i / across * chunk.height;
        const Size size{std::min(chunk.width, area.width - x),
                        std::min(chunk.height, area.height - y)};
        if (compute_chunk(job, {x, y, size}, out, progress)) {
            finished.add(i, [&](int run) {
                progress.rows = finished_rows(job, run / across * chunk.height);
            });
        }
    };

    // An exception that left an OpenMP thread would end the program, so it is rethrown afterwards.
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int i = 0; i < count; ++i) {
        try {
            if (!progress.cancelled()) compute(i);
        } catch (const std::exception&) {
#pragma omp critical
            failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

std::string CpuDevice::describe(const ComputeSettings& settings) const {
    return fmt::format("the CPU, {}, {}", instruction_sets().front(),
                       threads_text(thread_count(settings.threads)));
}

Timing CpuDevice::advance(const Surface& out, Progress& progress, double /*ms*/) {
    const Stopwatch stopwatch;
    compute_chunks(task.job, thread_count(task.settings.threads), out.pixels(), progress);
    return {stopwatch.elapsed_ms()};
}

Timing CpuPainter::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                         const Surface& colours, const ComputeSettings& settings) {
    const Stopwatch stopwatch;
    PaintParams params = painting.params(samples, patch, colours);
    const shading::StackParams stack = painting.stack(patch);
    if (const ShadeProgram* program = painting.numbers.shades.get()) {
        const std::size_t count = params.shade_pitch;
        const ShadeInputs inputs = painting.numbers.shade_inputs(params.in, patch.turned);
        shades_.resize(count * painting.shade_count());
        params.shades = shades_.data();
#pragma omp parallel for schedule(dynamic) num_threads(thread_count(settings.threads))
        for (std::size_t first = 0; first < count; first += max_chunk_pixels)
            shade_samples(*program, inputs, first, std::min(first + max_chunk_pixels, count),
                          shades_);
    }
    // With many samples a patch has few rows, so threads share each row too.
    const int length = max_chunk_pixels / (params.side * params.side);
    const int across = divide_up(params.width, length);
#pragma omp parallel for schedule(dynamic) num_threads(thread_count(settings.threads))
    for (int i = 0; i < across * params.height; ++i) {
        const int first = i % across * length;
        paint_row(params, stack, i / across, first, std::min(params.width, first + length));
    }
    return {.paint_ms = stopwatch.elapsed_ms()};
}

Timing CpuPainter::resample(Resampling work, const Surface& out, const ComputeSettings& settings) {
    const Stopwatch stopwatch;
    const int rows = aim_on_host(work, out);
#pragma omp parallel for schedule(dynamic) num_threads(thread_count(settings.threads))
    for (int row = 0; row < rows; row += most_resampled_rows)
        resample_rows(work, {row, std::min(most_resampled_rows, rows - row)});
    return {.paint_ms = stopwatch.elapsed_ms()};
}

// Each thread gets 32 chunks, and their results are still in the cache when they are painted.
std::size_t CpuPainter::samples_at_a_time(const ComputeSettings& settings) const {
    return std::size_t{32} * max_chunk_pixels *
           static_cast<std::size_t>(std::min(thread_count(settings.threads), 32));
}

}  // namespace juliascope
