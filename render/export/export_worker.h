// One thread of an export. It takes a strip or a frame all the way, from planning through counting
// and colouring to compression. On a GPU each worker has its own stream, and a share of the memory.
#pragma once

#include <mutex>

#include "render/compute/device_chain.h"
#include "render/compute/patch_painter.h"
#include "render/export/stage_times.h"
#include "render/plan/planner.h"

namespace juliascope {

// All the samples of a picture that is painted in many colourings, in a device's own memory.
// Workers share it.
struct KeptSamples {
    std::mutex mutex;
    Surface surface;
    int generation = 0;    // Of the device chain, when they were computed.
    bool no_room = false;  // That device had too little memory, so each colouring computes again.
};

// What did the work, and the state of the chain when that was chosen.
struct DeviceUse {
    std::string description;
    DeviceChain::State chain;
    bool left_to_cpu = false;  // Some of the counting, by a GPU that is slower in double.
};

// What computes throws Cancelled. What it returns is good until the next call.
class ExportWorker {
public:
    ExportWorker(DeviceChain& chain, ComputeSettings settings, const std::atomic<bool>& cancel);

    // It gives the last one again if the scene differs only in its colouring.
    const Plan& plan(const Scene& scene, Size size);
    // These three are of the scene that was planned last.
    [[nodiscard]] const Job& planned_job() const { return planned_->plan.job; }
    Painting painting(const Colouring& colouring, PixelFormat format = {});
    // With no histogram, which would take a device.
    Painting rough_painting(const Colouring& colouring, bool one_sample);

    const Surface& compute(const Job& job, Channels channels);
    const Surface& paint(const Painting& painting, RowRange rows);
    // The whole picture. It computes the samples, with that many threads, only if they are not
    // kept.
    const Surface& repaint(const Painting& painting, KeptSamples& kept, int threads);

    // Adds the time of `work` to that stage.
    template <typename Work>
    decltype(auto) timed(ExportStage stage, Work work) {
        const StageTimer timer(times_, stage);
        return work();
    }

    [[nodiscard]] const std::atomic<bool>& cancel() const { return *progress_.cancel; }

    // It is one of so many that work at once, and has that many threads.
    void set_workers_and_threads(int workers, int threads) {
        settings_.workers = workers;
        settings_.threads = threads;
    }
    MemoryShare memory_share();
    void open_device();
    // The last that it opened, if it has opened one, as it works with that many threads.
    [[nodiscard]] std::optional<DeviceUse> device_use(int threads) const;
    [[nodiscard]] const StageTimes& times() const { return times_; }

    // Any thread may call these four.
    [[nodiscard]] std::string activity() const { return planner_.activity(); }
    [[nodiscard]] double rows_done() const;
    [[nodiscard]] bool at_its_device() const { return at_device_; }
    // Has it start its strip or frame again, on the device that the chain now gives.
    void change_device() { progress_.abandoned = true; }

private:
    struct Planned {
        Scene scene;  // With no colouring.
        Size size;
        Plan plan;
        std::optional<Histogram> histogram{};
    };

    // `job` is what the work computes, if anything. It may have to wait for room for that.
    void on_device(const Job* job, const std::function<void(Device&)>& work);
    void keep_samples(Device& device, const Painting& painting, KeptSamples& kept, int threads);
    Painting painting_with(const Colouring& colouring, const Histogram& histogram, int side);
    void compute(Device& device, const Job& job, const ComputeSettings& settings,
                 const Surface& out);
    const Surface& output(Device& device, Size size, Channels channels);
    void finish_rows(int rows);
    void account_for(const Timing& timing);
    void stop_if_cancelled() const;

    ComputeSettings settings_;
    Planner planner_;
    std::optional<Planned> planned_;
    std::shared_ptr<const ColourTables> tables_;

    ChainedDevice device_;
    DeviceChain::State opened_in_;
    bool left_to_cpu_ = false;
    std::atomic<bool> at_device_{false};
    Progress progress_;
    PatchPainter painter_{progress_};
    Surface output_;
    int outputs_ = 0;  // On this device.

    StageTimes times_;
    std::atomic<int> rows_computing_{0};  // Of a picture, that `progress_` stands for...
    std::atomic<int> job_rows_{1};        // ...once it has come to so many.
    std::atomic<int> rows_painting_{0};
    std::atomic<std::int64_t> rows_before_{0};
};

}  // namespace juliascope
