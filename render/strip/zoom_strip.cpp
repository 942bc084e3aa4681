#include "render/strip/zoom_strip.h"

#include <algorithm>
#include <cmath>

#include "render/scene/view.h"

namespace juliascope {

ZoomStrip::ZoomStrip(const Animation& animation, EngineWorker& worker, PixelFormat format)
    : animation_(animation),
      layout_(animation),
      device_(worker),
      format_(format),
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
                std::abs(pose_of(end).turn_to(pose_of(frame))) > most_radians_between_plates)
                return false;
        }
    }
    verdicts_.erase(verdict);  // The trial may be cut short by a change of device.
    const bool fades_well = held_->painter.fades_well(from, to);
    return verdicts_[{from, to}] = fades_well;
}

// Halving a fixed block of frames gives the same plates wherever a run starts.
std::array<int, 2> ZoomStrip::plates_around(int frame) {
    int from = frame / layout_.block_frames * layout_.block_frames;
    int to = std::min(from + layout_.block_frames, animation_.frames() - 1);
    while (!may_share_plates(from, to)) {
        const int middle = (from + to) / 2;
        (frame < middle ? to : from) = middle;
    }
    return {from, to};
}

// A plate must cover each frame that uses it, and the moments of their motion blur.
Size ZoomStrip::plate_size(int frame) {
    const int first = frame == 0 ? 0 : plates_around(frame - 1)[0] + 1;
    const int last = std::max(frame, plates_around(frame)[1] - 1);
    const Pose own = pose_of(frame);
    Offset reach;
    const auto cover = [&](const Pose& pose) {
        const double scale = std::exp2(pose.log_span - own.log_span);
        const double along = scale * std::abs(std::cos(own.turn_to(pose)));
        const double across = scale * std::abs(std::sin(own.turn_to(pose)));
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

std::shared_ptr<Plate> ZoomStrip::plate(int frame) {
    auto& plates = held_->plates;
    const auto known = std::ranges::find(plates, frame, [](const auto& one) { return one->frame; });
    if (known != plates.end()) {
        std::rotate(known, known + 1, plates.end());
        return plates.back();
    }
    // The next plates will probably be as far apart. The trial of a fade needs its middle too.
    const auto [before, here] = plates_around(std::max(0, frame - 1));
    for (int halves = 1; halves <= 4; ++halves)
        held_->painter.expect(frame + halves * (here - before) / 2);

    const bool is_full = plates.size() == plates_held;
    const std::shared_ptr<Plate> fresh = is_full ? plates.front() : std::make_shared<Plate>();
    if (is_full) plates.pop_front();
    const std::scoped_lock lock(fresh->in_use);
    fresh->size = plate_size(frame);
    fresh->frame = frame;
    held_->painter.paint(*fresh, format_);

    const auto is_past = [&](int number) {
        return number < frame - 2 * most_frames_between_plates;
    };
    std::erase_if(poses_, [&](const auto& kept) { return is_past(kept.first); });
    std::erase_if(verdicts_, [&](const auto& kept) { return is_past(kept.first.second); });
    return plates.emplace_back(fresh);
}

FramePlates ZoomStrip::try_plates_of(int frame) {
    const auto [from, to] = plates_around(frame);
    const double later_share = to == from ? 0 : 1.0 * (frame - from) / (to - from);
    FramePlates plates;
    if (later_share < 1) plates.parts.push_back({plate(from), {}, 1 - later_share});
    if (later_share > 0) plates.parts.push_back({plate(to), {}, later_share});
    for (FramePlates::Part& part : plates.parts)
        part.lock = std::shared_lock(part.plate->in_use, std::defer_lock);
    plates.parts.size() == 1 ? plates.parts[0].lock.lock()
                             : std::lock(plates.parts[0].lock, plates.parts[1].lock);
    plates.gpu = device_.gpu();
    plates.offered = device_.offered(plates.parts.front().plate->job);
    plates.warnings = held_->painter.warnings();
    return plates;
}

FramePlates ZoomStrip::plates_of(int frame) {
    const std::scoped_lock lock(mutex_);
    for (;;) {
        try {
            return try_plates_of(frame);
        } catch (const DeviceChanged&) {
            held_ = std::make_unique<Held>(*this);
        }
    }
}

void ZoomStrip::follow_device(const Job& offered) {
    const std::scoped_lock lock(mutex_);
    try {
        device_.check(offered);
    } catch (const DeviceChanged&) {
        held_ = std::make_unique<Held>(*this);
    }
}

}  // namespace juliascope
