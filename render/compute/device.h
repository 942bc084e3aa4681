// What turns a Job into pixels, for the window, for exports and for the benchmark alike.
#pragma once

#include <limits>
#include <stdexcept>
#include <string>

#include "render/compute/compute_settings.h"
#include "render/compute/histogram.h"
#include "render/compute/memory_budget.h"
#include "render/compute/painting.h"
#include "render/compute/progress.h"

namespace juliascope {

// The device is missing or has failed, and another might do the work. A DeviceChain catches this.
class DeviceError : public std::runtime_error {
public:
    explicit DeviceError(const std::string& cause, bool for_lack_of_memory = false)
        : std::runtime_error(cause), lacks_memory(for_lack_of_memory) {}

    bool lacks_memory;
};

constexpr double no_deadline = std::numeric_limits<double>::infinity();

// One thread at a time may use a device. Each takes surfaces in host memory, and those from its own
// allocator. The window's devices also take surfaces in OpenGL's.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    // Such as "CUDA, NVIDIA H100, kernel tuned".
    [[nodiscard]] virtual std::string describe(const ComputeSettings& settings) const = 0;

    // False while it compiles the job's formula in the background. start() would wait for that.
    // Another thread may be using the device meanwhile.
    virtual bool ready_for(const Job& /*job*/, Channels /*channels*/,
                           const ComputeSettings& /*settings*/) {
        return true;
    }

    // Takes up a job, in place of any that is unfinished.
    virtual void start(const Job& job, const ComputeSettings& settings) { task = {job, settings}; }

    // Fills more of the channels of `out`, until the job is done or cancelled or about `ms` have
    // passed, and sets `progress.rows`. Each call for a job takes the same surface, and returns
    // the job's time so far. The CPU cannot pause, so it meets no deadline without a
    // BackgroundDevice.
    virtual Timing advance(const Surface& out, Progress& progress, double ms) = 0;

    // Both of those, to the end.
    Timing compute(const Job& job, const ComputeSettings& settings, const Surface& out,
                   Progress& progress) {
        start(job, settings);
        return advance(out, progress, no_deadline);
    }

    // Colours a patch from samples that lie in this device's own memory. Every device gives the
    // same bytes. No job may be under way.
    virtual Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                         const Surface& colours, const ComputeSettings& settings) = 0;

    // Whether paint() also takes samples that lie in OpenGL's memory.
    [[nodiscard]] virtual bool paints_from_screen_memory() const { return false; }

    // `results` holds all of the job's counts.
    virtual Histogram histogram(const Job& job, const Surface& results) {
        return histogram_of(job, results);
    }

    // For the memory that it works in with no copy, and for host memory that it copies to quickly.
    [[nodiscard]] virtual Allocator own_allocator() const { return allocate_on_host; }
    [[nodiscard]] virtual Allocator host_allocator() const { return allocate_on_host; }
    // So many samples at a time keep it busy.
    [[nodiscard]] virtual std::size_t samples_at_a_time(const ComputeSettings& settings) const = 0;

    // The device's memory that its own buffers and its user's surfaces may take together.
    virtual MemoryShare memory_share(const ComputeSettings& /*settings*/) { return {}; }
    // Gives null at once if that share will do for the job. Otherwise it waits for room, which the
    // caller then has for as long as the result lives. Throws Cancelled.
    virtual std::shared_ptr<void> take_turn(const Job& /*job*/, const ComputeSettings& /*settings*/,
                                            const Progress& /*progress*/) {
        return {};
    }
    // After it has run out of memory. Returns whether it will now cut its work smaller.
    virtual bool make_do_with_less() { return false; }

    // Whether the job would be done in a moment even if no pixel escaped.
    virtual bool surely_quick(const Job& /*job*/, const ComputeSettings& /*settings*/) {
        return false;
    }

    // Whether a job goes on between two calls of advance(). If so, drop() ends it.
    [[nodiscard]] virtual bool works_unattended() const { return false; }
    virtual void drop() {}

protected:
    struct Task {
        Job job;
        ComputeSettings settings;
    };

    Task task;  // The last that was started.
};

}  // namespace juliascope
