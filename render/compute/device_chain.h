// The devices that could do some work, best first. When one fails, the chain steps down to the next
// for all of its users, and can always say why. One that is slow to start is passed over until the
// work is known to be worth that. Any thread may use it.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "render/compute/device.h"

namespace juliascope {

class DeviceChain {
public:
    struct Link {
        std::string name;                               // It completes "cannot use ...".
        std::function<std::unique_ptr<Device>()> open;  // Throws DeviceError.
        double start_ms = 0;  // It is passed over while the work seems to be less than this.
    };

    struct State {
        std::size_t link = 0;  // In use. One past the last if all have failed.
        int generation = 0;    // Changes whenever the devices opened so far must be replaced.
        std::string cause;     // Of the last failure, if there has been one.
        std::optional<double> waiting_ms;  // The start_ms of a better link that is passed over.
    };

    explicit DeviceChain(std::vector<Link> links = {}) { reset(std::move(links)); }

    void reset(std::vector<Link> links);
    // The work would take about this long without the links that are being passed over.
    void expect(double ms);
    // Does nothing if the chain has moved on since `generation`.
    void step_down(int generation, const DeviceError& error);

    [[nodiscard]] State state() const;
    [[nodiscard]] bool exhausted() const;

    // A new device from the link in use, with its generation. Throws std::runtime_error, with the
    // last cause, if none is left.
    std::pair<std::unique_ptr<Device>, int> open();

private:
    void choose();

    mutable std::mutex mutex_;
    std::vector<Link> links_;
    std::vector<bool> failed_;
    double expected_ms_ = 0;
    State state_;
};

// One user's device, which follows the chain.
class ChainedDevice {
public:
    // `on_change` is called with each new device, to forget what belonged to the one before.
    ChainedDevice(DeviceChain& chain, std::function<void(Device&)> on_change)
        : chain_(chain), on_change_(std::move(on_change)) {}

    // Calls `work` with the device. If that fails, it calls it again: with the same device if that
    // can do with less memory, and else with the next.
    template <typename Work>
    decltype(auto) run(const Work& work) {
        for (;;) {
            try {
                return work(current());
            } catch (const DeviceError& error) {
                if (error.lacks_memory && device_ && device_->make_do_with_less()) {
                    on_change_(*device_);
                } else {
                    chain_.step_down(generation_, error);
                }
            }
        }
    }

    // The last that was opened, if any was.
    [[nodiscard]] Device* get() const { return device_.get(); }
    [[nodiscard]] int generation() const { return generation_; }

private:
    Device& current();

    DeviceChain& chain_;
    std::function<void(Device&)> on_change_;
    std::unique_ptr<Device> device_;
    int generation_ = 0;
};

}  // namespace juliascope
