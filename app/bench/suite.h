// The whole of `juliascope bench`: which experiments run on which scenes, within what time.
#pragma once

#include <functional>

#include "app/bench/report.h"
#include "app/bench/trial.h"

namespace juliascope {

// An empty list means all.
struct BenchPlan {
    std::vector<BenchScene> scenes;
    std::vector<BackendChoice> backends;
    std::vector<std::string> kernels;
    // Empty: all but the exports and the stack, or only the race if a list above was given.
    std::vector<Part> parts;
    std::vector<Precision> precisions{Precision::float32, Precision::float64};
    std::optional<bool> shortcuts;  // None: both.
    std::optional<Size> size;       // None: each scene's own, shrunk if the machine is slow.
    ComputeSettings settings;
    bool quick = false;

    // Times whole frames by interop and by host copy. That needs a display, which this layer knows
    // nothing of. Throws std::runtime_error, with the reason, if it cannot.
    std::function<std::vector<Measurement>(const Trial&, const BenchScene&)> measure_frames;
};

BenchReport run_bench(BenchPlan plan, const std::function<void(const std::string&)>& show_stage);

}  // namespace juliascope
