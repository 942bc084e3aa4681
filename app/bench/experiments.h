// The experiments that `bench` and the classroom view have in common.
#pragma once

#include "app/bench/trial.h"

namespace juliascope {

// That kernel, with no shortcuts.
ComputeSettings gpu_entry(const std::string& kernel);

// The race's field, slowest first: the plain loop, SIMD on one thread and on all, and each kernel.
// With `shortcuts`, those that have shortcuts use them.
std::vector<ComputeSettings> race_entries(const Rig& rig, bool shortcuts);
// A deep precision always skips steps, and has one kernel.
std::vector<ComputeSettings> deep_race_entries(const Rig& rig);

// `peak_rate` is the GPU's measured fused multiply-adds a second, in the trial's precision.
std::vector<Measurement> race(const Trial& trial, std::span<const ComputeSettings> entries,
                              double peak_rate);

// What `bench` sweeps, and the scene of its sweep and its costs.
constexpr const char* swept_kernel = "grid-stride";
BenchScene scene_for_costs();

// Every block shape whose sides are powers of two, from one warp up to the limit.
std::vector<Measurement> sweep(const Trial& trial, const std::string& kernel);

// Each gives two rows, the good way first. The trial must be in float.
std::vector<Measurement> stray_double_cost(const Trial& trial);
std::vector<Measurement> managed_memory_cost(const Trial& trial);

}  // namespace juliascope
