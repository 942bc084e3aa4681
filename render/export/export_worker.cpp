#include "render/export/export_worker.h"

#include "render/base/error.h"

namespace juliascope {

ExportWorker::ExportWorker(DeviceChain& chain, ComputeSettings settings,
                           const std::atomic<bool>& cancel)
    : chain_(chain),
      settings_(std::move(settings)),
      device_(chain,
              [this](Device& device) {
                  painter_.use(device);
                  output_ = Surface();
                  outputs_ = 0;
              }),
      painter_(&cancel),
      progress_(&cancel) {
    if (settings_.backend == BackendChoice::reference) settings_.shortcuts = false;
}

const Plan& ExportWorker::plan(const Scene& scene, Size size) {
    Scene plain = scene;
    plain.colouring = {};
    if (!planned_ || planned_->scene != plain || planned_->size != size) {
        const StageTimer timer(times_, ExportStage::planning);
        planned_ = {plain, size, planner_.plan(plain, size, settings_.shortcuts, progress_.cancel)};
    }
    return planned_->plan;
}

Painting ExportWorker::painting(const Colouring& colouring) {
    const Job& job = planned_->plan.job;
    if (colouring.mode == ColourMode::histogram && !planned_->histogram) {
        planned_->histogram = device_.run([&](Device& device) {
            const Job grid = histogram_job(job);
            const Surface counts(grid.size(), counts_only, device.own_allocator());
            compute(device, grid, settings_, counts);
            return device.histogram(grid, counts);
        });
    }
    return painting_with(colouring, planned_->histogram.value_or(Histogram{}),
                         planned_->scene.samples);
}

Painting ExportWorker::rough_painting(const Colouring& colouring, bool one_sample) {
    return painting_with(colouring, {}, one_sample ? 1 : planned_->scene.samples);
}

Painting ExportWorker::painting_with(const Colouring& colouring, const Histogram& histogram,
                                     int side) {
    const StageTimer timer(times_, ExportStage::planning);
    if (!tables_ || !tables_->serve(colouring, histogram))
        tables_ = std::make_shared<const ColourTables>(colouring, histogram);
    return {planned_job(), planned_->scene.view, side, tables_};
}

std::span<const std::uint32_t> ExportWorker::counts(const Job& job) {
    device_.run([&](Device& device) {
        rows_computing_ = job.size().height;
        compute(device, job, settings_, output(device, job.size(), counts_only));
    });
    rows_before_ += job.size().height;
    return output_.counts();
}

std::span<const Rgb> ExportWorker::paint(const Painting& painting, RowRange rows) {
    device_.run([&](Device& device) {
        painter_.start(painting, rows, settings_);
        rows_painting_ = rows.count;
        painter_.advance(output(device, {painting.size.width, rows.count}, {Channel::rgb}),
                         no_deadline);
    });
    stop_if_cancelled();
    account_for(painter_.timing());
    rows_painting_ = 0;
    rows_before_ += rows.count;
    return output_.colours();
}

std::span<const Rgb> ExportWorker::repaint(const Painting& painting, KeptSamples& kept,
                                           int threads) {
    const Rect whole{0, 0, painting.size};
    device_.run([&](Device& device) {
        std::unique_lock lock(kept.mutex);
        if (kept.generation != device_.generation()) {
            ComputeSettings settings = settings_;
            settings.threads = threads;
            kept.generation = 0;
            kept.surface =
                Surface(painting.samples.size(), painting.channels(), device.own_allocator());
            rows_computing_ = whole.size.height;
            compute(device, painting.samples, settings, kept.surface);
            kept.generation = device_.generation();
        }
        const Surface samples = kept.surface;
        lock.unlock();
        stop_if_cancelled();
        account_for(device.paint(painting, samples, {whole, whole},
                                 output(device, whole.size, {Channel::rgb}), settings_));
    });
    rows_before_ += whole.size.height;
    return output_.colours();
}

void ExportWorker::compute(Device& device, const Job& job, const ComputeSettings& settings,
                           const Surface& out) {
    job_rows_ = job.size().height;
    const Timing timing = device.compute(job, settings, out, progress_);
    stop_if_cancelled();
    account_for(timing);
    rows_computing_ = 0;
    progress_.rows = FinishedRows{};
}

// Memory that the device copies to quickly takes time to get, so only a second use asks for it.
const Surface& ExportWorker::output(Device& device, Size size, Channels channels) {
    if (++outputs_ == 2) output_ = Surface(device.host_allocator());
    output_.reshape(size, channels);
    return output_;
}

void ExportWorker::account_for(const Timing& timing) {
    times_[ExportStage::iterating] += timing.compute_ms;
    times_[ExportStage::colouring] += timing.paint_ms;
    times_[ExportStage::copying] += timing.copy_ms;
    // An estimate can be too low, as for a film that gets harder. One that has been outrun twice
    // over is replaced.
    chain_.expect((times_[ExportStage::iterating] + times_[ExportStage::colouring]) / 2);
}

void ExportWorker::stop_if_cancelled() const {
    if (progress_.cancelled()) throw Cancelled();
}

std::string ExportWorker::describe_device() {
    return device_.run([&](Device& device) { return device.describe(settings_); });
}

double ExportWorker::rows_done() const {
    const FinishedRows rows = progress_.rows;
    return static_cast<double>(rows_before_) + rows_painting_ * painter_.share_done() +
           1.0 * rows_computing_ * (rows.top + rows.bottom) / job_rows_;
}

}  // namespace juliascope
