#include "render/engine/device_chain.h"

#include <algorithm>

namespace juliascope {
namespace {

std::runtime_error cannot_use(const Link& link, const std::string& cause) {
    return std::runtime_error("cannot use " + link.name + ": " + cause);
}

}  // namespace

void DeviceChain::reset(const std::vector<Link>& links, NextGpu next_gpu) {
    const std::scoped_lock lock(mutex_);
    working_.clear();
    for (const Link& link : links) working_.push_back(std::make_shared<const Link>(link));
    failures_.clear();
    next_gpu_ = std::move(next_gpu);
}

bool DeviceChain::add_gpu() {
    const std::scoped_lock lock(mutex_);
    const std::optional<Link> next = next_gpu_ ? next_gpu_() : std::nullopt;
    if (!next) return false;
    const auto cpu = std::ranges::find_if(working_, [](const auto& link) { return !link->gpu; });
    working_.insert(cpu, std::make_shared<const Link>(*next));
    return true;
}

void DeviceChain::fail(const Link& link, const DeviceError& error) {
    const std::scoped_lock lock(mutex_);
    const auto failed =
        std::ranges::find_if(working_, [&](const auto& one) { return one.get() == &link; });
    if (failed == working_.end()) return;
    failures_.push_back({*failed, error.what()});
    working_.erase(failed);
    add_gpu();
}

Links DeviceChain::working() const {
    const std::scoped_lock lock(mutex_);
    return working_;
}

std::vector<DeviceChain::Failure> DeviceChain::failures() const {
    const std::scoped_lock lock(mutex_);
    return failures_;
}

Device& ChainedDevice::offer(const Offer& offer, const Link* preferred) {
    Links links = working();
    const auto start =
        std::ranges::find_if(links, [&](const auto& link) { return link.get() == preferred; });
    if (start != links.end()) std::rotate(links.begin(), start, start + 1);
    offer_ = offer;
    declined_.clear();
    for (const auto& link : links) {
        // A GPU that has declined would decline again by another path.
        if (!declined_.empty() && link->gpu && link->gpu == link_->gpu) continue;
        Device& device = use(link);
        std::string why = device.why_declines(offer.job);
        if (why.empty() && link->races && device.slow_in_double() &&
            link->races->cpu_wins(offer, device))
            why = "it is faster in double than this GPU. For the GPU, add --backend cuda.";
        if (why.empty()) return device;
        declined_ = why;
    }
    throw cannot_use(*link_, declined_);
}

bool ChainedDevice::first_is_slow_in_double() {
    const auto opened = opened_.find(working().front());
    return (opened != opened_.end() && opened->second ? *opened->second : first()).slow_in_double();
}

void ChainedDevice::note_time(double ms) const {
    if (link_->races) link_->races->note_time(offer_, ms);
}

Links ChainedDevice::working() const {
    Links links = chain_.working();
    if (!links.empty()) return links;
    const DeviceChain::Failure last = chain_.failures().back();
    throw cannot_use(*last.link, last.cause);
}

Device& ChainedDevice::use(const std::shared_ptr<const Link>& link) {
    if (device_ != nullptr && link != link_) device_->pacing().drop();
    link_ = link;  // If the device does not open, recover() blames this link.
    device_ = nullptr;
    std::unique_ptr<Device>& opened = opened_[link];
    if (!opened) opened = link->open();
    device_ = opened.get();
    return *opened;
}

void ChainedDevice::follow_chain() {
    const Links links = chain_.working();
    std::erase_if(opened_,
                  [&](const auto& opened) { return std::ranges::count(links, opened.first) == 0; });
    if (link_ && !opened_.contains(link_)) {
        link_.reset();
        device_ = nullptr;
        on_loss_();
    }
    if (device_ == nullptr) first();
}

void ChainedDevice::recover(const DeviceError& error) {
    if (error.lacks_memory && device_ != nullptr) {
        device_->pacing().drop_and_wait();
        if (device_->memory().make_do_with_less()) return on_loss_();
    }
    chain_.fail(*link_, error);
}

}  // namespace juliascope
