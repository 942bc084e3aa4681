#include "app/gui/canvas/frame_source.h"
#include "app/gui/window.h"
#include "app/gui/worker.h"
#include "render/core/count_buffer.h"

namespace juliascope {
namespace {

class ThreadedSource final : public FrameSource {
public:
    explicit ThreadedSource(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

    void start(const Job& job, const ComputeSettings& settings) override {
        // Each job has its own record, since the last one may take a moment to notice the cancel.
        run_ = std::make_shared<Run>();
        worker_.replace([this, run = run_, job, settings](const std::atomic<bool>& cancel) {
            try {
                run->progress.cancel = &cancel;
                buffer_.reshape(job.size(), true);
                run->timing = backend_->render(job, settings, buffer_.pixels(), run->progress);
                if (!cancel) run->histogram = backend_->histogram(job, buffer_.pixels());
            } catch (const std::exception&) {
                run->failure = std::current_exception();
            }
        });
    }

    void cancel() override { worker_.cancel(); }

    void advance(CountLayer& layer, double ms) override {
        const bool ended = worker_.wait(ms);
        if (ended && run_->failure) std::rethrow_exception(run_->failure);
        // The worker leaves finished rows alone, and reshapes the buffer only before the first.
        const FinishedRows rows = run_->progress.rows;
        const bool all = rows.top == layer.job().size().height;
        if (rows.top > 0 && (ended || !all)) layer.upload(rows, buffer_.pixels());
    }

    [[nodiscard]] const Histogram& histogram() const override { return run_->histogram; }
    [[nodiscard]] Timing timing() const override { return run_->timing; }

private:
    struct Run {
        Progress progress;
        Timing timing;  // From here on, they may be read once the worker is idle.
        Histogram histogram{};
        std::exception_ptr failure;
    };

    std::unique_ptr<Backend> backend_;
    CountBuffer buffer_;
    std::shared_ptr<Run> run_;
    Worker worker_{Window::wake};  // Last, so that it stops before the rest goes away.
};

}  // namespace

std::unique_ptr<FrameSource> make_threaded_source(std::unique_ptr<Backend> backend) {
    return std::make_unique<ThreadedSource>(std::move(backend));
}

}  // namespace juliascope
