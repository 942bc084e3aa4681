// The threads of an export. At any moment its workers are at different stages of their strips or
// frames, so those stages overlap. With several GPUs, each strip or frame goes to the one that
// should finish it first.
#pragma once

#include <deque>
#include <functional>

#include "render/base/text.h"
#include "render/engine/engine_worker.h"
#include "render/export/turns.h"

namespace juliascope {

struct ExportControl {
    const std::atomic<bool>* cancel = nullptr;
    std::function<void(double)> on_progress{};  // From 0 to 1, on the calling thread.
    // A larger picture is made in strips. This changes the memory that it takes, and no pixel.
    std::size_t one_piece_pixels = std::size_t{1} << 24;
    // For what the user should know before the work begins. Also on the calling thread.
    std::function<void(const std::string&)> on_notice{};
};

class ExportPool {
public:
    ExportPool(Engine& engine, ExportControl control);

    // Runs `work` on another thread, and meanwhile reports progress and passes on a cancel. Returns
    // false if it was cancelled, and throws if no device opens. If `work` begins by planning one
    // picture, `samples` is that picture's number of samples, so that a GPU can start meanwhile.
    bool supervise(double total_rows, const std::function<void()>& work, double samples = 0);

    void notify(const std::string& sentence) const {
        if (control_.on_notice) control_.on_notice(sentence);
    }
    // What the first worker is preparing, in words for the user, if that may take long.
    [[nodiscard]] std::string activity() const {
        return joined(workers_.front().activity(), shared_.activity());
    }

    // The members from here on are for `work` to call. solo() is one worker, with all the threads.
    EngineWorker& solo();

    // One more worker with all the threads, which in_order() does not use. It is for work that the
    // others take turns at.
    EngineWorker& shared_worker() { return shared_; }

    // If the Engine has not started a GPU yet, announce() tells it how long the CPU would take to
    // paint `painted` and compute `computed` pictures like the one that solo() has planned.
    [[nodiscard]] bool wants_announcement() const { return engine_.gpu_wait_ms().has_value(); }
    void announce(const Colouring& colouring, int painted, int computed);

    // Calls `make` for each item, on several workers at once. What it returns is called on the same
    // worker's thread, in the order of the items, one at a time. Each GPU gets a worker, even
    // beyond `most_workers`.
    using Finish = std::function<void()>;
    void in_order(int items, int most_workers,
                  const std::function<Finish(EngineWorker&, int item)>& make);

    // For the part of `make` that must run for one item at a time, in their order. Every item must
    // call it once.
    void in_turn(int item, const std::function<void()>& work) { turns_->take(item, work); }

    [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()); }
    [[nodiscard]] const std::atomic<bool>* cancel() const { return &stop_; }
    [[nodiscard]] std::size_t one_piece_pixels() const { return control_.one_piece_pixels; }
    // Summed over the workers, so the times can add up to more than the clock's. Do not call this
    // while they work.
    [[nodiscard]] StageTimes times() const;
    // What each stage adds to the wall-clock time. The stage `one_at_a_time` ran on one worker
    // after another, and the other stages on all workers at once.
    [[nodiscard]] StageTimes clock_times(std::optional<ExportStage> one_at_a_time) const;

private:
    // How far the work had come at some time. Two of these give its pace.
    struct Checkpoint {
        double busy_ms = 0;  // How long the first worker has been at its device.
        double share_done = 0;
    };

    // Starts the first GPU, or one more, if the work has turned out to be worth that.
    void reconsider(Checkpoint now, Checkpoint gpu_began);

    Engine& engine_;
    ExportControl control_;
    std::atomic<bool> stop_{false};
    std::deque<EngineWorker> workers_;
    EngineWorker shared_{engine_, &stop_};
    int most_at_once_ = 1;
    std::unique_ptr<Turns> turns_;
};

}  // namespace juliascope
