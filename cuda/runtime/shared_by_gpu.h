// For what all the devices that are open on one GPU have in common.
#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace juliascope {

// The one T of that GPU, for as long as anyone holds it. `make` is called if no one does.
template <typename T, typename Make>
std::shared_ptr<T> shared_by_gpu(int device, const Make& make) {
    static std::mutex mutex;
    static std::map<int, std::weak_ptr<T>> in_use;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<T> shared = in_use[device].lock();
    if (!shared) in_use[device] = shared = make();
    return shared;
}

}  // namespace juliascope
