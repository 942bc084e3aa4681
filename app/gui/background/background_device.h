// Runs another device on a thread of its own, so that the window never has to wait for it. Results
// for OpenGL go through host memory, and are uploaded as their rows are finished.
#pragma once

#include "app/gui/background/worker.h"
#include "render/compute/device.h"

namespace juliascope {

class BackgroundDevice final : public Device {
public:
    // `wake` is called when a job has ended.
    BackgroundDevice(std::unique_ptr<Device> device, Wake wake);

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override {
        return device_->describe(settings);
    }

    bool ready_for(const Job& job, Channels channels, const ComputeSettings& settings) override {
        return device_->ready_for(job, channels, settings);
    }
    void start(const Job& job, const ComputeSettings& settings) override;
    // Waits for `ms` at most. It claims all the rows only once the job has ended, and throws
    // whatever the other device threw.
    Timing advance(const Surface& out, Progress& progress, double ms) override;
    // This is quick, and is done on the calling thread.
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override;

    [[nodiscard]] Allocator own_allocator() const override { return device_->own_allocator(); }
    [[nodiscard]] std::size_t samples_at_a_time(const ComputeSettings& settings) const override {
        return device_->samples_at_a_time(settings);
    }
    MemoryShare memory_share(const ComputeSettings& settings) override {
        return device_->memory_share(settings);
    }
    bool surely_quick(const Job& job, const ComputeSettings& settings) override {
        return !worker_.busy() && device_->surely_quick(job, settings);
    }
    [[nodiscard]] bool works_unattended() const override { return true; }
    void drop() override { worker_.cancel(); }

private:
    // Each job has its own, since the last one may take a moment to notice the cancel.
    struct Run {
        Progress progress;
        Timing timing;  // From here on, they may be read once the worker is idle.
        std::exception_ptr failure;
    };

    void launch(const Surface& target);

    std::unique_ptr<Device> device_;
    Surface results_;  // Both are on their way to OpenGL.
    Surface colours_;
    std::shared_ptr<Run> run_;  // Null until advance() has named the job's surface.
    FinishedRows handed_over_;
    Worker worker_;  // Last, so that it stops before the rest goes away.
};

}  // namespace juliascope
