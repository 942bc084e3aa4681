#include "render/strip/zoom_strip.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace juliascope {
namespace {

double turn_between(const Pose& from, const Pose& to) {
    return std::remainder(to.rotation - from.rotation, 2 * std::numbers::pi);
}

}  // namespace

ZoomStrip::ZoomStrip(const Animation& animation, EngineWorker& worker)
    : animation_(animation),
      layout_(animation),
      device_(worker),
      held_(std::make_unique<Held>(*this)) {}

const Pose& ZoomStrip::pose_of(int frame) {
    if (!poses_.contains(frame)) poses_.emplace(frame, animation_.view(frame));
    return poses_.at(frame);
}

bool ZoomStrip::may_share_plates(int from, int to) {
    const auto [verdict, is_new] = verdicts_.try_emplace({from, to}, to - from <= 1);
    if (!is_new || verdict->second) return verdict->second;
    const std::vector<double>& keys = animation_.key_frames();
    const auto next_key = std::ranges::upper_bound(keys, from);
    if (next_key != keys.end() && *next_key < to) return false;
    for (int frame = from; frame <= to; ++frame) {
        for (const int end : {from, to}) {
            if (std::abs(pose_of(frame).log_span - pose_of(end).log_span) >
                    most_octaves_between_plates ||
                std::abs(turn_between(pose_of(end), pose_of(frame))) > most_radians_between_plates)
                return false;
        }
    }
    verdicts_.erase(verdict);  // The trial may be cut short by a change of device.
    const bool fades_well = held_->painter.fades_well(from, to);
    return verdicts_[{from, to}] = fades_well;
}

// Halving a fixed block of frames gives the same plates wherever a run starts.
std::array<int, 2> ZoomStrip::plates_around(int frame) {
    for (int length = most_frames_between_plates;; length /= 2) {
        const int from = frame / length * length;
        const int to = std::min(from + length, animation_.frames() - 1);
        if (may_share_plates(from, to)) return {from, to};
    }
}

// It covers each frame that uses it, and the moments of their motion blur.
Size ZoomStrip::plate_size(int frame) {
    const int first = frame == 0 ? 0 : plates_around(frame - 1)[0] + 1;
    const int last = std::max(frame, plates_around(frame)[1] - 1);
    const Pose own = pose_of(frame);
    Offset reach;
    const auto cover = [&](const Pose& pose) {
        const double scale = std::exp2(pose.log_span - own.log_span);
        const double along = scale * std::abs(std::cos(turn_between(own, pose)));
        const double across = scale * std::abs(std::sin(turn_between(own, pose)));
        const Size size = layout_.size;
        reach = {std::max(reach.x, along * size.width + across * size.height),
                 std::max(reach.y, across * size.width + along * size.height)};
    };
    for (int number = first; number <= last; ++number) {
        cover(pose_of(number));
        for (const double moment : {-0.25, 0.25}) {
            if (animation_.film().moments > 1) cover(Pose(animation_.view(number + moment)));
        }
    }
    const auto with_margin = [](int side, double wanted) {
        return side +
               2 * static_cast<int>(std::ceil(std::min<double>(wanted - side, 8 * side) / 2 + 1.5));
    };
    return {with_margin(layout_.size.width, reach.x), with_margin(layout_.size.height, reach.y)};
}

const Plate& ZoomStrip::plate(int frame, int other_frame, PixelFormat format) {
    std::array<Plate, 2>& plates = held_->plates;
    for (const Plate& known : plates) {
        if (known.frame == frame) return known;
    }
    Plate& fresh = plates.at(plates[0].frame == other_frame ? 1 : 0);
    fresh.size = plate_size(frame);
    fresh.frame = frame;
    held_->painter.paint(fresh, format);

    const auto is_past = [&](int number) {
        return number < frame - 2 * most_frames_between_plates;
    };
    std::erase_if(poses_, [&](const auto& kept) { return is_past(kept.first); });
    std::erase_if(verdicts_, [&](const auto& kept) { return is_past(kept.first.second); });
    return fresh;
}

PlateView ZoomStrip::view_of(const Plate& plate, const Pose& pose, double share) {
    const Pose& own = pose_of(plate.frame);
    const double texels = 2 * std::exp2(pose.log_span - own.log_span);
    const double turn = turn_between(own, pose);
    return {
        static_cast<const shading::LinearRgba*>(plate.texels.address(Channel::linear)),
        plate.size.width,
        plate.size.height,
        {static_cast<float>(texels * std::cos(turn)), static_cast<float>(-texels * std::sin(turn))},
        static_cast<float>(share)};
}

void ZoomStrip::try_frame(int number, double moment, PixelFormat format, bool for_video,
                          Surface& out) {
    const auto [from, to] = plates_around(number);
    const Pose pose = moment == number ? pose_of(number) : Pose(animation_.view(moment));
    const double later_share = to == from ? 0 : 1.0 * (number - from) / (to - from);
    const Size size = layout_.size;
    PlateBlend blend{size.width, size.height, {}, {}, {}};
    if (later_share < 1) blend.earlier = view_of(plate(from, to, format), pose, 1 - later_share);
    if (later_share > 0) blend.later = view_of(plate(to, from, format), pose, later_share);
    blend.target.side = 1;
    blend.target.dithers = animation_.frame(number).colouring.is_dithered();

    const Job& job = (later_share < 1 ? plate(from, to, format) : plate(to, from, format)).job;
    precision_ = job.precision;
    limit_ = job.max_iter;
    device_.run(job, counts_only, [&](Device& device, const ComputeSettings& settings, Progress&) {
        if (!out.memory()) out = Surface(device.memory().host_allocator);
        if (!for_video) {
            out.reshape(size, {format.channel()});
            return device.painter().resample(blend, out, settings);
        }
        Surface& rgb = held_->rgb;
        if (!rgb.memory()) rgb = Surface(size, {Channel::rgb}, device.memory().own_allocator);
        out.reshape(yuv_size(size), {Channel::yuv});
        Timing timing = device.painter().resample(blend, rgb, settings);
        timing.add(device.painter().resample(yuv_packing(rgb), out, settings));
        return timing;
    });
    device_.worker.finish_rows(size.height);
}

void ZoomStrip::make_frame(int number, double moment, PixelFormat format, bool for_video,
                           Surface& out) {
    for (;;) {
        try {
            return try_frame(number, moment, format, for_video, out);
        } catch (const DeviceChanged&) {
            held_ = std::make_unique<Held>(*this);
        }
    }
}

}  // namespace juliascope
