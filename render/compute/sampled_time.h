// Times a job on a device that may be far too slow to run all of it.
#pragma once

#include "render/compute/device.h"

namespace juliascope {

// Evenly spread pixels of a job that stand for the whole of it.
struct Sample {
    Job job;
    double share = 1;  // Of the pixels that the whole job computes. 1: it is the whole job.
    double ms = 0;     // What the sample took.

    [[nodiscard]] double whole_job_ms() const { return ms / share; }
};

// Runs ever larger samples, and returns the largest that should take under `budget_ms`, or a
// larger one if it takes that to be sure of the time. The result is meaningless if `cancel` gets
// set.
Sample time_a_sample(Device& device, const Job& job, const ComputeSettings& settings,
                     Channels channels, double budget_ms, const std::atomic<bool>* cancel);

}  // namespace juliascope
