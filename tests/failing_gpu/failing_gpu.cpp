// Linked in place of cuda/. The GPU works until the file that GPU_CUE names exists. It then fails
// halfway through a frame, with that file's text as the reason, and leaves rubbish behind. The text
// "bad_alloc" has the host run out of memory instead. GPU_START_MS is what it claims that
// starting costs. With GPU_FLOAT_MS it is a consumer card that takes so long for a pixel in float.
// An export finds GPU_COUNT of them, or one.
#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "cuda/gpu_probes.h"
#include "cuda/interop/interop.h"
#include "render/cpu/cpu_device.h"
#include "tests/support/consumer_gpu.h"
#include "tests/support/fake_probes.h"

namespace juliascope {
namespace {

class FailingGpu final : public test::FakeGpu<CpuDevice> {
public:
    Timing advance(const Surface& out, Progress& progress, double ms) override {
        const char* cue = std::getenv("GPU_CUE");
        std::ifstream file(cue != nullptr ? cue : "");
        std::string reason;
        if (!std::getline(file, reason)) return FakeGpu::advance(out, progress, ms);
        std::fill_n(out.pixels().counts, out.size().area(), 7);
        progress.rows = {out.size().height / 2, 0};
        if (reason == "bad_alloc") throw std::bad_alloc();
        throw GpuError(reason);
    }
};

// Of a slow card that drives a display. It claims 0.05 ms a pixel, and allows a launch 2 s.
class DisplayProbes final : public test::FakeProbes {
public:
    double time_kernel(const Job& job, const LaunchSettings& launch, Channels channels,
                       Surface* result) override {
        const double ms = 0.05 * static_cast<double>(job.size().area());
        if (ms > 2000) throw WatchdogError("the watchdog stopped a built-in kernel.");
        return ms * FakeProbes::time_kernel(job, launch, channels, result);
    }
};

}  // namespace

GpuSurvey survey_gpus() {
    GpuSurvey survey;
    survey.devices.resize(3);
    return survey;
}

int gpu_count() {
    const char* count = std::getenv("GPU_COUNT");
    return count != nullptr ? std::stoi(count) : 1;
}

std::unique_ptr<Gpu> open_gpu(int device) {
    if (const char* log = std::getenv("GPU_LOG")) std::ofstream(log) << device;
    if (const char* ms = std::getenv("GPU_FLOAT_MS"))
        return std::make_unique<test::ConsumerGpu<CpuDevice>>(std::stod(ms));
    return std::make_unique<FailingGpu>();
}

std::unique_ptr<GpuProbes> open_probes(int device) {
    if (device == 2) return std::make_unique<DisplayProbes>();
    return std::make_unique<test::FakeProbes>();
}

double gpu_start_ms() {
    const char* ms = std::getenv("GPU_START_MS");
    return ms != nullptr ? std::stod(ms) : 0;
}

std::optional<int> device_of_gl_context() {
    return std::nullopt;
}

std::unique_ptr<Gpu> open_interop(int /*device*/) {
    throw GpuError("the stand-in has none.");
}

void ProfileRange::push(const char* /*name*/) {}
void ProfileRange::pop() {}

}  // namespace juliascope
