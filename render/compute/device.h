// A device turns a Job into the channels of a Surface: CUDA, the CPU's SIMD, or the scalar device.
// The flags call it a back end. Painting, memory and pacing each have a class of their own, which
// the device hands out.
#pragma once

#include <limits>
#include <stdexcept>
#include <string>

#include "render/compute/compute_settings.h"
#include "render/compute/memory_manager.h"
#include "render/compute/pacing.h"

namespace juliascope {

class Painter;

// The device is missing or has failed, and another might do the work. ChainedDevice catches this.
class DeviceError : public std::runtime_error {
public:
    explicit DeviceError(const std::string& cause, bool for_lack_of_memory = false)
        : std::runtime_error(cause), lacks_memory(for_lack_of_memory) {}

    bool lacks_memory;
};

constexpr double no_deadline = std::numeric_limits<double>::infinity();

// One thread at a time may use a device. Every device takes surfaces in host memory and surfaces
// from its own allocator. The window's devices also take surfaces in OpenGL's memory.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    // Such as "CUDA, NVIDIA H100, kernel tuned".
    [[nodiscard]] virtual std::string describe(const ComputeSettings& settings) const = 0;
    // A sentence for the user if the device cannot do this job, and otherwise nothing.
    [[nodiscard]] virtual std::string why_declines(const Job& /*job*/) const { return ""; }
    // Whether the CPU might beat it in double, as it can beat a consumer card.
    [[nodiscard]] virtual bool slow_in_double() const { return false; }

    // Takes up a job, in place of any that is unfinished.
    virtual void start(const Job& job, const ComputeSettings& settings) { task = {job, settings}; }

    // Fills more of the channels of `out`, until the job is done or cancelled or about `ms` have
    // passed, and sets `progress.rows`. Each call for a job takes the same surface, and returns
    // the job's time so far. The CPU cannot pause, so it meets no deadline without a
    // BackgroundDevice.
    virtual Timing advance(const Surface& out, Progress& progress, double ms) = 0;

    // Starts the job and advances it to the end.
    Timing compute(const Job& job, const ComputeSettings& settings, const Surface& out,
                   Progress& progress) {
        start(job, settings);
        return advance(out, progress, no_deadline);
    }

    virtual Painter& painter() = 0;
    virtual MemoryManager& memory() { return host_memory_; }
    virtual Pacing& pacing() { return no_pacing_; }

protected:
    struct Task {
        Job job;
        ComputeSettings settings;
    };

    Task task;  // The job that was started last, and its settings.

private:
    MemoryManager host_memory_;
    Pacing no_pacing_;
};

}  // namespace juliascope
