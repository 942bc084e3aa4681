#include "render/export/export_worker.h"

#include "render/base/error.h"

namespace juliascope {

namespace {

// Thrown out of work that is to be done again on another device.
struct Abandoned : std::exception {};

}  // namespace

ExportWorker::ExportWorker(DeviceChain& chain, ComputeSettings settings,
                           const std::atomic<bool>& cancel)
    : settings_(std::move(settings)),
      device_(chain,
              [this, &chain](Device& device) {
                  opened_in_ = chain.state();
                  painter_.use(device);
                  output_ = Surface();
                  outputs_ = 0;
              }),
      progress_(&cancel) {
    if (settings_.backend == BackendChoice::reference) settings_.shortcuts = false;
}

const Plan& ExportWorker::plan(const Scene& scene, Size size) {
    const Scene plain = scene.unpainted();
    if (!planned_ || planned_->scene != plain || planned_->size != size) {
        const StageTimer timer(times_, ExportStage::planning);
        planned_ = {plain, size, planner_.plan(plain, size, settings_.shortcuts, progress_.cancel)};
    }
    return planned_->plan;
}

Painting ExportWorker::painting(const Colouring& colouring, PixelFormat format) {
    const Job& job = planned_->plan.job;
    if (colouring.mode == ColourMode::histogram && !planned_->histogram) {
        on_device(&job, [&](Device& device) {
            const Job grid = histogram_job(job);
            const Surface counts(grid.size(), counts_only, device.own_allocator());
            compute(device, grid, settings_, counts);
            planned_->histogram = device.histogram(grid, counts);
        });
    }
    Painting painting = painting_with(colouring, planned_->histogram.value_or(Histogram{}),
                                      planned_->scene.samples);
    painting.format = format;
    return painting;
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

const Surface& ExportWorker::compute(const Job& job, Channels channels) {
    on_device(&job, [&](Device& device) {
        rows_computing_ = job.size().height;
        compute(device, job, settings_, output(device, job.size(), job.channels_for(channels)));
    });
    finish_rows(job.size().height);
    return output_;
}

const Surface& ExportWorker::paint(const Painting& painting, RowRange rows) {
    on_device(&painting.samples, [&](Device& device) {
        painter_.start(painting, rows, settings_);
        rows_painting_ = rows.count;
        painter_.advance(
            output(device, {painting.size.width, rows.count}, {painting.format.channel()}),
            no_deadline);
        stop_if_cancelled();
    });
    account_for(painter_.timing());
    finish_rows(rows.count);
    return output_;
}

const Surface& ExportWorker::repaint(const Painting& painting, KeptSamples& kept, int threads) {
    const Rect whole{0, 0, painting.size};
    bool painted = false;
    on_device(&painting.samples, [&](Device& device) {
        std::unique_lock lock(kept.mutex);
        if (kept.generation != device_.generation()) keep_samples(device, painting, kept, threads);
        if (kept.no_room) return;
        const Surface samples = kept.surface;
        lock.unlock();
        stop_if_cancelled();
        account_for(device.paint(painting, samples, {whole, whole},
                                 output(device, whole.size, {painting.format.channel()}),
                                 settings_));
        painted = true;
    });
    if (!painted) return paint(painting, {0, whole.size.height});
    finish_rows(whole.size.height);
    return output_;
}

void ExportWorker::keep_samples(Device& device, const Painting& painting, KeptSamples& kept,
                                int threads) {
    kept.generation = 0;
    kept.no_room = painting.samples.size().area() * painting.channels().bytes() >
                   device.memory_share(settings_).budget / 4 * 3;
    kept.surface = Surface(device.own_allocator());
    try {
        if (!kept.no_room) kept.surface.reshape(painting.samples.size(), painting.channels());
    } catch (const std::exception&) {
        kept.no_room = true;  // If the device has failed outright, painting will show that.
    }
    if (!kept.no_room) {
        ComputeSettings settings = settings_;
        settings.threads = threads;
        rows_computing_ = painting.size.height;
        compute(device, painting.samples, settings, kept.surface);
    }
    kept.generation = device_.generation();
}

void ExportWorker::on_device(const Job* job, const std::function<void(Device&)>& work) {
    at_device_ = true;
    for (bool done = false; !done;) {
        progress_.abandoned = false;
        try {
            device_.run([&](Device& device) {
                const std::shared_ptr<void> turn =
                    job != nullptr ? device.take_turn(*job, settings_, progress_) : nullptr;
                work(device);
                if (turn) painter_.use(device);  // That frees its samples.
            });
            done = true;
        } catch (const Abandoned&) {
            finish_rows(0);
        }
    }
    at_device_ = false;
}

void ExportWorker::compute(Device& device, const Job& job, const ComputeSettings& settings,
                           const Surface& out) {
    progress_.rows = FinishedRows{};
    job_rows_ = job.size().height;
    const Timing timing = device.compute(job, settings, out, progress_);
    stop_if_cancelled();
    account_for(timing);
}

void ExportWorker::finish_rows(int rows) {
    rows_computing_ = rows_painting_ = 0;
    progress_.rows = FinishedRows{};
    rows_before_ += rows;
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
    left_to_cpu_ = left_to_cpu_ || timing.left_to_cpu;
}

void ExportWorker::stop_if_cancelled() const {
    if (*progress_.cancel) throw Cancelled();
    if (progress_.abandoned) throw Abandoned();
}

MemoryShare ExportWorker::memory_share() {
    MemoryShare share;
    on_device(nullptr, [&](Device& device) { share = device.memory_share(settings_); });
    return share;
}

void ExportWorker::open_device() {
    on_device(nullptr, [](Device& /*device*/) {});
}

std::optional<DeviceUse> ExportWorker::device_use(int threads) const {
    if (device_.get() == nullptr) return std::nullopt;
    ComputeSettings settings = settings_;
    settings.threads = threads;
    return DeviceUse{device_.get()->describe(settings), opened_in_, left_to_cpu_};
}

double ExportWorker::rows_done() const {
    const FinishedRows rows = progress_.rows;
    return static_cast<double>(rows_before_) + rows_painting_ * painter_.share_done() +
           1.0 * rows_computing_ * (rows.top + rows.bottom) / job_rows_;
}

}  // namespace juliascope
