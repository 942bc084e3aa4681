#include "render/cpu/reference.h"

#include "render/base/stopwatch.h"
#include "render/cpu/deep_chunk.h"
#include "render/cpu/with_fma.h"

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

void compute_deep_rows(const Job& job, Pixels out, Progress& progress) {
    for (int row = 0; row < job.size().height; ++row) {
        if (!compute_deep_chunk(job, {0, row, {job.size().width, 1}}, out, progress)) return;
        progress.rows = {row + 1, 0};
    }
}

}  // namespace

std::string ReferenceDevice::describe(const ComputeSettings& /*settings*/) const {
    return "the reference loop, 1 thread";
}

Timing ReferenceDevice::advance(const Surface& out, Progress& progress, double /*ms*/) {
    const Stopwatch stopwatch;
    const Job plain = task.job.without_shortcuts();
    if (plain.precision == Precision::deep) {
        compute_deep_rows(plain, out.pixels(), progress);
    } else {
        with_precision(plain.precision, [&]<typename T>(T) {
            with_fma([&] {
                compute_rows(make_frame<T>(plain, {0, 0, plain.size()}, out.pixels()), progress);
            });
        });
    }
    return {stopwatch.elapsed_ms()};
}

Timing ReferenceDevice::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                              const Surface& colours, const ComputeSettings& /*settings*/) {
    const Stopwatch stopwatch;
    with_fma([frame = painting.frame(samples, patch, colours)] {
        for (int row = 0; row < frame.height; ++row) {
            for (int column = 0; column < frame.width; ++column) frame.paint(column, row);
        }
    });
    return {.paint_ms = stopwatch.elapsed_ms()};
}

}  // namespace juliascope
