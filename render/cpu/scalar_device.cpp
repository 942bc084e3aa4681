#include "render/cpu/scalar_device.h"

#include "render/base/stopwatch.h"
#include "render/base/with_fma.h"
#include "render/cpu/scalar_orbits.h"
#include "render/cpu/scalar_reductions.h"
#include "render/shade/shades.h"

namespace juliascope {

bool scalar_is_interpreted(const Job& job) {
    return job.method() == Method::typed_perturbed ||
           (job.method() == Method::direct && job.program && !job.program->is_cubic_julia());
}

std::string ScalarDevice::describe(const ComputeSettings& /*settings*/) const {
    return "the reference loop, 1 thread";
}

Timing ScalarDevice::advance(const Surface& out, Progress& progress, double /*ms*/) {
    const Stopwatch stopwatch;
    const Job plain = task.job.without_shortcuts();
    const Pixels pixels = out.pixels();
    const Size one_row{plain.size().width, 1};
    const std::vector<PixelPlace> places = every_place(one_row);
    for (int row = 0; row < plain.size().height; ++row) {
        const auto run = [&](Observer observer) {
            return run_orbits(plain, observer, {0, row, one_row}, places, pixels, progress);
        };
        if (!run(Observer::counter) || (pixels.traced() && !run(Observer::tracer))) break;
        if (plain.reduces(pixels) && !reduce_orbits(plain, {0, row, one_row}, pixels, progress))
            break;
        progress.rows = {row + 1, 0};
    }
    return {stopwatch.elapsed_ms()};
}

Timing ScalarPainter::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                            const Surface& colours, const ComputeSettings& /*settings*/) {
    const Stopwatch stopwatch;
    PaintParams params = painting.params(samples, patch, colours);
    std::vector<float> shades(params.shade_pitch * painting.shade_count());
    params.shades = shades.data();
    if (const ShadeProgram* program = painting.numbers.shades.get()) {
        program->evaluate(painting.numbers.shade_inputs(params.in, patch.turned),
                          params.shade_pitch, shades.data());
    }
    with_fma([params, stack = painting.stack(patch)] {
        for (int row = 0; row < params.height; ++row) {
            for (int column = 0; column < params.width; ++column)
                params.stacked ? params.paint_stack(stack, column, row)
                               : params.paint_base(column, row);
        }
    });
    return {.paint_ms = stopwatch.elapsed_ms()};
}

}  // namespace juliascope
