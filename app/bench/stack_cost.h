// What a full stack of colouring costs, beside plain counts of the same view.
#pragma once

#include "app/bench/trial.h"

namespace juliascope {

// Stripes, lighting, an outline and an interior.
Colouring full_stack();

// Four rows: computing the counts and the full stack's channels, and then each with its painting.
// Throws std::runtime_error if the device's channels are not the reference's.
std::vector<Measurement> time_stack(const BenchScene& scene, Precision precision, Device& device,
                                    const ComputeSettings& settings, double budget_ms);

}  // namespace juliascope
