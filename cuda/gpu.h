// The GPU as the rest of the program sees it, with no CUDA header in sight. A build without CUDA
// links absent/, in which there is never a GPU and the reason says how to get one.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/base/error.h"
#include "render/compute/device.h"

namespace juliascope {

// CUDA is missing or has failed. After some failures it stays unusable until the program restarts.
class GpuError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

// The watchdog of a GPU that drives a display has stopped a kernel.
class WatchdogError : public GpuError {
public:
    using GpuError::GpuError;
};

struct GpuInfo {
    int index = 0;
    std::string name;
    std::string architecture;  // Such as "sm_90".
    int multiprocessors = 0;
    int threads_per_multiprocessor = 0;
    std::size_t memory_bytes = 0;
    int float_to_double_ratio = 0;  // Of its arithmetic rates, as the driver states it.
    bool has_watchdog = false;      // It drives a display, so long kernels are killed.

    // The share of a multiprocessor's warps that `blocks` blocks fill.
    [[nodiscard]] double occupancy(int blocks, int block_threads) const {
        return 32.0 * divide_up(block_threads, 32) * blocks / threads_per_multiprocessor;
    }
};

struct GpuSurvey {
    std::string toolkit;        // The version that this was built with; empty if none.
    std::string architectures;  // The GPU architectures that this was built for.
    std::string driver;         // The newest CUDA version that the driver runs; empty if none.
    std::vector<GpuInfo> devices;
    std::string problem;  // Why `devices` is empty.
};

GpuSurvey survey_gpus();
// The number of GPUs, or 0 if CUDA does not work. It is quicker than survey_gpus().
int gpu_count();

inline void check_gpu_number(int gpu, int count) {
    if (gpu < count) return;
    throw InputError("there is no device " + std::to_string(gpu) + ". This machine has " +
                     std::to_string(count) + ", numbered from 0.");
}

// About what starting and ending CUDA adds to a process. It is 0 where CUDA would fail at once.
double gpu_start_ms();

struct Occupancy {
    double fraction = 0;  // Of a multiprocessor's warps, that blocks of this shape can fill.
    int blocks_per_multiprocessor = 0;
    int registers = 0;  // Per thread.
    int blocks = 0;     // In one launch over the whole area.
    int useful_blocks = 0;
};

class Gpu : public Device {
public:
    [[nodiscard]] virtual const GpuInfo& info() const = 0;
    // The ratio is 2 or 3 on data-centre cards, and 16 to 64 on consumer cards.
    [[nodiscard]] bool slow_in_double() const override { return info().float_to_double_ratio >= 8; }

    // Throws InputError, with an explanation, for a shape that this device cannot run. So does
    // everything else that launches.
    virtual Occupancy occupancy(const LaunchSettings& launch, Precision precision, Size area) = 0;

    // The same for the kernel of the job's formula. It waits until that kernel is compiled.
    virtual Occupancy occupancy_for(const Job& job, const LaunchSettings& launch) {
        return occupancy(launch, job.precision, job.size());
    }
};

// Each Gpu has its own stream and buffers, so different threads can each use one.
// Throws GpuError if CUDA does not work, and InputError if it does but has no such device.
std::unique_ptr<Gpu> open_gpu(int device);

// Names a stage of the work, for as long as it lives, on Nsight's timeline.
class ProfileRange {
public:
    explicit ProfileRange(const std::string& name) { push(name.c_str()); }
    ProfileRange(const ProfileRange&) = delete;
    ProfileRange& operator=(const ProfileRange&) = delete;
    ~ProfileRange() { pop(); }

private:
    static void push(const char* name);
    static void pop();
};

}  // namespace juliascope
