// A student's code is compiled and run in other processes: this same program, started as
// `juliascope lab child`. Each does one order and ends, so an endless loop or a wild pointer takes
// nothing else with it. child_main.h is their side.
#pragma once

#include "app/lab/check.h"
#include "render/base/subprocess.h"

namespace juliascope {

// For the GPU of that number. If there is none, it is for the simulator.
CompileOrder compile_order(const std::filesystem::path& path, std::string source,
                           const GpuSurvey& survey, int device);

// Throws Cancelled, and std::runtime_error if there is no compiler.
Compilation compile_in_child(const std::filesystem::path& program, CompileOrder order,
                             const std::atomic<bool>* cancel);

class CheckChild {
public:
    // It starts CUDA at once, which takes about as long as compiling does. With no device, it
    // simulates one.
    CheckChild(const std::filesystem::path& program, std::optional<int> device);

    // Only once. Throws Cancelled.
    CheckResult check(const CheckOrder& order, const std::atomic<bool>* cancel);

private:
    Subprocess process_;
};

}  // namespace juliascope
