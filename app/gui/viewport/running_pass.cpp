#include "app/gui/viewport/running_pass.h"

#include <utility>

namespace juliascope {

RunningPass::RunningPass(Pass pass, const FrameRequest& request, Device& device, Layer& layer,
                         double now_ms)
    : pass_(std::move(pass)), layer_(layer), begun_at_ms_(now_ms) {
    const Channels channels = pass_.job.channels_for(request.channels);
    layer_.begin(pass_.job, request.scene.view, channels);
    if (pass_.outwards_from) {
        outward_.emplace(pass_.job, request.scene.view, channels, *pass_.outwards_from,
                         pass_.expected_ms);
    } else {
        device.start(pass_.job, request.settings);
    }
}

bool RunningPass::advance(Device& device, const ComputeSettings& settings, double ms) {
    if (outward_) return outward_->advance(device, settings, layer_, ms);
    Progress progress;
    timing_ = device.advance(layer_.surface, progress, ms);
    const FinishedRows rows = progress.rows;
    return std::exchange(layer_.rows, rows) != rows;
}

double RunningPass::share_done() const {
    if (outward_) return outward_->share_done();
    return static_cast<double>(layer_.rows.top + layer_.rows.bottom) / pass_.job.size().height;
}

}  // namespace juliascope
