#include "render/strip/plate.h"

#include <cmath>

namespace juliascope {
namespace {

PlateView seen_from(const Pose& pose, const FramePlates::Part& part) {
    const Plate& plate = *part.plate;
    const double texels = 2 * std::exp2(pose.log_span - plate.pose.log_span);
    const double turn = plate.pose.turn_to(pose);
    return {
        static_cast<const shading::LinearRgba*>(plate.texels.address(Channel::linear)),
        plate.size.width,
        plate.size.height,
        {static_cast<float>(texels * std::cos(turn)), static_cast<float>(-texels * std::sin(turn))},
        static_cast<float>(part.share)};
}

}  // namespace

const Surface& PlateBlender::blend(const FramePlates& plates, const Request& request,
                                   EngineWorker& worker) {
    const Size size = request.size;
    PlateBlend blend{
        size.width, size.height, seen_from(request.pose, plates.parts.front()), {}, {}};
    if (plates.parts.size() > 1) blend.later = seen_from(request.pose, plates.parts.back());
    blend.target.side = 1;
    blend.target.dithers = request.dithers;

    const auto work = [&](Device& device, const ComputeSettings& settings, Progress&) {
        if (worker.device().link()->gpu != plates.gpu) throw DeviceChanged();
        if (std::exchange(gpu_, plates.gpu) != plates.gpu || !out_.memory()) {
            rgb_ = Surface(device.memory().own_allocator);
            out_ = Surface(device.memory().host_allocator);
        }
        if (!request.for_video) {
            out_.reshape(size, {request.format.channel()});
            return device.painter().resample(blend, out_, settings);
        }
        rgb_.reshape(size, {Channel::rgb});
        out_.reshape(yuv_size(size), {Channel::yuv});
        Timing timing = device.painter().resample(blend, rgb_, settings);
        timing.add(device.painter().resample(yuv_packing(rgb_), out_, settings));
        return timing;
    };
    worker.on_best_device(plates.offered, counts_only, work);
    worker.finish_rows(size.height);
    return out_;
}

}  // namespace juliascope
