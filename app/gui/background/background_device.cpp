#include "app/gui/background/background_device.h"

namespace juliascope {
namespace {

constexpr double a_day_ms = 1e8;  // A clock cannot add infinity.

}  // namespace

BackgroundDevice::BackgroundDevice(std::unique_ptr<Device> device, Wake wake)
    : device_(std::move(device)), worker_(std::move(wake)) {}

void BackgroundDevice::start(const Job& job, const ComputeSettings& settings) {
    Device::start(job, settings);
    worker_.cancel();
    run_.reset();
    handed_over_ = {};
}

// The task's copy of the surface keeps the memory alive, whatever the window does with its own.
void BackgroundDevice::launch(const Surface& target) {
    run_ = std::make_shared<Run>();
    worker_.replace([this, run = run_, own = task, target](const std::atomic<bool>& cancel) {
        try {
            run->progress.cancel = &cancel;
            run->timing = device_->compute(own.job, own.settings, target, run->progress);
        } catch (const std::exception&) {
            run->failure = std::current_exception();
        }
    });
}

Timing BackgroundDevice::advance(const Surface& out, Progress& progress, double ms) {
    const bool uploads = out.place() == Place::opengl;
    if (!run_) {
        if (uploads) results_.reshape(out.size(), out.channels());
        launch(uploads ? results_ : out);
    }
    const bool ended = worker_.wait(std::min(ms, a_day_ms));
    if (ended && run_->failure) std::rethrow_exception(run_->failure);

    // The worker leaves finished rows alone.
    const int height = out.size().height;
    if (const FinishedRows rows = run_->progress.rows; ended || rows.top < height) {
        for (const RowRange fresh : rows_since(handed_over_, rows, height)) {
            if (uploads) out.copy_rows(results_, fresh);
        }
        handed_over_ = rows;
    }
    progress.rows = handed_over_;
    return ended ? run_->timing : Timing{};
}

void BackgroundDevice::BackgroundPacing::drop_and_wait() {
    worker.cancel();
    worker.wait(a_day_ms);
}

Timing BackgroundDevice::UploadingPainter::paint(const Painting& painting, const Surface& samples,
                                                 const Patch& patch, const Surface& colours,
                                                 const ComputeSettings& settings) {
    if (colours.place() != Place::opengl)
        return inner.paint(painting, samples, patch, colours, settings);
    on_host.reshape(colours.size(), colours.channels());
    const Timing timing = inner.paint(painting, samples, patch, on_host, settings);
    colours.copy_rows(on_host, {patch.painted.y - patch.top, patch.painted.size.height});
    return timing;
}

}  // namespace juliascope
