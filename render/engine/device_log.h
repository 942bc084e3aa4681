// Which devices have done an Engine's work, and what the user should be told about that.
#pragma once

#include "render/base/warnings.h"
#include "render/engine/device_chain.h"

namespace juliascope {

struct DeviceReport {
    std::string description;  // The devices that worked, and each GPU's share if several did.
    bool on_gpu = false;      // A GPU is at work, though perhaps not on every job.
    bool fell_back = false;   // To the CPU, since the GPUs failed or declined work.
    std::string why_cpu;      // Empty if the GPUs did the work, or if the user chose the CPU.
    Warnings notes;           // About GPUs whose work went to other GPUs.
};

// Any thread may use it.
class DeviceLog {
public:
    // Records that the present device of `user` has done `jobs` more jobs.
    void add(const ChainedDevice& user, int jobs, const ComputeSettings& settings);
    [[nodiscard]] DeviceReport report(const DeviceChain& chain, BackendChoice backend) const;

private:
    struct GpuWork {
        const Link* link;
        std::string description{};
        int jobs = 0;
    };

    [[nodiscard]] std::string describe_gpus() const;

    mutable std::mutex mutex_;
    std::vector<GpuWork> gpus_;
    std::string cpu_;       // The CPU device's description.
    std::string declined_;  // Why the GPUs left a job to the CPU.
    Warnings notes_;
};

}  // namespace juliascope
