#include "app/devices/chosen_backend.h"

#include "cuda/gpu.h"
#include "render/cpu/cpu_backend.h"
#include "render/cpu/reference.h"

namespace juliascope {

ChosenBackend::ChosenBackend(const ComputeSettings& settings)
    : may_fall_back_(settings.backend == BackendChoice::automatic) {
    if (settings.backend == BackendChoice::reference) {
        backend_ = std::make_unique<ReferenceBackend>();
    } else if (settings.backend == BackendChoice::cpu) {
        backend_ = std::make_unique<CpuBackend>();
    } else {
        try {
            backend_ = open_gpu(settings.device.value_or(0));
            on_gpu_ = true;
        } catch (const GpuError& error) {
            fall_back(error);
        }
    }
}

std::string ChosenBackend::describe(const ComputeSettings& settings) const {
    return backend_->describe(settings);
}

Timing ChosenBackend::render(const Job& job, const ComputeSettings& settings, Pixels out,
                             Progress& progress) {
    try {
        return backend_->render(job, settings, out, progress);
    } catch (const GpuError& error) {
        fall_back(error);
        return backend_->render(job, settings, out, progress);
    }
}

Histogram ChosenBackend::histogram(const Job& job, Pixels results) {
    try {
        return backend_->histogram(job, results);
    } catch (const GpuError& error) {
        fall_back(error);
        return backend_->histogram(job, results);
    }
}

std::shared_ptr<void> ChosenBackend::pin(std::span<std::byte> memory) {
    return backend_->pin(memory);
}

void ChosenBackend::fall_back(const std::exception& error) {
    if (!may_fall_back_) throw GpuError(std::string("cannot use --backend cuda: ") + error.what());
    fallback_reason_ = error.what();
    backend_ = std::make_unique<CpuBackend>();
    on_gpu_ = false;
}

BackendPool::BackendPool(ComputeSettings settings) : settings_(std::move(settings)) {
    lane(0);
}

ChosenBackend& BackendPool::lane(int number) {
    const std::scoped_lock lock(mutex_);
    return backends_.try_emplace(number, settings_).first->second;
}

std::string BackendPool::fallback_reason() const {
    for (const auto& [number, backend] : backends_) {
        if (!backend.fallback_reason().empty()) return backend.fallback_reason();
    }
    return "";
}

}  // namespace juliascope
