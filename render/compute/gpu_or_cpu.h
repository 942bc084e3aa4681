// For a GPU that is slow in double, as consumer cards are. It times both devices on the first large
// job in double of each kind, and gives such jobs to the faster. The GPU still does all the rest,
// and all the painting. Which of them counts changes no count.
#pragma once

#include <mutex>

#include "render/compute/device.h"

namespace juliascope {

// What the races have shown. The devices of one chain share it.
class DoubleRaces {
public:
    // `threads` are all those that the CPU has for the work, as in ComputeSettings.
    explicit DoubleRaces(int threads = 0) : threads_(threads) {}

    // With no race, and so false if there has been none.
    [[nodiscard]] bool cpu_has_won(const Job& job, const ComputeSettings& settings);
    // Runs a race if one is due. That takes some tens of milliseconds.
    bool cpu_wins(const Job& job, Channels channels, const ComputeSettings& settings, Device& gpu,
                  Device& cpu);
    // A race on a light job says little about a heavy one, so such a job brings on another.
    void note_time(const Job& job, Channels channels, const ComputeSettings& settings, double ms);

private:
    struct Result {
        std::shared_ptr<const Program> program;
        Precision precision;
        int threads;
        bool traced;
        bool cpu_won = false;
        bool due = true;
        double holds_up_to_ms = 0;
    };

    Result& result_for(const Job& job, const ComputeSettings& settings, bool traced);

    int threads_;
    std::mutex mutex_;
    std::vector<Result> results_;
};

class GpuOrCpu final : public Device {
public:
    GpuOrCpu(std::unique_ptr<Device> gpu, std::unique_ptr<Device> cpu,
             std::shared_ptr<DoubleRaces> races)
        : gpu_(std::move(gpu)), cpu_(std::move(cpu)), races_(std::move(races)) {}

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override {
        return counting_->describe(settings);
    }
    void start(const Job& job, const ComputeSettings& settings) override;
    Timing advance(const Surface& out, Progress& progress, double ms) override;
    bool surely_quick(const Job& job, const ComputeSettings& settings) override;
    [[nodiscard]] bool works_unattended() const override { return counting_->works_unattended(); }
    void drop() override { counting_->drop(); }

    // The rest is the GPU's.
    bool ready_for(const Job& job, Channels channels, const ComputeSettings& settings) override {
        return gpu_->ready_for(job, channels, settings);
    }
    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override {
        return gpu_->paint(painting, samples, patch, colours, settings);
    }
    [[nodiscard]] bool paints_from_screen_memory() const override {
        return gpu_->paints_from_screen_memory();
    }
    Histogram histogram(const Job& job, const Surface& results) override {
        return gpu_->histogram(job, results);
    }
    [[nodiscard]] Allocator own_allocator() const override { return gpu_->own_allocator(); }
    [[nodiscard]] Allocator host_allocator() const override { return gpu_->host_allocator(); }
    [[nodiscard]] std::size_t samples_at_a_time(const ComputeSettings& settings) const override {
        return gpu_->samples_at_a_time(settings);
    }
    MemoryShare memory_share(const ComputeSettings& settings) override {
        return gpu_->memory_share(settings);
    }
    std::shared_ptr<void> take_turn(const Job& job, const ComputeSettings& settings,
                                    const Progress& progress) override {
        return gpu_->take_turn(job, settings, progress);
    }
    bool make_do_with_less() override { return gpu_->make_do_with_less(); }

private:
    void choose(Channels channels);
    Timing advance_on_cpu(const Surface& out, Progress& progress, double ms);

    std::unique_ptr<Device> gpu_;
    std::unique_ptr<Device> cpu_;
    std::shared_ptr<DoubleRaces> races_;
    Device* counting_ = gpu_.get();
    bool chosen_ = false;
    Surface results_;  // The CPU's, on their way to the GPU's memory.
    FinishedRows copied_;
};

}  // namespace juliascope
