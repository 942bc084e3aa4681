// Lets threads do one part of their work one at a time, in the order of their items.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

#include "render/base/error.h"

namespace juliascope {

class Turns {
public:
    // Each of the `threads` holds one item at a time. An item that fails never takes its turn, so
    // it must set `stop`.
    Turns(int threads, const std::atomic<bool>& stop)
        : wakers_(static_cast<std::size_t>(threads)), stop_(stop) {}

    // Calls `work` once each earlier item has had its turn. Throws Cancelled.
    void take(int item, const std::function<void()>& work) {
        std::unique_lock lock(mutex_);
        while (next_ != item) {
            throw_if_cancelled(&stop_);
            waker(item).wait_for(lock, std::chrono::milliseconds(20));
        }
        lock.unlock();
        work();
        lock.lock();
        waker(++next_).notify_all();
    }

private:
    // With a single condition variable, every turn would wake every thread.
    std::condition_variable& waker(int item) {
        return wakers_[static_cast<std::size_t>(item) % wakers_.size()];
    }

    std::mutex mutex_;
    std::vector<std::condition_variable> wakers_;
    const std::atomic<bool>& stop_;
    int next_ = 0;
};

}  // namespace juliascope
