#include "app/gui/background/limit_check.h"

#include <algorithm>

#include "render/base/error.h"
#include "render/cpu/cpu_device.h"
#include "render/formula/growth.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

constexpr std::uint32_t further = 8;
constexpr double least_hidden_share = 0.004;

// The count by which most of the pixels that seem to be inside have escaped after all.
std::optional<std::uint32_t> needed_limit(Scene scene, const Job& shown,
                                          const std::atomic<bool>& cancel) {
    scene.colouring = {};
    scene.auto_iter = false;
    scene.max_iter = std::min(further * shown.max_iter, max_iteration_limit);
    const int cell = std::max(1, static_cast<int>(std::sqrt(shown.size().area() / 2500)));
    const Job job =
        plan_job(scene, shown.size(), shown.precision, true, &cancel).sampled({cell, cell});

    const Surface results(job.size(), counts_only);
    ComputeSettings settings;
    settings.threads = 1;
    Progress progress(&cancel);
    CpuDevice().compute(job, settings, results, progress);
    if (cancel) throw Cancelled();

    std::vector<std::uint32_t> hidden;
    std::ranges::copy_if(results.counts(), std::back_inserter(hidden), [&](std::uint32_t count) {
        return count >= shown.max_iter && count < job.max_iter;
    });
    if (static_cast<double>(hidden.size()) <
        least_hidden_share * static_cast<double>(job.size().area()))
        return std::nullopt;
    std::ranges::sort(hidden);
    return std::max(2 * shown.max_iter, hidden[hidden.size() * 19 / 20] / 2 * 3);
}

}  // namespace

void LimitCheck::update(const FrameRequest& request, const Job* job) {
    shown_ = request.scene;
    if (asked_ == request.scene) return;
    asked_.reset();
    if (job == nullptr) return worker_.cancel();
    asked_ = request.scene;
    worker_.replace([this, scene = request.scene, shown = *job](const std::atomic<bool>& cancel) {
        std::optional<std::uint32_t> limit = needed_limit(scene, shown, cancel);
        if (limit) limit = round_limit(scene.max_iter + (*limit - shown.max_iter));
        finding_.set({scene, limit});
    });
}

// It stays while the same set is moved about, so that the panel does not flicker.
std::optional<std::uint32_t> LimitCheck::better_limit() const {
    const Finding finding = finding_.get();
    return same_set(finding.scene, shown_) && finding.scene.max_iter == shown_.max_iter
               ? finding.better_limit
               : std::nullopt;
}

}  // namespace juliascope
