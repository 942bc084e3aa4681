#include "render/engine/device_log.h"

#include <fmt/format.h>

#include <algorithm>

namespace juliascope {

void DeviceLog::add(const ChainedDevice& user, int jobs, const ComputeSettings& settings) {
    const std::scoped_lock lock(mutex_);
    const Link* link = user.link();
    const bool was_declined = jobs > 0 && !user.declined().empty();
    if (!link->gpu) {
        if (cpu_.empty()) cpu_ = user.get()->describe(settings);
        if (was_declined) declined_ = user.declined();
        return;
    }
    if (was_declined)
        notes_.add(fmt::format("GPU {} took work that another declined.", *link->gpu));
    auto work = std::ranges::find(gpus_, link, &GpuWork::link);
    if (work == gpus_.end()) {
        const auto is_later = [&](const GpuWork& other) { return other.link->gpu > link->gpu; };
        work = gpus_.insert(std::ranges::find_if(gpus_, is_later), GpuWork{link});
    }
    work->description = user.get()->describe(settings);  // It names the last job's kernel.
    work->jobs += jobs;
}

std::string DeviceLog::describe_gpus() const {
    int all = 0;
    for (const GpuWork& work : gpus_) all += work.jobs;
    std::string text;
    for (const GpuWork& work : gpus_) {
        if (work.jobs == all) return work.description;
        if (work.jobs == 0) continue;
        text += fmt::format("{}GPU {} for {:.0f}% ({})", text.empty() ? "" : ", ", *work.link->gpu,
                            100.0 * work.jobs / all, work.description);
    }
    return text;
}

DeviceReport DeviceLog::report(const DeviceChain& chain, BackendChoice backend) const {
    const Links working = chain.working();
    const std::vector<DeviceChain::Failure> failures = chain.failures();
    const std::scoped_lock lock(mutex_);
    DeviceReport report;
    if (working.empty()) return report;  // The work ends with an error, which has the cause.
    const bool has_gpu = working.front()->gpu.has_value();
    report.notes = notes_;
    for (const auto& [link, cause] : failures) {
        if (has_gpu && link->gpu)
            report.notes.add(
                fmt::format("the other GPUs do the work of GPU {}: {}", *link->gpu, cause));
    }
    report.why_cpu = has_gpu || failures.empty() ? declined_ : failures.back().cause;
    report.fell_back = !report.why_cpu.empty();
    report.on_gpu =
        report.fell_back ? has_gpu && std::ranges::any_of(gpus_, &GpuWork::jobs) : !gpus_.empty();
    report.description = report.on_gpu ? describe_gpus() : cpu_;
    if (report.on_gpu && report.fell_back) report.description += ", and on " + cpu_;
    if (!report.on_gpu && !report.fell_back && may_use_gpu(backend))
        report.why_cpu =
            "this job is too short to be worth starting CUDA for. For the GPU, add --backend cuda.";
    return report;
}

}  // namespace juliascope
