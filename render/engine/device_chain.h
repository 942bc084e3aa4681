// The devices that could do some work, best first. A device that fails is dropped for all the
// chain's users. A device that declines a job passes only that job on.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "render/engine/double_races.h"

namespace juliascope {

// A place in the chain. Each user opens a device of its own from it.
struct Link {
    std::string name;                               // Completes "cannot use ...".
    std::function<std::unique_ptr<Device>()> open;  // Throws DeviceError.
    std::optional<int> gpu{};                       // None for the CPU.
    bool interop = false;
    std::shared_ptr<DoubleRaces> races{};  // Null if the CPU may not take over jobs in double.
};
using Links = std::vector<std::shared_ptr<const Link>>;

// Any thread may use it.
class DeviceChain {
public:
    struct Failure {
        std::shared_ptr<const Link> link;
        std::string cause;
    };
    // Gives the link of a GPU that is not yet in the chain, if there is one.
    using NextGpu = std::function<std::optional<Link>()>;

    explicit DeviceChain(const std::vector<Link>& links = {}) { reset(links); }
    void reset(const std::vector<Link>& links, NextGpu next_gpu = {});

    // Puts the next GPU behind the other GPUs. Returns whether there was one.
    bool add_gpu();
    // Drops the link, unless another user has done so, and adds the next GPU in its place.
    void fail(const Link& link, const DeviceError& error);

    [[nodiscard]] Links working() const;
    [[nodiscard]] std::vector<Failure> failures() const;
    [[nodiscard]] bool exhausted() const { return working().empty(); }

private:
    mutable std::recursive_mutex mutex_;
    Links working_;
    std::vector<Failure> failures_;
    NextGpu next_gpu_;
};

// One user's devices, each opened when it is first needed.
class ChainedDevice {
public:
    // `on_loss` is called when the work under way is lost with its device or its buffers.
    explicit ChainedDevice(
        DeviceChain& chain, std::function<void()> on_loss = [] {})
        : chain_(chain), on_loss_(std::move(on_loss)) {}

    // Calls `work`, and again each time that the device in use fails: with the same device if that
    // can do with less memory, and else with the next. Throws std::runtime_error, with the last
    // cause, if none is left.
    template <typename Work>
    decltype(auto) run(const Work& work) {
        for (;;) {
            try {
                follow_chain();
                return work();
            } catch (const DeviceError& error) {
                recover(error);
            }
        }
    }

    // These two are for `work` to call, and change the device in use. offer() gives the first
    // device that takes the job, asking `preferred` before the others. It throws
    // std::runtime_error if all decline.
    Device& offer(const Offer& offer, const Link* preferred = nullptr);
    Device& first() { return use(working().front()); }
    // Unlike first(), this does not change the device in use, unless the first must be opened.
    bool first_is_slow_in_double();
    // The device in use has spent `ms` on the job that it took last.
    void note_time(double ms) const;

    // The device in use and its link. Inside run() there always is one.
    [[nodiscard]] Device* get() const { return device_; }
    [[nodiscard]] const Link* link() const { return link_.get(); }
    // Why a better device declined the last job, if one did.
    [[nodiscard]] const std::string& declined() const { return declined_; }

private:
    [[nodiscard]] Links working() const;
    Device& use(const std::shared_ptr<const Link>& link);
    void follow_chain();
    void recover(const DeviceError& error);

    DeviceChain& chain_;
    std::function<void()> on_loss_;
    std::map<std::shared_ptr<const Link>, std::unique_ptr<Device>> opened_;
    std::shared_ptr<const Link> link_;
    Device* device_ = nullptr;
    Offer offer_;
    std::string declined_;
};

}  // namespace juliascope
