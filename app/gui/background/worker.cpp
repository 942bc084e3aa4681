#include "app/gui/background/worker.h"

#include <utility>

#include "render/base/error.h"

namespace juliascope {
namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): what the task holds must go before the lock.
std::exception_ptr attempt(Worker::Task task, const std::atomic<bool>& cancel) {
    try {
        task(cancel);
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const std::exception&) {
        return std::current_exception();
    }
    return nullptr;
}

}  // namespace

Worker::Worker(Wake on_idle) : on_idle_(std::move(on_idle)), thread_([this] { run(); }) {}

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

std::optional<std::string> Worker::take_failure() {
    const std::scoped_lock lock(mutex_);
    try {
        if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    } catch (const std::exception& error) {
        return cause_of(error);
    }
    return std::nullopt;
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
        const std::exception_ptr failure = attempt(std::move(task), cancel_);
        lock.lock();
        if (failure) failure_ = failure;
        running_ = false;
        changed_.notify_all();
        if (!next_ && on_idle_) on_idle_();
    }
}

}  // namespace juliascope
