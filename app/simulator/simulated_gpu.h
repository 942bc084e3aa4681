// A GPU that the CPU plays, by interpreting a kernel's PTX. Start reading at scheduler.h.
#pragma once

#include <map>

#include "app/simulator/threads.h"

namespace juliascope::simulator {

// It is modelled on a Tesla T4, which hosted notebooks often have.
constexpr int architecture = 75;
constexpr int multiprocessors = 40;

// About what a laptop manages. A limit is counted in steps, so a grade is the same on any machine.
constexpr double steps_per_second = 6e7;

// Besides Crash, Hang and TooSlow, which are GpuErrors, its functions throw Unsupported.
class SimulatedGpu final : public ModuleRunner {
public:
    // Findings name the lines of that source file. Some block must end within each `limit_s`.
    SimulatedGpu(std::string source_name, double limit_s);

    [[nodiscard]] const GpuInfo& info() const override { return info_; }
    [[nodiscard]] bool is_simulated() const override { return true; }

    // `image` must be PTX. The simulator knows nothing of registers, occupancy or time, and gives
    // 0.
    Kernel load(const std::string& image, const std::string& symbol) override;
    KernelLimits limits(Kernel kernel) override;
    double occupancy(Kernel /*kernel*/, const LaunchDims& /*dims*/) override { return 0; }
    double run(Kernel kernel, const LaunchDims& dims, std::vector<void*> arguments) override;

    std::shared_ptr<void> upload(std::span<const std::uint32_t> words) override;
    void download(const void* memory, std::span<std::uint32_t> words) override;
    void name_array(const void* first, std::size_t words, std::string_view name) override;

    // Whether launches are watched for races and traffic, which makes them several times slower.
    bool inspects = true;

    [[nodiscard]] const Observations& last_launch() const { return last_launch_; }
    // Of all launches.
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_.all(); }
    [[nodiscard]] bool has_seen_race() const { return findings_.has(Findings::Kind::race); }
    [[nodiscard]] const std::string& printed() const { return printed_; }

private:
    struct Module {
        Program program;
        std::vector<Word> variables;  // Their addresses.
    };

    Module& module_of(const std::string& ptx);

    GpuInfo info_;
    std::string source_name_;
    Word most_steps_;
    GlobalMemory memory_;
    std::map<std::string, Module> modules_;  // By their PTX.
    std::map<Kernel, const Module*> homes_;
    Findings findings_;
    std::string printed_;
    Observations last_launch_;
};

}  // namespace juliascope::simulator
