// The benchmark's findings, and the three ways to print them. docs/command-line.md lists the
// fields.
#pragma once

#include "app/bench/measurement.h"
#include "cuda/gpu.h"
#include "render/base/text.h"

namespace juliascope {

struct MachineReport {
    std::string cpu;
    std::string instruction_set;
    int threads = 0;
    std::optional<GpuInfo> gpu;
    GpuSurvey cuda;
    double float_peak = 0;  // Measured fused multiply-adds a second.
    double double_peak = 0;
};

struct BenchReport {
    MachineReport machine;
    std::vector<Measurement> rows;
    std::vector<std::string> notes;
};

std::string as_table(const BenchReport& report);
std::string as_json(const BenchReport& report);
std::string as_csv(const BenchReport& report);

}  // namespace juliascope
