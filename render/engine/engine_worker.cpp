#include "render/engine/engine_worker.h"

#include <fmt/format.h>

#include <utility>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/plan/two_floats.h"

namespace juliascope {

namespace {

// Thrown out of work that is to be done again on another device.
struct Abandoned : std::exception {};

// If there is no room for it, the device is still sound, and smaller buffers would not help. So
// that is no DeviceError, which would have the work tried again.
Surface whole_result(Device& device, Size size, Channels channels) {
    try {
        return {size, channels, device.memory().own_allocator};
    } catch (const DeviceError& error) {
        if (!error.lacks_memory) throw;
        throw std::runtime_error(
            fmt::format("the GPU has too little free memory for a result of {} MiB.",
                        with_commas(size.area() * channels.bytes() >> 20)));
    }
}

}  // namespace

EngineWorker::EngineWorker(Engine& engine, const std::atomic<bool>* cancel)
    : engine_(engine), settings_(engine.settings()), device_(engine.chain()), progress_(cancel) {
    if (settings_.backend == BackendChoice::reference) settings_.shortcuts = false;
}

const Plan& EngineWorker::plan(const Scene& scene, Size size) {
    const Scene plain = scene.unpainted();
    if (!planned_ || planned_->scene != plain || planned_->size != size) {
        const auto make = [&] {
            if (std::optional<Plan> ready = ahead_.take(plain, size)) return *std::move(ready);
            return planner_.plan(plain, size, settings_.shortcuts, progress_.cancel);
        };
        planned_ = {plain, size, timed(ExportStage::planning, make)};
        suit_plan_to_device();  // It may wait for CUDA to start, which is no part of planning.
    }
    return planned_->plan;
}

void EngineWorker::plan_ahead(const Scene& scene, Size size) {
    const DeepPlan* last = planned_ ? planned_job().deep.get() : nullptr;
    if (last == nullptr || last->bytes<double>() <= most_kept_orbit_bytes)
        ahead_.expect(scene.unpainted(), size, settings_.shortcuts, progress_.cancel);
}

void EngineWorker::suit_plan_to_device() {
    Job& job = planned_->plan.job;
    if (job.precision != Precision::deep) return;
    open_device();
    if (device_.run([&] { return device_.first_is_slow_in_double(); }))
        job = in_two_floats_if_exact(job, planned_->scene, progress_.cancel);
}

Painting EngineWorker::painting(const Colouring& colouring, PixelFormat format) {
    const Job& job = planned_->plan.job;
    if (colouring.needs_histogram() && !planned_->histogram) {
        const Job grid = histogram_job(job);
        on_device({grid, counts_only, settings_}, [&](Device& device) {
            const Surface counts(grid.size(), counts_only, device.memory().own_allocator);
            compute(device, grid, settings_, counts);
            planned_->histogram = device.painter().histogram(grid, counts);
        });
    }
    Painting painting = painting_with(colouring, planned_->histogram.value_or(Histogram{}),
                                      planned_->scene.samples);
    painting.format = format;
    return painting;
}

Painting EngineWorker::rough_painting(const Colouring& colouring, bool one_sample) {
    return painting_with(colouring, {}, one_sample ? 1 : planned_->scene.samples);
}

Painting EngineWorker::painting_with(const Colouring& colouring, const Histogram& histogram,
                                     int side) {
    const StageTimer timer(times_, ExportStage::planning);
    if (!tables_ || !tables_->serve(colouring, histogram))
        tables_ = std::make_shared<const ColourTables>(colouring, histogram);
    return {planned_job(), planned_->scene.view, side, tables_};
}

const Surface& EngineWorker::compute(const Job& job, Channels channels) {
    on_device({job, job.channels_for(channels), settings_}, [&](Device& device) {
        rows_computing_ = job.size().height;
        compute(device, job, settings_, output(device, job.size(), job.channels_for(channels)));
    });
    finish_rows(job.size().height);
    return output_.surface;
}

const Surface& EngineWorker::paint(const Painting& painting, RowRange rows) {
    on_device({painting.samples, painting.channels(), settings_}, [&](Device& device) {
        deliver(device, painting, {painting.size.width, rows.count},
                [&](const Surface& out) { paint(device, painting, rows, out); });
    });
    finish_rows(rows.count);
    return output_.surface;
}

void EngineWorker::paint(Device& device, const Painting& painting, RowRange rows,
                         const Surface& out) {
    painter_.start(device, painting, rows, settings_);
    rows_painting_ = rows.count;
    painter_.advance(out, no_deadline);
    stop_if_cancelled();
    account_for(painter_.timing());
}

Surface EngineWorker::compute_in_place(const Job& job, Channels channels) {
    Surface out;
    on_device({job, job.channels_for(channels), settings_}, [&](Device& device) {
        out = Surface();  // That of an earlier try goes first.
        out = whole_result(device, job.size(), job.channels_for(channels));
        rows_computing_ = job.size().height;
        compute(device, job, settings_, out);
    });
    finish_rows(job.size().height);
    return out;
}

Surface EngineWorker::paint_in_place(const Painting& painting) {
    Surface out;
    on_device({painting.samples, painting.channels(), settings_}, [&](Device& device) {
        out = Surface();
        out = whole_result(device, painting.size, {painting.format.channel()});
        paint(device, painting, {0, painting.size.height}, out);
    });
    finish_rows(painting.size.height);
    return out;
}

const Surface& EngineWorker::repaint(const Painting& painting, KeptSamples& kept, int threads) {
    const Rect whole{0, 0, painting.size};
    bool painted = false;
    Offer offer{painting.samples, painting.channels(), settings_};
    offer.settings.insists_on_gpu = true;  // Painting is most of the work, and it is in float.
    on_device(offer, [&](Device& device) {
        std::unique_lock lock(kept.mutex);
        const std::optional<int> gpu = device_.link()->gpu;
        if (gpu) kept.copies.erase(std::nullopt);  // The work has left the CPU.
        const auto copy =
            kept.copies.try_emplace(gpu, std::make_shared<KeptSamples::Copy>()).first->second;
        lock.unlock();
        lock = std::unique_lock(copy->mutex);
        if (!copy->tried) keep_samples(device, painting, *copy, threads);
        lock.unlock();
        if (copy->no_room) {
            kept.no_room = true;
            return;
        }
        stop_if_cancelled();
        deliver(device, painting, whole.size, [&](const Surface& out) {
            account_for(
                device.painter().paint(painting, copy->surface, {whole, whole}, out, settings_));
        });
        painted = true;
    });
    if (!painted) return paint(painting, {0, whole.size.height});
    finish_rows(whole.size.height);
    return output_.surface;
}

void EngineWorker::keep_samples(Device& device, const Painting& painting, KeptSamples::Copy& kept,
                                int threads) {
    kept.no_room = painting.samples.size().area() * painting.bytes_a_sample() >
                   device.memory().share(settings_).budget / 4 * 3;
    kept.surface = Surface(device.memory().own_allocator);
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
    kept.tried = true;
}

void EngineWorker::on_best_device(const Job& job, Channels channels, const DeviceWork& work) {
    Offer offer{job, channels, settings_};
    offer.settings.insists_on_gpu = true;
    const auto on_it = [&](Device& device) {
        progress_.rows = FinishedRows{};
        const Timing timing = work(device, settings_, progress_);
        stop_if_cancelled();
        account_for(timing);
    };
    on_device(offer, on_it, Gpus::first_takes_all);
}

void EngineWorker::on_device(const Offer& offer, const std::function<void(Device&)>& work,
                             Gpus gpus) {
    open_device();
    at_device_ = true;
    for (bool done = false; !done;) {
        progress_.abandoned = false;
        try {
            device_.run([&] {
                const auto booked = settings_.workers > 1 && gpus == Gpus::share_the_work
                                        ? engine_.book_gpu()
                                        : nullptr;
                Device& device = device_.offer(offer, booked.get());
                const auto turn = device.memory().take_turn(offer.job, settings_, progress_);
                work(device);
            });
            engine_.log().add(device_, 1, engine_.settings());
            done = true;
        } catch (const Abandoned&) {
            finish_rows(0);
        }
    }
    at_device_ = false;
}

void EngineWorker::compute(Device& device, const Job& job, const ComputeSettings& settings,
                           const Surface& out) {
    progress_.rows = FinishedRows{};
    job_rows_ = job.size().height;
    const Timing timing = device.compute(job, settings, out, progress_);
    stop_if_cancelled();
    account_for(timing);
}

void EngineWorker::finish_rows(int rows) {
    rows_computing_ = rows_painting_ = 0;
    progress_.rows = FinishedRows{};
    rows_before_ += rows;
}

// Pinned memory, which a GPU copies to quickly, is slow to allocate, so only a second use gets it.
const Surface& EngineWorker::output(Device& device, Size size, Channels channels) {
    // A caller's loop often holds one result while it asks for the next. Two outputs then take
    // turns.
    if (output_.is_kept()) std::swap(output_, spare_);
    if (output_.is_kept()) output_ = Output();
    if (device_.link()->gpu && output_.uses < 2) {
        if (++output_.uses == 2) output_.surface = Surface(device.memory().host_allocator);
    }
    output_.surface.reshape(size, channels);
    return output_.surface;
}

void EngineWorker::deliver(Device& device, const Painting& painting, Size size,
                           const std::function<void(const Surface&)>& paint) {
    if (!painting.for_video) return paint(output(device, size, {painting.format.channel()}));
    if (std::exchange(gpu_of_unpacked_, device_.link()->gpu) != device_.link()->gpu)
        unpacked_ = Surface(device.memory().own_allocator);
    unpacked_.reshape(size, {Channel::rgb});
    paint(unpacked_);
    account_for(device.painter().resample(
        yuv_packing(unpacked_), output(device, yuv_size(size), {Channel::yuv}), settings_));
}

void EngineWorker::account_for(const Timing& timing) {
    times_[ExportStage::iterating] += timing.compute_ms;
    times_[ExportStage::colouring] += timing.paint_ms;
    times_[ExportStage::copying] += timing.copy_ms;
    device_.note_time(timing.compute_ms);
}

void EngineWorker::stop_if_cancelled() const {
    throw_if_cancelled(progress_.cancel);
    if (progress_.abandoned) throw Abandoned();
}

MemoryShare EngineWorker::memory_share() {
    open_device();
    return device_.run([&] { return device_.first().memory().share(settings_); });
}

void EngineWorker::open_device() {
    const std::scoped_lock lock(opening_);
    if (std::exchange(was_opened_, true)) return;
    device_.run([&] { device_.first(); });
    engine_.log().add(device_, 0, engine_.settings());
}

double EngineWorker::rows_done() const {
    const FinishedRows rows = progress_.rows;
    return static_cast<double>(rows_before_) + rows_painting_ * painter_.share_done() +
           1.0 * rows_computing_ * (rows.top + rows.bottom) / job_rows_;
}

}  // namespace juliascope
