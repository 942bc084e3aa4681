// Runs another device on a thread of its own, so that the window never has to wait for it. Results
// for OpenGL go through host memory, and are uploaded as their rows are finished.
#pragma once

#include "app/gui/background/worker.h"
#include "render/compute/device.h"
#include "render/paint/painter.h"

namespace juliascope {

class BackgroundDevice final : public Device {
public:
    // `wake` is called when a job has ended.
    BackgroundDevice(std::unique_ptr<Device> device, Wake wake);

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override {
        return device_->describe(settings);
    }
    [[nodiscard]] std::string why_declines(const Job& job) const override {
        return device_->why_declines(job);
    }
    [[nodiscard]] bool slow_in_double() const override { return device_->slow_in_double(); }

    void start(const Job& job, const ComputeSettings& settings) override;
    // Waits for `ms` at most. It claims all the rows only once the job has ended, and throws
    // whatever the other device threw.
    Timing advance(const Surface& out, Progress& progress, double ms) override;

    Painter& painter() override { return painter_; }
    MemoryManager& memory() override { return device_->memory(); }
    Pacing& pacing() override { return pacing_; }

private:
    // Painting is quick, so it is done on the calling thread.
    struct UploadingPainter final : Painter {
        explicit UploadingPainter(Device& device)
            : inner(device.painter()), on_host(device.memory().host_allocator) {}

        Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                     const Surface& colours, const ComputeSettings& settings) override;
        [[nodiscard]] std::size_t samples_at_a_time(
            const ComputeSettings& settings) const override {
            return inner.samples_at_a_time(settings);
        }

        Painter& inner;
        Surface on_host;  // Colours on their way to OpenGL.
    };

    struct BackgroundPacing final : Pacing {
        BackgroundPacing(Device& device, Worker& thread) : inner(device.pacing()), worker(thread) {}

        bool ready_for(const Job& job, Channels channels,
                       const ComputeSettings& settings) override {
            return inner.ready_for(job, channels, settings);
        }
        bool surely_quick(const Job& job, const ComputeSettings& settings) override {
            return !worker.busy() && inner.surely_quick(job, settings);
        }
        [[nodiscard]] bool works_unattended() const override { return true; }
        void drop() override { worker.cancel(); }
        void drop_and_wait() override;

        Pacing& inner;
        Worker& worker;
    };

    // Each job has its own Run, since the last job may take a moment to notice the cancel.
    struct Run {
        Progress progress;
        Timing timing;  // This and `failure` may be read once the worker is idle.
        std::exception_ptr failure;
    };

    void launch(const Surface& target);

    std::unique_ptr<Device> device_;
    UploadingPainter painter_{*device_};
    Surface results_{device_->memory().host_allocator};  // On their way to OpenGL.
    std::shared_ptr<Run> run_;  // Null until advance() has named the job's surface.
    FinishedRows handed_over_;
    Worker worker_;  // After all that its tasks use, so that it stops before those go away.
    BackgroundPacing pacing_{*device_, worker_};
};

}  // namespace juliascope
