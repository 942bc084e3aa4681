// Stands in for running a student's Julia kernel. It cannot run GPU code, so it computes the
// picture itself, and then does what the name of a kernel in the image asks for: cue_hang,
// cue_fault, cue_abort, cue_watchdog, cue_slow to hang only at a limit of 7777, or cue_spoil for a
// wrong top row and a bottom row that is never written. Device 2 drives a display.
#include <algorithm>
#include <cstring>
#include <list>
#include <thread>

#include "app/lab/compile.h"
#include "app/lab/lab_types.h"
#include "cuda/module_runner.h"
#include "render/cpu/cpu_device.h"

namespace juliascope {
namespace {

template <typename T>
Surface picture_of(const void* argument, Precision precision) {
    const auto& view = *static_cast<const JuliaView<T>*>(argument);
    Job job;
    job.precision = precision;
    job.c = {view.c_re, view.c_im};
    job.center = {view.center_re, view.center_im};
    job.pixel = {view.pixel_re, view.pixel_im};
    job.pixel_up = {-view.pixel_im, view.pixel_re};
    job.radius_squared = view.radius_squared;
    job.max_iter = job.budget = view.max_iter;
    job.image = job.rect.size = {static_cast<int>(view.width), static_cast<int>(view.height)};
    Surface counts(job.size(), counts_only);
    Progress progress;
    CpuDevice().compute(job, {}, counts, progress);
    return counts;
}

class CuedRunner final : public ModuleRunner {
public:
    explicit CuedRunner(int device) {
        info_.index = device;
        info_.has_watchdog = device == 2;
    }

    [[nodiscard]] const GpuInfo& info() const override { return info_; }
    Kernel load(const std::string& image, const std::string& symbol) override {
        return &loaded_.emplace_back(Loaded{image, symbol});
    }
    KernelLimits limits(Kernel /*kernel*/) override { return {24, 1024}; }
    double occupancy(Kernel /*kernel*/, const LaunchDims& /*dims*/) override { return 0.75; }

    std::shared_ptr<void> upload(std::span<const std::uint32_t> words) override {
        const auto memory =
            std::make_shared<std::vector<std::uint32_t>>(words.begin(), words.end());
        return {memory, memory->data()};
    }
    void download(const void* memory, std::span<std::uint32_t> words) override {
        std::memcpy(words.data(), memory, words.size_bytes());
    }

    double run(Kernel kernel, const LaunchDims& /*dims*/, std::vector<void*> arguments) override {
        const Loaded& loaded = *static_cast<const Loaded*>(kernel);
        auto* out = *static_cast<std::uint32_t**>(arguments.at(1));
        if (loaded.symbol == launch_probe) {
            const LaunchDims dims{{static_cast<const Work*>(arguments[0])->n / 256 + 1, 1, 1},
                                  {256, 1, 1}};
            std::memcpy(out, &dims, sizeof dims);
            return 0;
        }
        const auto cued = [&](const char* cue) {
            return loaded.image.find(cue) != std::string::npos;
        };
        while (cued("cue_hang")) std::this_thread::sleep_for(std::chrono::seconds(1));
        while (cued("cue_slow") &&
               static_cast<const JuliaView<float>*>(arguments[0])->max_iter == 7777)
            std::this_thread::sleep_for(std::chrono::seconds(1));
        if (cued("cue_fault")) throw GpuError("an illegal memory access.");
        if (cued("cue_watchdog")) throw WatchdogError("the watchdog stopped a kernel.");
        if (cued("cue_abort")) std::abort();
        const Surface picture = loaded.symbol.find("juliaIf") != std::string::npos
                                    ? picture_of<float>(arguments[0], Precision::float32)
                                    : picture_of<double>(arguments[0], Precision::float64);
        const std::size_t spoiled = cued("cue_spoil") ? Size{picture.size().width, 1}.area() : 0;
        std::copy_n(picture.counts().data(), picture.counts().size() - spoiled, out);
        for (std::size_t i = 0; i < spoiled; ++i) ++out[i];
        return 0.5;
    }

private:
    struct Loaded {
        std::string image;
        std::string symbol;
    };

    GpuInfo info_{0, "a stand-in GPU", ""};
    std::list<Loaded> loaded_;
};

}  // namespace

std::unique_ptr<ModuleRunner> open_module_runner(int device) {
    return std::make_unique<CuedRunner>(device);
}

}  // namespace juliascope
