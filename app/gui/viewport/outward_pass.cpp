#include "app/gui/viewport/outward_pass.h"

#include <utility>

#include "render/base/stopwatch.h"

namespace juliascope {
namespace {

// A device stands idle for up to a frame between two strips, so they must not be too short.
int strips_for(double expected_ms) {
    return static_cast<int>(std::clamp(expected_ms / 150, 3.0, 16.0));
}

int pixel_at(double offset, int length, int shorter) {
    return std::clamp(static_cast<int>(length / 2.0 + offset * shorter), 0, length - 1);
}

// `from` holds the pixels of `part`, and `to` those of `whole`.
void copy_part(const Surface& from, Rect part, const Surface& to, Rect whole) {
    for (const Channel channel : all_channels) {
        if (!to.channels().has(channel)) continue;
        const std::size_t indent = static_cast<std::size_t>(part.x - whole.x) * bytes_of(channel);
        for (int row = 0; row < part.size.height; ++row)
            to.memory()->write(to.offset(channel, part.y - whole.y + row) + indent,
                               from.bytes_of_rows(channel, {row, 1}));
    }
}

}  // namespace

OutwardPass::OutwardPass(Job job, View view, Channels channels, Offset focus, double expected_ms)
    : job_(std::move(job)),
      view_(std::move(view)),
      channels_(channels),
      focus_x_(pixel_at(focus.x, job_.size().width, job_.size().shorter())),
      focus_y_(pixel_at(-focus.y, job_.size().height, job_.size().shorter())),
      strip_pixels_(divide_up(static_cast<int>(job_.size().area()), strips_for(expected_ms))) {}

// First a square, and then a strip along whichever open side is nearest to the focus.
Rect OutwardPass::next_strip() const {
    const Size all = job_.size();
    if (done_.size.area() == 0) {
        const int side = std::min(static_cast<int>(std::sqrt(strip_pixels_)), all.shorter());
        return {std::clamp(focus_x_ - side / 2, 0, all.width - side),
                std::clamp(focus_y_ - side / 2, 0, all.height - side),
                {side, side}};
    }
    const auto [width, height] = done_.size;
    const int right = done_.x + width;
    const int bottom = done_.y + height;
    // What would be left over is taken along, if it is little.
    const auto depth = [&](int room, int length) {
        const int wanted = divide_up(strip_pixels_, length);
        return 2 * room < 3 * wanted ? room : wanted;
    };
    const int to_left = depth(done_.x, height);
    const int to_top = depth(done_.y, width);
    const std::array<std::pair<int, Rect>, 4> sides{
        {{focus_x_ - done_.x, {done_.x - to_left, done_.y, {to_left, height}}},
         {right - focus_x_, {right, done_.y, {depth(all.width - right, height), height}}},
         {focus_y_ - done_.y, {done_.x, done_.y - to_top, {width, to_top}}},
         {bottom - focus_y_, {done_.x, bottom, {width, depth(all.height - bottom, width)}}}}};
    return std::ranges::min(sides, {},
                            [](const auto& side) {
                                return std::pair{side.second.size.area() == 0, side.first};
                            })
        .second;
}

void OutwardPass::add_strip() {
    const Rect strip = *std::exchange(strip_, std::nullopt);
    const Rect old = done_.size.area() > 0 ? done_ : Rect{strip.x, strip.y, {}};
    done_.x = std::min(old.x, strip.x);
    done_.y = std::min(old.y, strip.y);
    done_.size = {std::max(old.x + old.size.width, strip.x + strip.size.width) - done_.x,
                  std::max(old.y + old.size.height, strip.y + strip.size.height) - done_.y};
    const Surface joined(done_.size, channels_);
    copy_part(done_results_, old, joined, done_);
    copy_part(strip_results_, strip, joined, done_);
    done_results_ = joined;
}

bool OutwardPass::advance(Device& device, const ComputeSettings& settings, Layer& shown,
                          double ms) {
    const Stopwatch stopwatch;
    bool grown = false;
    // A device that works unattended is given its next strip before this returns.
    while (!done() && (!grown || device.pacing().works_unattended())) {
        if (!strip_) {
            strip_ = next_strip();
            strip_results_ = Surface(strip_->size, channels_);
            device.start(job_.part(*strip_), settings);
        }
        Progress progress;
        const Timing timing =
            device.advance(strip_results_, progress, std::max(0.0, ms - stopwatch.elapsed_ms()));
        if (progress.rows.load().top < strip_->size.height) break;
        timing_.add(timing);
        add_strip();
        grown = true;
    }
    if (!grown) return false;
    shown.begin(job_.part(done_), view_, channels_);
    shown.surface.copy_rows(done_results_, {0, done_.size.height});
    shown.rows = {done_.size.height, 0};
    return true;
}

double OutwardPass::share_done() const {
    return static_cast<double>(done_.size.area()) / static_cast<double>(job_.size().area());
}

}  // namespace juliascope
