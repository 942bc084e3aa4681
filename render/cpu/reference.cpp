#include "render/cpu/reference.h"

#include "render/core/stopwatch.h"

namespace juliascope {
namespace {

template <typename T>
void compute_rows(const Frame<T> frame, Progress& progress) {
    for (std::uint32_t row = 0; row < frame.height; ++row) {
        for (std::uint32_t column = 0; column < frame.width; ++column) {
            if (progress.cancelled()) return;
            frame.compute(column, row);
        }
        progress.rows = {static_cast<int>(row) + 1, 0};
    }
}

#if defined(__x86_64__) && defined(__GNUC__)
// Not every x86 CPU has a fused multiply-add, so std::fma is a library call by default. That would
// make this baseline unfairly slow, and so every speed-up too good.
template <typename T>
[[gnu::target("fma"), gnu::flatten]] void compute_rows_with_fma(const Frame<T> frame,
                                                                Progress& progress) {
    compute_rows(frame, progress);
}

template <typename T>
void compute(const Frame<T>& frame, Progress& progress) {
    (__builtin_cpu_supports("fma") ? compute_rows_with_fma<T> : compute_rows<T>)(frame, progress);
}
#else
template <typename T>
void compute(const Frame<T>& frame, Progress& progress) {
    compute_rows(frame, progress);
}
#endif

}  // namespace

std::string ReferenceBackend::describe(const ComputeSettings& /*settings*/) const {
    return "the reference loop, 1 thread";
}

Timing ReferenceBackend::render(const Job& job, const ComputeSettings& /*settings*/, Pixels out,
                                Progress& progress) {
    const Stopwatch stopwatch;
    with_precision(job.precision, [&]<typename T>(T) {
        compute(make_frame<T>(job.without_shortcuts(), {0, 0, job.size()}, out), progress);
    });
    return {stopwatch.elapsed_ms()};
}

}  // namespace juliascope
