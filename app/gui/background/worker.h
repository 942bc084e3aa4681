// A background thread that cares only about the latest thing asked of it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace juliascope {

// Has the window draw a frame. It is called on other threads than the window's.
using Wake = std::function<void()>;

class Worker {
public:
    // A task should return, or throw Cancelled, soon after `cancel` is set.
    using Task = std::function<void(const std::atomic<bool>& cancel)>;

    // `on_idle` is called whenever it has run out of tasks.
    explicit Worker(Wake on_idle = {});
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    // Neither of these waits for the task that it cancels.
    void replace(Task task);
    void cancel() { replace({}); }

    [[nodiscard]] bool busy() const;

    // Returns whether the worker became idle in time.
    bool wait(double ms) const;

    // Gives the cause, once, if a task has thrown.
    std::optional<std::string> take_failure();

private:
    void run();

    Wake on_idle_;
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    Task next_;
    std::exception_ptr failure_;
    bool running_ = false;
    bool stopping_ = false;
    std::atomic<bool> cancel_{false};
    std::thread thread_;
};

// A value that a task writes and the window reads.
template <typename T>
class Shared {
public:
    [[nodiscard]] T get() const {
        const std::scoped_lock lock(mutex_);
        return value_;
    }

    template <typename Change>
    void change(Change change) {
        const std::scoped_lock lock(mutex_);
        change(value_);
    }

    void set(T value) {
        change([&](T& old) { old = std::move(value); });
    }

private:
    mutable std::mutex mutex_;
    T value_{};
};

}  // namespace juliascope
