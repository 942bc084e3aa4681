// One scene in one precision, with its true counts. Nothing gets a time here until its counts have
// been compared with those.
#pragma once

#include <span>

#include "app/bench/measurement.h"
#include "cuda/gpu_probes.h"
#include "render/base/error.h"

namespace juliascope {

// The kernel that a typed z^3 + c is measured against.
constexpr std::string_view hand_written_cubic = "tuned-cubic";

// What a benchmark runs on, and how long it may take.
struct Rig {
    Gpu* gpu = nullptr;  // These two are of one GPU, or both null.
    GpuProbes* probes = nullptr;
    ComputeSettings settings;  // The threads, and any launch shape that the user gave.
    double budget_ms = 1000;   // For each trial, roughly.
    const std::atomic<bool>* cancel = nullptr;
};

// Shrinks a scene until it suits the budget in `precision`, and until an uncut launch takes at most
// `launch_ms`. On a fast GPU it is unchanged.
BenchScene fitted(BenchScene scene, Precision precision, const Rig& rig, double launch_ms);

double differing_share(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b);

class Trial {
public:
    // The true counts come from the naive kernel, or from the CPU if there is no GPU. The reference
    // loop confirms as many of them as it has time for.
    Trial(BenchScene scene, Precision precision, Rig rig);

    // Checks each entry, and then times them all in turn, several times over, so that a passing
    // disturbance hits them alike. Throws std::runtime_error if an exact entry gets a count wrong.
    [[nodiscard]] std::vector<Measurement> run(std::span<const ComputeSettings> entries) const;

    // A row with everything but its time.
    [[nodiscard]] Measurement row_for(const ComputeSettings& entry) const;

    // From a scene to its job, with its reference orbits and their skips.
    [[nodiscard]] double preparation_ms() const;
    // From a scene that is new to the program to its counts in host memory, with the GPU.
    [[nodiscard]] double scene_to_counts_ms() const;

    [[nodiscard]] Job job(bool shortcuts) const {
        return shortcuts ? job_ : job_.without_shortcuts();
    }
    [[nodiscard]] std::span<const std::uint32_t> counts() const { return truth_.counts(); }
    [[nodiscard]] const Rig& rig() const { return rig_; }

private:
    struct Runner;
    [[nodiscard]] Job job_for(const ComputeSettings& entry) const;
    [[nodiscard]] Runner gpu_runner(const ComputeSettings& entry, Surface& scratch) const;
    [[nodiscard]] Runner cpu_runner(const ComputeSettings& entry, double sample_ms) const;
    void confirm(const Job& part, const Surface& result, const std::string& who) const;

    BenchScene scene_;
    Precision precision_;
    Rig rig_;
    Job job_;
    Surface truth_;
    std::uint64_t iterations_ = 0;
};

}  // namespace juliascope
