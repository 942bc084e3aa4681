#include "python/library/warm_engine.h"

#include <algorithm>
#include <utility>

#include "app/cli/shared_options.h"
#include "cuda/gpu_fields.h"
#include "python/library/arrays.h"
#include "python/library/attempt.h"
#include "render/cpu/machine.h"
#include "render/marks/ink.h"

namespace juliascope::library {
namespace {

double kernel_ms_so_far(const EngineWorker& worker) {
    return worker.times()[ExportStage::iterating] + worker.times()[ExportStage::colouring];
}

}  // namespace

Array WarmEngine::array_from(const Engine::Result& made, const PictureShape& shape,
                             const PlannedPicture& planned, const ChainedDevice& device,
                             Call& call) {
    const std::optional<int> gpu =
        made.surface.place() == Place::cuda ? device.link()->gpu : std::nullopt;
    if (!shape.numbers) {
        ink_drawing(planned.result.marks, shape.size, shape.pixels, made.surface);
        return array_of_colours(made.surface, shape.pixels, gpu);
    }
    const Field field = *shape.numbers;
    if (field == Field::count) return array_of_counts(made.surface, gpu);
    if (gpu) {
        const GpuField values = field_on_gpu(*device.get(), made.surface);
        notes_for(call)(warning_of_unknown(field, values.unknown));
        return array_of_field(field, values.doubles, shape.size, gpu);
    }
    const HostFields::Values values = fields_.make(field, planned.scene.colouring, made.plan.job,
                                                   made.surface, thread_count(settings_.threads));
    notes_for(call)(warning_of_unknown(field, values.unknown));
    return array_of_field(field, values.memory, shape.size, gpu);
}

Result WarmEngine::make(Call& call, const ExportRequest& request, const PictureShape& shape,
                        bool on_gpu) {
    const Stopwatch stopwatch;
    EngineWorker& worker = engine_.own_worker(&call.cancel);
    const PlannedPicture& planned = plan(request, shape, worker);
    const Drawing& marks = planned.result.marks;

    // Only the host can number basins, write shades and draw marks, so those results are copied
    // back.
    const bool needs_host =
        shape.numbers == Field::basin || shape.numbers == Field::shade || !marks.empty();
    const Place place = on_gpu && !needs_host ? Place::cuda : Place::host;
    const double earlier_kernel_ms = kernel_ms_so_far(worker);
    const Engine::Result made =
        shape.numbers
            ? engine_.compute(planned.scene, shape.size,
                              channels_of(*shape.numbers, planned.scene.colouring), &call.cancel,
                              place)
            : engine_.render(planned.scene, shape.size, shape.pixels, &call.cancel, place);
    const double engine_ms = stopwatch.elapsed_ms();

    Device& device = *worker.device().get();
    const std::optional<int> gpu = worker.device().link()->gpu;
    tell_of_devices(call, worker);
    for (const std::string& warning : planned.result.warnings.all()) call.notes.push_back(warning);
    Array array = array_from(made, shape, planned, worker.device(), call);
    if (on_gpu && !array.gpu)
        array = copied_to_gpu(array, device.memory().own_allocator, gpu.value());
    return {array,
            {std::make_shared<const Document>(planned.document)},
            planned.result.limit,
            std::string(name_of(planned.result.precision)),
            device.describe(engine_.settings()),
            kernel_ms_so_far(worker) - earlier_kernel_ms,
            engine_ms,
            std::make_shared<const ComputeSettings>(settings_)};
}

const PlannedPicture& WarmEngine::plan(const ExportRequest& request, const PictureShape& shape,
                                       EngineWorker& worker) {
    if (!planned_ || planned_->request != request || planned_->shape != shape)
        planned_ = {request, shape, plan_picture(request, shape, worker)};
    return planned_->picture;
}

void WarmEngine::tell_of_devices(Call& call, const EngineWorker& worker) {
    if (std::exchange(is_new_, false)) warn_about_cpu(notes_for(call));
    const DeviceReport report = engine_.report();
    Warnings notes = report.notes;
    if (report.fell_back) notes.add("using the CPU: " + report.why_cpu);
    for (const std::string& note : notes.all()) {
        if (announced_.insert(note).second) call.notes.push_back(note);
    }
    if (worker.device().link()->gpu) warn_about_kernel(settings_.launch, notes_for(call));
}

WarmEngine& WarmEngines::engine_for(const ComputeSettings& settings) {
    constexpr std::size_t most = 3;  // Each may hold buffers on a GPU.
    // A GPU that has failed, as for lack of memory, gets another try.
    engines_.remove_if(std::mem_fn(&WarmEngine::has_no_device));
    const auto warm = std::ranges::find(engines_, settings, &WarmEngine::settings);
    if (warm != engines_.end()) {
        engines_.splice(engines_.begin(), engines_, warm);
    } else {
        engines_.emplace_front(settings);
        if (engines_.size() > most) engines_.pop_back();
    }
    return engines_.front();
}

}  // namespace juliascope::library
