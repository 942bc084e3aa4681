#include "app/gui/background/background_renderer.h"

namespace juliascope {

void BackgroundRenderer::start(const Job& job, const ComputeSettings& settings) {
    // Each job has its own record, since the last one may take a moment to notice the cancel.
    run_ = std::make_shared<Run>();
    run_->height = job.size().height;
    worker_.replace([this, run = run_, job, settings](const std::atomic<bool>& cancel) {
        try {
            run->progress.cancel = &cancel;
            make_room(job.size());
            run->timing = backend_->render(job, settings, buffer_.pixels(), run->progress);
            if (!cancel) run->histogram = backend_->histogram(job, buffer_.pixels());
        } catch (const std::exception&) {
            run->failure = std::current_exception();
        }
    });
}

void BackgroundRenderer::make_room(Size size) {
    const bool grows = result_bytes(size, true) > buffer_.memory().size();
    if (grows) pin_.reset();
    buffer_.reshape(size, true);
    if (grows) pin_ = backend_->pin(buffer_.memory());
}

// The worker leaves finished rows alone, and reshapes the buffer only before the first.
FinishedRows BackgroundRenderer::wait(double ms) {
    const bool ended = worker_.wait(ms);
    if (ended && run_->failure) std::rethrow_exception(run_->failure);
    const FinishedRows rows = run_->progress.rows;
    return ended || rows.top < run_->height ? rows : FinishedRows{};
}

}  // namespace juliascope
