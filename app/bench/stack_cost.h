// What layers of colouring cost: a full stack beside plain counts, and four layers beside one.
#pragma once

#include "app/bench/trial.h"

namespace juliascope {

// Stripes, lighting, an outline and an interior.
Colouring full_stack();

// Four rows for each pair of colourings: computing each one's channels, and then that with
// painting. Throws std::runtime_error if the device's channels are not the reference's.
std::vector<Measurement> time_stack(const BenchScene& scene, Precision precision, Device& device,
                                    const ComputeSettings& settings, double budget_ms);

}  // namespace juliascope
