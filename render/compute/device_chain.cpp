#include "render/compute/device_chain.h"

namespace juliascope {

void DeviceChain::reset(std::vector<Link> links) {
    const std::scoped_lock lock(mutex_);
    links_ = std::move(links);
    failed_.assign(links_.size(), false);
    expected_ms_ = 0;
    state_.cause.clear();
    ++state_.generation;
    choose();
}

void DeviceChain::expect(double ms) {
    const std::scoped_lock lock(mutex_);
    expected_ms_ = std::max(expected_ms_, ms);
    choose();
}

void DeviceChain::step_down(int generation, const DeviceError& error) {
    const std::scoped_lock lock(mutex_);
    if (generation != state_.generation || state_.link == links_.size()) return;
    failed_[state_.link] = true;
    state_.cause = error.what();
    choose();
}

void DeviceChain::choose() {
    state_.waiting_ms.reset();
    std::size_t link = 0;
    for (; link < links_.size(); ++link) {
        if (failed_[link]) continue;
        if (links_[link].start_ms <= expected_ms_) break;
        state_.waiting_ms = links_[link].start_ms;
    }
    if (link != state_.link) ++state_.generation;
    state_.link = link;
}

DeviceChain::State DeviceChain::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

bool DeviceChain::exhausted() const {
    const std::scoped_lock lock(mutex_);
    return state_.link == links_.size();
}

std::pair<std::unique_ptr<Device>, int> DeviceChain::open() {
    for (;;) {
        std::unique_lock lock(mutex_);
        if (state_.link == links_.size())
            throw std::runtime_error("cannot use " + links_.back().name + ": " + state_.cause);
        const Link link = links_[state_.link];
        const int generation = state_.generation;
        lock.unlock();  // Opening can take a third of a second.
        try {
            return {link.open(), generation};
        } catch (const DeviceError& error) {
            step_down(generation, error);
        }
    }
}

Device& ChainedDevice::current() {
    if (generation_ != chain_.state().generation) {
        device_.reset();
        std::tie(device_, generation_) = chain_.open();
        on_change_(*device_);
    }
    return *device_;
}

}  // namespace juliascope
