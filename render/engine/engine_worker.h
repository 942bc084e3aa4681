// One thread's way through an Engine: it plans a scene, and has a device count and paint it. An
// export has one for each thread. On a GPU each has its own stream, and a share of the memory.
#pragma once

#include <mutex>

#include "render/engine/engine.h"
#include "render/engine/stage_times.h"
#include "render/paint/patch_painter.h"
#include "render/plan/plans_ahead.h"

namespace juliascope {

// Several plans may be held at once if the reference orbits of each take at most this much.
constexpr std::size_t most_kept_orbit_bytes = std::size_t{32} << 20;

// All the samples of a picture that is painted in many colourings. Workers share them.
struct KeptSamples {
    struct Copy {
        std::mutex mutex;
        Surface surface;
        bool tried = false;
        bool no_room = false;  // The device had too little memory, so each colouring counts again.
    };

    std::mutex mutex;
    std::map<std::optional<int>, std::shared_ptr<Copy>> copies;  // By GPU, or for the CPU.
    std::atomic<bool> no_room{false};                            // True if any copy had no room.
};

// The functions that compute throw Cancelled. A `const&` that they return is good until the next
// call, and a copy of a Surface for as long as it is kept.
class EngineWorker {
public:
    EngineWorker(Engine& engine, const std::atomic<bool>* cancel);
    void cancel_by(const std::atomic<bool>* cancel) { progress_.cancel = cancel; }

    // Gives the last plan again if the scene differs only in its colouring.
    const Plan& plan(const Scene& scene, Size size);
    // Starts on a plan that plan() will probably be asked for. It does nothing while reference
    // orbits are so large that only one plan should hold any.
    void plan_ahead(const Scene& scene, Size size);
    // These three are of the scene that was planned last.
    [[nodiscard]] const Job& planned_job() const { return planned_->plan.job; }
    Painting painting(const Colouring& colouring, PixelFormat format = {});
    // As painting(), but with no histogram, since computing one needs a device.
    Painting rough_painting(const Colouring& colouring, bool one_sample);

    const Surface& compute(const Job& job, Channels channels);
    const Surface& paint(const Painting& painting, RowRange rows);
    // Paints the whole picture. Computes the samples, on `threads` threads, unless `kept` has them.
    const Surface& repaint(const Painting& painting, KeptSamples& kept, int threads);

    // As compute() and paint(), but into new memory of the device's own, with no copy to the host.
    Surface compute_in_place(const Job& job, Channels channels);
    Surface paint_in_place(const Painting& painting);
    // For work whose surfaces stay in a device's memory from one call to the next. The first GPU
    // that takes `job` gets the work, even if the CPU is faster in double. If it fails, the next
    // device does.
    using DeviceWork = std::function<Timing(Device&, const ComputeSettings&, Progress&)>;
    void on_best_device(const Job& job, Channels channels, const DeviceWork& work);
    // Counts those rows of a picture as done.
    void finish_rows(int rows);
    // The device that did the last job, and its link in the chain.
    [[nodiscard]] const ChainedDevice& device() const { return device_; }

    // Adds the time of `work` to that stage.
    template <typename Work>
    decltype(auto) timed(ExportStage stage, const Work& work) {
        const StageTimer timer(times_, stage);
        return work();
    }

    // Only for a worker that was given a cancel flag.
    [[nodiscard]] const std::atomic<bool>& cancel() const { return *progress_.cancel; }

    // This worker is one of `workers` that run at once, and has `threads` threads of its own.
    void set_workers_and_threads(int workers, int threads) {
        settings_.workers = workers;
        settings_.threads = threads;
    }
    // On a card that is slow in double, the plan may go from deep to deep-2float. plan() does this
    // too, so call it only if the first device has changed since.
    void suit_plan_to_device();

    // These two are for the first device in the chain.
    MemoryShare memory_share();
    void open_device();
    [[nodiscard]] const StageTimes& times() const { return times_; }

    // Any thread may call these four.
    [[nodiscard]] std::string activity() const { return planner_.activity(); }
    [[nodiscard]] double rows_done() const;
    [[nodiscard]] bool at_its_device() const { return at_device_; }
    // Makes the worker start its strip or frame again, on the device that the chain now gives.
    void change_device() { progress_.abandoned = true; }

private:
    struct Planned {
        Scene scene;  // With no colouring.
        Size size;
        Plan plan;
        std::optional<Histogram> histogram{};
    };

    // Results in host memory.
    struct Output {
        [[nodiscard]] bool is_kept() const { return surface.memory().use_count() > 1; }

        Surface surface;
        int uses = 0;  // How often a GPU has filled it.
    };

    enum class Gpus { share_the_work, first_takes_all };
    // Calls `work` with a device that takes the job, once that device has room for it.
    void on_device(const Offer& offer, const std::function<void(Device&)>& work,
                   Gpus gpus = Gpus::share_the_work);
    void keep_samples(Device& device, const Painting& painting, KeptSamples::Copy& kept,
                      int threads);
    void paint(Device& device, const Painting& painting, RowRange rows, const Surface& out);
    Painting painting_with(const Colouring& colouring, const Histogram& histogram, int side);
    void compute(Device& device, const Job& job, const ComputeSettings& settings,
                 const Surface& out);
    const Surface& output(Device& device, Size size, Channels channels);
    // Has `paint` fill a surface with the painting's colours, and leaves the result in `output_`.
    void deliver(Device& device, const Painting& painting, Size size,
                 const std::function<void(const Surface&)>& paint);
    void account_for(const Timing& timing);
    void stop_if_cancelled() const;

    Engine& engine_;
    ComputeSettings settings_;
    Planner planner_;
    PlansAhead ahead_;
    std::optional<Planned> planned_;
    std::shared_ptr<const ColourTables> tables_;

    ChainedDevice device_;
    std::mutex opening_;
    bool was_opened_ = false;
    std::atomic<bool> at_device_{false};
    Progress progress_;
    PatchPainter painter_{progress_};
    Output output_;
    Output spare_;
    // A video's frame in RGB, in the memory of that GPU, or else the host's.
    Surface unpacked_;
    std::optional<int> gpu_of_unpacked_;

    StageTimes times_;
    // The job under way has `job_rows_` rows of samples, for `rows_computing_` rows of the picture.
    std::atomic<int> rows_computing_{0};
    std::atomic<int> job_rows_{1};
    std::atomic<int> rows_painting_{0};
    std::atomic<std::int64_t> rows_before_{0};
};

}  // namespace juliascope
