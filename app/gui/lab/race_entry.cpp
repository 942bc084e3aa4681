#include "app/gui/lab/race_entry.h"

#include "app/gui/lab/kernel_runs.h"
#include "app/lab/result_text.h"
#include "render/formats/scene_file.h"

namespace juliascope {
namespace {

// The others' rows give the plain loop's time, and the time that the peak would allow.
Measurement entrant_row(const CaseResult& run, const std::vector<Measurement>& others) {
    Measurement row = others.back();
    row.precision = run.precision;
    row.settings.shortcuts = false;
    // The others have drawn the whole picture.
    row.sample_share = run.share;
    row.time = {run.time.lower_quartile_ms / run.share, run.time.median_ms / run.share,
                run.time.upper_quartile_ms / run.share, run.time.runs};
    row.speedup = row.peak_fraction = row.differs_from_exact = std::nullopt;
    if (run.mistakes.any()) {
        row.differs_from_exact = static_cast<double>(run.mistakes.wrong + run.mistakes.unwritten) /
                                 static_cast<double>(run.size.area());
        return row;
    }
    for (const Measurement& other : others) {
        if (other.precision != run.precision) continue;
        const double gain = other.time.median_ms / row.time.median_ms;
        if (other.settings.backend == BackendChoice::reference) row.speedup = gain;
        if (other.peak_fraction) row.peak_fraction = *other.peak_fraction * gain;
    }
    return row;
}

}  // namespace

std::vector<Measurement> enter_race(const Entrant& entrant, const BenchScene& scene,
                                    const std::vector<Measurement>& others, CheckChild& child,
                                    const std::atomic<bool>* cancel) {
    if (!others.back().formula.empty() || is_deep(others.back().precision))
        throw std::runtime_error("Your kernel races only on z^2 + c, in float and double.");
    if (scene.scene.view.shear.exists())
        throw std::runtime_error("Your kernel cannot draw a sheared view. Set the shear to none.");
    CheckOrder order;
    order.compilation = *entrant.compilation;
    order.limit_s = window_limit_s;
    order.view = scene_text({scene.scene});
    order.view_size = scene.size;
    order.view_precisions = {Precision::float32, Precision::float64};
    const CheckResult result = child.check(order, cancel);
    if (result.views.empty())
        throw std::runtime_error("Your kernel is not in the race. " + grade_text(result));

    std::vector<Measurement> rows;
    for (const CaseResult& run : result.views)
        rows.emplace_back(entrant_row(run, others)).label = entrant.name;
    return rows;
}

}  // namespace juliascope
