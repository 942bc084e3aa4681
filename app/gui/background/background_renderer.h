// Runs a back end off the window's thread, and hands over its rows as they are finished.
#pragma once

#include "app/gui/background/worker.h"
#include "render/compute/backend.h"
#include "render/compute/count_buffer.h"

namespace juliascope {

class BackgroundRenderer {
public:
    BackgroundRenderer(std::unique_ptr<Backend> backend, Wake wake)
        : backend_(std::move(backend)), worker_(std::move(wake)) {}

    // Both drop the job that is under way.
    void start(const Job& job, const ComputeSettings& settings);
    void cancel() { worker_.cancel(); }

    // Waits for `ms` at most, and gives the rows of pixels() that may be read. It gives them all
    // only once the job has ended. Throws whatever the back end threw.
    FinishedRows wait(double ms);
    [[nodiscard]] Pixels pixels() const { return buffer_.pixels(); }

    // Both are valid once all the rows are.
    [[nodiscard]] const Histogram& histogram() const { return run_->histogram; }
    [[nodiscard]] Timing timing() const { return run_->timing; }

private:
    struct Run {
        int height = 0;
        Progress progress;
        Timing timing;  // From here on, they may be read once the worker is idle.
        Histogram histogram{};
        std::exception_ptr failure;
    };

    void make_room(Size size);

    std::unique_ptr<Backend> backend_;
    CountBuffer buffer_;
    std::shared_ptr<void> pin_;  // After the memory that it pins.
    std::shared_ptr<Run> run_;
    Worker worker_;  // Last, so that it stops before the rest goes away.
};

}  // namespace juliascope
