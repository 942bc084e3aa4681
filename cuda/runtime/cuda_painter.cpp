#include "cuda/runtime/cuda_painter.h"

#include "cuda/runtime/paint.h"
#include "render/base/stopwatch.h"
#include "render/shade/shades.h"

namespace juliascope {

Timing CudaPainter::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                          const Surface& colours, const ComputeSettings& /*settings*/) {
    const ProfileRange range("paint");
    launcher_.select_device();
    const PaintParams target = painting.params(samples, patch, colours);
    PaintParams params = target;
    params.tables = tables_on_gpu(painting.tables);
    const bool in_place = colours.place() == Place::cuda;
    const auto rows = static_cast<std::size_t>(params.height);
    if (!in_place) {
        params.out_pitch = Size{params.width, params.out_step}.area();
        params.out = static_cast<std::uint8_t*>(colours_.reserve(rows * params.out_pitch));
    }

    const ShadeProgram* shades = painting.numbers.shades.get();
    const KernelEntry shader =
        shades != nullptr ? launcher_.shader(painting.numbers.shades) : KernelEntry{};
    const ShadePlanes planes{static_cast<float*>(shades_.reserve(
                                 painting.shade_count() * params.shade_pitch * sizeof(float))),
                             params.shade_pitch, static_cast<unsigned>(painting.shade_count())};
    params.shades = planes.values;
    const shading::StackParams stack = painting.stack(patch);

    Timing timing;
    timing.paint_ms = launcher_.timed([&] {
        constexpr int block = paint_block_threads;
        if (shades != nullptr) {
            with_precision(
                shades->in_double ? Precision::float64 : Precision::float32, [&]<typename T>(T) {
                    GraphParameters<T> parameters{};
                    copy_parameters(shades->code.parameters, parameters.values);
                    launcher_.launch_function(
                        shader.function, divide_up(static_cast<int>(planes.samples), 2 * block),
                        {2 * block, 1}, 0, painting.numbers.shade_inputs(params.in, patch.turned),
                        planes, parameters);
                });
        }
        const int blocks = divide_up(params.width, block) *
                           divide_up(params.height, rows_a_paint_thread(params.side));
        params.stacked
            ? launcher_.launch_function(paint_stack_kernel(), blocks, {block, 1}, 0, params, stack)
            : launcher_.launch_function(paint_kernel(), blocks, {block, 1}, 0, params);
    });
    if (in_place) return timing;
    const Stopwatch stopwatch;
    launcher_.copy_rows(target.out, target.out_pitch, params.out, params.out_pitch, rows);
    timing.copy_ms = stopwatch.elapsed_ms();
    return timing;
}

shading::Tables CudaPainter::tables_on_gpu(const std::shared_ptr<const ColourTables>& tables) {
    if (tables != tables_) {
        const std::size_t bytes = std::span(tables->words).size_bytes();
        tables_.reset();
        launcher_.copy(words_.reserve(bytes), tables->words.data(), bytes);
        tables_ = tables;
    }
    return tables->view(static_cast<const std::uint64_t*>(words_.get()));
}

Histogram CudaPainter::histogram(const Job& job, const Surface& results) {
    if (results.place() != Place::cuda) return histogram_of(job, results);
    const ProfileRange range("histogram");
    constexpr int blocks = 32;
    launcher_.select_device();
    Histogram result;
    auto* bins = static_cast<std::uint32_t*>(bins_.reserve(sizeof result));
    launcher_.fill(bins, 0, sizeof result);
    launcher_.launch_function(tally_kernel(), blocks, {tally_block_threads, 1}, 0,
                              histogram_grid(job), results.pixels().counts, bins);
    launcher_.copy(result.data(), bins, sizeof result);
    return result;
}

}  // namespace juliascope
