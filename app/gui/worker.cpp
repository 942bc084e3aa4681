#include "app/gui/worker.h"

#include <utility>

namespace juliascope {

Worker::Worker(std::function<void()> on_idle)
    : on_idle_(std::move(on_idle)), thread_([this] { run(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    cancel();
    thread_.join();
}

void Worker::replace(Task task) {
    const std::scoped_lock lock(mutex_);
    next_ = std::move(task);
    cancel_ = true;
    changed_.notify_all();
}

bool Worker::busy() const {
    const std::scoped_lock lock(mutex_);
    return running_ || next_;
}

bool Worker::wait(double ms) const {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, std::chrono::duration<double, std::milli>(ms),
                             [&] { return !running_ && !next_; });
}

void Worker::run() {
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return stopping_ || next_; });
        if (stopping_) return;
        Task task = std::exchange(next_, {});
        cancel_ = false;
        running_ = true;
        lock.unlock();
        std::exchange(task, {})(cancel_);
        lock.lock();
        running_ = false;
        changed_.notify_all();
        if (!next_ && on_idle_) on_idle_();
    }
}

}  // namespace juliascope
