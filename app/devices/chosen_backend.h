// The back end that the settings ask for. `auto` is CUDA for as long as that works, and then the
// CPU; a back end that was asked for by name is never swapped.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "render/compute/backend.h"

namespace juliascope {

class ChosenBackend final : public Backend {
public:
    // Throws GpuError if `cuda` was asked for and does not work.
    explicit ChosenBackend(const ComputeSettings& settings);

    [[nodiscard]] std::string describe(const ComputeSettings& settings) const override;
    Timing render(const Job& job, const ComputeSettings& settings, Pixels out,
                  Progress& progress) override;

    Histogram histogram(const Job& job, Pixels results) override;
    std::shared_ptr<void> pin(std::span<std::byte> memory) override;

    // Why `auto` is not using the GPU, or nothing if it is.
    [[nodiscard]] const std::string& fallback_reason() const { return fallback_reason_; }
    [[nodiscard]] bool on_gpu() const { return on_gpu_; }

private:
    void fall_back(const std::exception& error);

    bool may_fall_back_;
    bool on_gpu_ = false;
    std::unique_ptr<Backend> backend_;
    std::string fallback_reason_;
};

// A back end for each lane of an export.
class BackendPool {
public:
    // Opens the first at once, and throws as that does.
    explicit BackendPool(ComputeSettings settings);

    // Any thread may call this.
    ChosenBackend& lane(int number);
    // Why any of them is not using the GPU. Not for while they work.
    [[nodiscard]] std::string fallback_reason() const;

private:
    ComputeSettings settings_;
    std::mutex mutex_;
    std::map<int, ChosenBackend> backends_;
};

}  // namespace juliascope
