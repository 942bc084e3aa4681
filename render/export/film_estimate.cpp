#include "render/export/film_estimate.h"

#include <algorithm>
#include <cmath>

#include "render/cpu/machine.h"
#include "render/export/film_export.h"
#include "render/strip/strip_layout.h"

namespace juliascope {
namespace {

constexpr int trials = 6;
constexpr double enough_trial_ms = 25;

// The time to plan one frame, and to iterate and to paint one sample.
struct Costs {
    double planning_ms = 0;
    double iterating_ms = 0;
    double painting_ms = 0;
};

// Paints ever larger pictures, until one takes long enough to be timed. The first also warms the
// device.
Costs costs_of(Scene scene, Size size, EngineWorker& worker) {
    scene.samples = 1;
    const Stopwatch planning;
    const Job job = worker.plan(scene, size).job;
    const auto tables = worker.painting(scene.colouring).tables;
    Costs costs{planning.elapsed_ms()};
    for (int shrinking = 32; shrinking >= 1; shrinking /= 2) {
        const Size small{divide_up(size.width, shrinking), divide_up(size.height, shrinking)};
        const StageTimes before = worker.times();
        worker.paint(Painting(job.resized(scene.view, small), scene.view, 1, tables),
                     {0, small.height});
        const auto spent = [&](ExportStage stage) { return worker.times()[stage] - before[stage]; };
        costs.iterating_ms = spent(ExportStage::iterating) / static_cast<double>(small.area());
        costs.painting_ms = spent(ExportStage::colouring) / static_cast<double>(small.area());
        if (shrinking < 32 && spent(ExportStage::iterating) > enough_trial_ms) break;
    }
    return costs;
}

double strip_ms(const Animation& animation, const Costs& costs, bool on_gpu) {
    // Reading a sample from the strip, and blending a pixel, on an H100 and on one thread of a CPU.
    const double gather_ms = on_gpu ? 2e-8 : 2e-5 / thread_count();
    const double blend_ms = on_gpu ? 1e-7 : 2e-5 / thread_count();
    constexpr double octaves_in_first_frame = 2.5;
    constexpr double plate_with_margin = 1.6;

    const StripLayout layout(animation);
    const double octaves = octaves_travelled(animation);
    const double frames = animation.frames();
    const double plates = std::clamp(1.1 * octaves / most_octaves_between_plates,
                                     frames / most_frames_between_plates, frames);
    const auto pixels = static_cast<double>(layout.size.area());
    const double plate_samples = plate_with_margin * pixels * 4 * layout.side * layout.side;
    return (octaves + octaves_in_first_frame) * layout.samples_an_octave() * costs.iterating_ms +
           plates * (plate_samples * (costs.painting_ms + gather_ms) + costs.planning_ms) +
           frames * animation.film().moments * pixels * blend_ms;
}

}  // namespace

FilmEstimate estimate_film(const Film& film, Engine& engine, const std::atomic<bool>& cancel) {
    EngineWorker& worker = engine.own_worker(&cancel);
    const Animation animation(with_one_limit(film, worker));
    Costs mean;
    double samples = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Scene scene =
            animation.frame(std::floor((trial + 0.5) / trials * animation.frames()));
        const Costs costs = costs_of(scene, film.size, worker);
        mean.planning_ms += costs.planning_ms / trials;
        mean.iterating_ms += costs.iterating_ms / trials;
        mean.painting_ms += costs.painting_ms / trials;
        samples += static_cast<double>(film.size.area()) * scene.samples * scene.samples / trials;
    }
    const double pictures = 1.0 * animation.frames() * film.moments;
    const double computed = animation.only_recolours() ? 1 : pictures;
    FilmEstimate estimate{
        computed * (samples * mean.iterating_ms + mean.planning_ms / thread_count()) +
            pictures * samples * mean.painting_ms,
        std::nullopt, obstacle_to_strip(animation)};
    if (estimate.obstacle.empty())
        estimate.strip_ms = strip_ms(animation, mean, engine.report().on_gpu);
    return estimate;
}

}  // namespace juliascope
