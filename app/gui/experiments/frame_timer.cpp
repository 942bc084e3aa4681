#include "app/gui/experiments/frame_timer.h"

#include <fmt/format.h>

#include <thread>

#include "app/bench/experiments.h"
#include "app/gui/gui.h"
#include "app/gui/platform/window.h"
#include "render/base/stopwatch.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr std::array paths{Path::interop, Path::host_copy};
constexpr std::size_t warm_up_runs = 3;
constexpr std::size_t timed_runs = 15;

void confirm(const Layer& result, std::span<const std::uint32_t> truth, Path path) {
    const std::vector<std::uint32_t> counts = result.surface.read_counts();
    if (std::ranges::equal(counts, truth)) return;
    throw std::runtime_error(fmt::format(
        "by {}, {} of the counts in the window's pixel buffer are wrong.",
        path_names.at(static_cast<std::size_t>(path)),
        counts.size() == truth.size() ? percent_text(differing_share(counts, truth)) : "all"));
}

}  // namespace

FrameTest::FrameTest(const Trial& trial, const BenchScene& bench_scene)
    : scene(bench_scene.scene),
      row(trial.row_for(gpu_entry("tuned"))),
      counts(trial.counts().begin(), trial.counts().end()),
      device(trial.rig().gpu->info().index) {
    scene.precision = row.precision;
}

FrameTimer::FrameTimer(FrameTest test) : test_(std::move(test)) {
    target_.resize(test_.row.size);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        contenders_[i].devices.configure(
            {BackendChoice::cuda, paths[i] == Path::host_copy, {test_.device}});
    }
}

bool FrameTimer::step() {
    // One path after the other: the GPU would cool off during the slow path's frames.
    constexpr std::size_t runs = warm_up_runs + timed_runs;
    const std::size_t which = frames_ / runs;
    const std::size_t run = frames_++ % runs;
    Contender& contender = contenders_.at(which);
    const double ms = time_frame(contender);
    if (contender.devices.path() != paths.at(which)) throw GpuError(contender.devices.reason());
    if (run == 0) confirm(contender.viewport.result(), test_.counts, paths.at(which));
    if (run >= warm_up_runs) contender.times_ms.push_back(ms);
    return frames_ == runs * paths.size();
}

double FrameTimer::time_frame(Contender& contender) {
    Viewport& viewport = contender.viewport;
    Refiner& refiner = contender.refiner;
    ComputeSettings settings;
    settings.shortcuts = test_.row.settings.shortcuts;
    const FrameRequest request(test_.scene, settings, test_.row.size);
    const DrawingInto target(target_);
    viewport.stop();
    glFinish();

    const Stopwatch stopwatch;
    do {
        viewport.show(request, 1000);
    } while (viewport.working());
    const Colouring& colouring = test_.scene.colouring;
    do {
        if (const std::optional<double> ms = refiner.due_in_ms())
            std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(*ms));
        refiner.update(colouring, test_.scene.samples, 1000);
        draw_viewport(painter_, viewport, refiner, {{0, 0, request.size}, request.scene.view},
                      colouring);
        glFinish();
    } while (refiner.working() && viewport.exact());
    return stopwatch.elapsed_ms();
}

std::vector<Measurement> FrameTimer::rows() const {
    std::vector<Measurement> rows(paths.size(), test_.row);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        rows[i].part = Part::costs;
        rows[i].cost = "transfer";
        rows[i].label = path_names.at(static_cast<std::size_t>(paths[i]));
        rows[i].time = spread_of(contenders_[i].times_ms);
    }
    return rows;
}

std::vector<Measurement> measure_frames_offscreen(const Trial& trial, const BenchScene& scene) {
    const Window window(Size{64, 64}, false);
    FrameTimer timer(FrameTest(trial, scene));
    while (!timer.step()) {
    }
    return timer.rows();
}

}  // namespace juliascope
