#include "render/cpu/scalar_device.h"

#include "render/base/stopwatch.h"
#include "render/core/cubic.h"
#include "render/cpu/deep_pixels.h"
#include "render/cpu/trace_chunk.h"
#include "render/cpu/with_fma.h"
#include "render/formula/program.h"

namespace juliascope {
namespace {

template <typename Compute>
void each_pixel(Size size, Pixels out, Progress& progress, Compute compute) {
    with_fma([size, final = !out.traced(), &progress, compute]() mutable {
        for (int row = 0; row < size.height; ++row) {
            for (int column = 0; column < size.width; ++column) {
                if (progress.cancelled()) return;
                compute(static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(row));
            }
            if (final) progress.rows = {row + 1, 0};
        }
    });
}

// As a loop that was written by hand. It is the fair yardstick for the interpreter's speed.
template <typename T>
struct CubicSteps {
    void start(FormulaOrbit<T>& /*orbit*/, Complex<T> /*k*/) const {}
    void step(FormulaOrbit<T>& orbit, Complex<T> /*k*/) const {
        orbit.z = cubic_step(orbit.z, orbit.c);
    }
};

template <typename T>
void compute_rows(const Job& job, Pixels out, Progress& progress) {
    const Rect all{0, 0, job.size()};
    if (!job.program) {
        return each_pixel(all.size, out, progress,
                          [frame = make_frame<T>(job, all, out)](auto column, auto row) {
                              frame.compute(column, row);
                          });
    }
    const auto with = [&](auto steps) {
        each_pixel(all.size, out, progress,
                   [frame = make_formula_frame<T>(job, all, out), steps](
                       auto column, auto row) mutable { frame.compute(steps, column, row); });
    };
    if (reference_is_interpreted(job)) return with(InterpretedSteps<T>(*job.program));
    with(CubicSteps<T>());
}

void compute_deep_rows(const Job& job, Pixels out, Progress& progress) {
    const Size one_row{job.size().width, 1};
    const std::vector<PixelPlace> places = every_place(one_row);
    for (int row = 0; row < job.size().height; ++row) {
        if (!count_deep_pixels(job, {0, row, one_row}, places, out, progress)) return;
        if (!out.traced()) progress.rows = {row + 1, 0};
    }
}

void trace_rows(const Job& job, Pixels out, Progress& progress) {
    for (int row = 0; row < job.size().height; ++row) {
        if (!trace_one_by_one(job, {0, row, {job.size().width, 1}}, out, progress)) return;
        progress.rows = {row + 1, 0};
    }
}

}  // namespace

bool reference_is_interpreted(const Job& job) {
    return job.program && !is_deep(job.precision) && !job.program->is_cubic_julia();
}

std::string ScalarDevice::describe(const ComputeSettings& /*settings*/) const {
    return "the reference loop, 1 thread";
}

Timing ScalarDevice::advance(const Surface& out, Progress& progress, double /*ms*/) {
    const Stopwatch stopwatch;
    const Job plain = task.job.without_shortcuts();
    const Pixels pixels = out.pixels();
    if (is_deep(plain.precision)) {
        compute_deep_rows(plain, pixels, progress);
    } else {
        with_precision(plain.precision,
                       [&]<typename T>(T) { compute_rows<T>(plain, pixels, progress); });
    }
    if (pixels.traced()) trace_rows(plain, pixels, progress);
    return {stopwatch.elapsed_ms()};
}

Timing ScalarDevice::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                           const Surface& colours, const ComputeSettings& /*settings*/) {
    const Stopwatch stopwatch;
    with_fma([params = painting.params(samples, patch, colours)] {
        for (int row = 0; row < params.height; ++row) {
            for (int column = 0; column < params.width; ++column)
                params.stacked ? params.paint_stack(column, row) : params.paint_base(column, row);
        }
    });
    return {.paint_ms = stopwatch.elapsed_ms()};
}

}  // namespace juliascope
