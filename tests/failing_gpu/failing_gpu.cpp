// Linked in place of cuda/. The GPU works until the file that GPU_CUE names exists. It then fails
// halfway through a frame, with that file's text as the reason, and leaves rubbish behind. The text
// "bad_alloc" has the host run out of memory instead.
#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "cuda/interop/interop.h"
#include "tests/support/fake_gpu.h"

namespace juliascope {
namespace {

class FailingGpu final : public test::FakeGpu {
public:
    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override {
        const char* cue = std::getenv("GPU_CUE");
        std::ifstream file(cue != nullptr ? cue : "");
        std::string reason;
        if (!std::getline(file, reason)) return FakeGpu::render(job, settings, out, progress);
        std::fill_n(out.counts, job.size().area(), 7);
        progress.rows = {job.size().height / 2, 0};
        if (reason == "bad_alloc") throw std::bad_alloc();
        throw GpuError(reason);
    }
};

}  // namespace

GpuSurvey survey_gpus() {
    GpuSurvey survey;
    survey.devices.resize(3);
    return survey;
}

std::unique_ptr<Gpu> open_gpu(int device) {
    if (const char* log = std::getenv("GPU_LOG")) std::ofstream(log) << device;
    return std::make_unique<FailingGpu>();
}

std::optional<int> device_of_gl_context() {
    return std::nullopt;
}

std::unique_ptr<InteropTarget> open_interop(int /*device*/) {
    throw GpuError("the stand-in has none.");
}

void ProfileRange::push(const char* /*name*/) {}
void ProfileRange::pop() {}

}  // namespace juliascope
