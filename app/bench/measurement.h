// One timed thing, as the benchmark's reports and the classroom's charts show it.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "app/bench/scenes.h"
#include "app/bench/statistics.h"
#include "render/compute/compute_settings.h"
#include "render/engine/stage_times.h"

namespace juliascope {

enum class Part { race, sweep, costs, exports, stack, streams };
constexpr std::array<std::string_view, 6> part_names{"race",   "sweep", "costs",
                                                     "export", "stack", "streams"};
// In JSON.
constexpr std::array<const char*, 6> part_keys{"results", "sweep", "costs",
                                               "exports", "stack", "streams"};

struct Measurement {
    Part part = Part::race;
    std::string label;  // Such as "SIMD, 16 threads" or "managed memory".
    std::string cost;   // Which cost it demonstrates, if any.

    std::string scene;
    std::string formula;  // Empty for the Julia sets of z² + c.
    Size size;
    std::uint32_t max_iter = 0;
    Precision precision = Precision::float32;
    ComputeSettings settings;  // With the back end, block and threads that were really used.

    Spread time;
    double sample_share = 1;       // Below 1, the time is scaled up from that share of the pixels.
    std::uint64_t iterations = 0;  // The sum of all the counts.

    std::optional<double> speedup;             // Over the reference loop.
    std::optional<double> peak_fraction;       // Of the GPU's measured rate of arithmetic.
    std::optional<double> preparation_ms;      // In deep precision: the host's orbits and skips.
    std::optional<double> scene_to_counts_ms;  // In deep precision, reference orbits included.
    std::optional<double> with_fractions_ms;   // For the tuned kernel, as the window runs it.
    std::optional<double> occupancy;
    std::optional<double> lane_use;             // See cuda/launch/lane_use.h.
    std::optional<double> differs_from_exact;   // The share of counts, for an inexact kernel.
    std::optional<double> differs_from_double;  // The share of counts, for a row in float.

    // For a whole job.
    std::optional<int> samples;
    std::optional<int> frames;
    std::optional<StageTimes> stages;

    [[nodiscard]] bool on_gpu() const { return settings.backend == BackendChoice::cuda; }

    // On the CPU this is "simd" or "scalar". A deep precision has one kernel for all.
    [[nodiscard]] std::string kernel() const {
        if (is_deep(precision)) return std::string(name_of(precision));
        if (on_gpu()) return settings.launch.kernel;
        return settings.backend == BackendChoice::cpu ? "simd" : "scalar";
    }
};

inline bool passes_the_peak(const Measurement& row) {
    return row.peak_fraction.value_or(0) > 1;
}

constexpr std::string_view why_past_the_peak =
    "Over 100% of peak: a step counts as 4 instructions, but short steps take 3.5 in float and "
    "3 in double.";

// The fastest and the slowest of some rows, of which there must be one at least.
inline auto fastest_and_slowest(const std::vector<Measurement>& rows) {
    return std::minmax_element(rows.begin(), rows.end(),
                               [](const Measurement& a, const Measurement& b) {
                                   return a.time.median_ms < b.time.median_ms;
                               });
}

}  // namespace juliascope
