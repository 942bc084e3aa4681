#include "app/bench/queueing_costs.h"

#include <algorithm>

#include "app/bench/experiments.h"

namespace juliascope {
namespace {

constexpr int queueing_runs = 15;

// `measure` takes the job and a surface for its counts, and gives the times.
template <typename Measure>
Measurement checked_row(const Trial& trial, const char* cost, const char* label, Measure measure) {
    throw_if_cancelled(trial.rig().cancel);
    Measurement row = trial.row_for(gpu_entry("naive"));
    row.part = Part::streams;
    row.cost = cost;
    row.label = label;
    row.occupancy.reset();  // It would describe one launch for the whole picture.

    const Surface result(row.size, counts_only);
    row.time = spread_of(measure(trial.job(false), result));
    if (!std::ranges::equal(result.counts(), trial.counts()))
        throw std::runtime_error("no times are given, because " + row.label +
                                 " gave wrong counts.");
    return row;
}

}  // namespace

std::vector<Measurement> queueing_costs(const Rig& rig) {
    std::vector<Measurement> rows;
    BenchScene large = bench_scene("spiral");
    large.size = {3840, 2160};
    const Trial banded(large, Precision::float32, rig);
    for (const auto& way : {std::pair{"4 streams", StreamPlan{.streams = 4}},
                            {"1 stream", {}},
                            {"computing alone", {.copies = false}},
                            {"copying alone", {.computes = false}}}) {
        rows.push_back(
            checked_row(banded, "overlap", way.first, [&](const Job& job, const Surface& result) {
                return rig.probes->time_streams(job, way.second, queueing_runs, result);
            }));
    }

    // With so few steps, a row of pixels takes less time than its launch.
    BenchScene quick = bench_scene("lab");
    quick.scene.fix_limit(8);
    const Trial by_rows(quick, Precision::float32, rig);
    for (const auto& way : {std::pair{"one graph", Launching::graph},
                            {"separate launches", Launching::separate},
                            {"one launch for all", Launching::single}}) {
        rows.push_back(
            checked_row(by_rows, "graph", way.first, [&](const Job& job, const Surface& result) {
                return rig.probes->time_launches(job, way.second, queueing_runs, result);
            }));
    }
    return rows;
}

}  // namespace juliascope
