#include "cuda/runtime/cuda_painter.h"

#include "cuda/formula/shade_ptx.h"
#include "cuda/runtime/paint.h"
#include "cuda/runtime/resample.h"
#include "render/base/stopwatch.h"
#include "render/shade/shades.h"

namespace juliascope {
namespace {

template <typename T>
GraphParameters<T> parameters_of(const ShadeProgram* shades) {
    GraphParameters<T> parameters{};
    if (shades != nullptr) copy_parameters(shades->code.parameters, parameters.values);
    return parameters;
}

}  // namespace

Timing CudaPainter::paint(const Painting& painting, const Surface& samples, const Patch& patch,
                          const Surface& colours, const ComputeSettings& settings) {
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

    Timing timing;
    timing.paint_ms = params.stacked ? paint_layers(painting, params, patch, settings)
                                     : launcher_.timed([&] { launch(paint_kernel(), params); });
    if (in_place) return timing;
    const Stopwatch stopwatch;
    launcher_.copy_rows(target.out, target.out_pitch, params.out, params.out_pitch, rows);
    timing.copy_ms = stopwatch.elapsed_ms();
    return timing;
}

template <typename... Arguments>
void CudaPainter::launch(const void* kernel, const PaintParams& params,
                         const Arguments&... arguments) {
    const int blocks = divide_up(params.width, paint_block_threads) *
                       divide_up(params.height, rows_a_paint_thread(params.side));
    launcher_.launch_function(kernel, blocks, {paint_block_threads, 1}, 0, params, arguments...);
}

// The general kernel and the one for this painting's shape give the same bytes, so a picture need
// not wait for the second, which is faster, to be compiled.
double CudaPainter::paint_layers(const Painting& painting, PaintParams params, const Patch& patch,
                                 const ComputeSettings& settings) {
    const std::shared_ptr<const ShadeProgram>& shades = painting.numbers.shades;
    const shading::StackParams stack = painting.stack(patch);
    const ShadeInputs inputs = painting.numbers.shade_inputs(params.in, patch.turned);
    const bool in_double = shades && shades->in_double;
    const std::optional<KernelEntry> shaped =
        in_double
            ? std::nullopt
            : launcher_.modules().painter({params, stack, shades}, settings.waits_for_kernels);
    if (shaped) {
        return launcher_.timed([&] {
            launch(shaped->function, params, stack, parameters_of<float>(shades.get()), inputs);
        });
    }

    const KernelEntry shader = shades ? launcher_.modules().shader(shades) : KernelEntry{};
    const std::size_t count = painting.shade_count();
    const ShadePlanes planes{
        static_cast<float*>(shades_.reserve(count * params.shade_pitch * sizeof(float))),
        params.shade_pitch, static_cast<unsigned>(count)};
    params.shades = planes.values;
    const auto shade_with = [&](auto parameters) {
        constexpr int block = 256;
        launcher_.launch_function(shader.function,
                                  divide_up(static_cast<int>(planes.samples), block), {block, 1}, 0,
                                  inputs, planes, parameters);
    };
    return launcher_.timed([&] {
        if (in_double) shade_with(parameters_of<double>(shades.get()));
        if (shades && !in_double) shade_with(parameters_of<float>(shades.get()));
        launch(paint_stack_kernel(), params, stack);
    });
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

Timing CudaPainter::resample(Resampling work, const Surface& out,
                             const ComputeSettings& /*settings*/) {
    const ProfileRange range("resample");
    launcher_.select_device();
    const bool in_place = out.place() == Place::cuda;
    const Surface target = in_place ? out : out.seen_at(Place::cuda, colours_.reserve(out.bytes()));
    const std::array kernels{gather_kernel(), blend_kernel(),
                             yuv_kernel()};  // In Resampling's order.
    const auto launch_for = [&](auto& kind) {
        constexpr Size block{16, 16};
        aim(kind, target);
        launcher_.launch_function(
            kernels.at(work.index()),
            divide_up(kind.width, block.width) * divide_up(kind.height, block.height), block, 0,
            kind);
    };
    Timing timing;
    timing.paint_ms = launcher_.timed([&] { std::visit(launch_for, work); });
    if (in_place) return timing;
    const Stopwatch stopwatch;
    launcher_.copy(out.memory()->address, target.memory()->address, out.bytes());
    timing.copy_ms = stopwatch.elapsed_ms();
    return timing;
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
