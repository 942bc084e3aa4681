#include "render/paint/patch_painter.h"

#include "render/base/stopwatch.h"

namespace juliascope {
namespace {

// The size that cuts `area` into equal patches, as wide as `most_pixels` allows with their margins.
// A patch is at least about 32 margins high, since the margins are computed twice.
Size cell_for(Size area, int margin, int most_pixels) {
    const auto evened = [](int whole, int most) {
        return divide_up(whole, divide_up(whole, std::clamp(most, 1, whole)));
    };
    const int height = evened(
        area.height, std::max(32 * margin, most_pixels / (area.width + 2 * margin) - 2 * margin));
    return {evened(area.width, most_pixels / (height + 2 * margin) - 2 * margin), height};
}

Rect with_margin(Rect area, int margin, Size picture) {
    const int left = std::max(0, area.x - margin);
    const int top = std::max(0, area.y - margin);
    return {left,
            top,
            {std::min(picture.width, area.x + area.size.width + margin) - left,
             std::min(picture.height, area.y + area.size.height + margin) - top}};
}

Rect opposite(Rect area, Size picture) {
    return {picture.width - area.x - area.size.width, picture.height - area.y - area.size.height,
            area.size};
}

}  // namespace

void PatchPainter::start(Device& device, const Painting& painting, RowRange rows,
                         const ComputeSettings& settings) {
    device_ = &device;
    painting_ = painting;
    settings_ = settings;
    rows_ = rows;
    mirrored_ = rows.count == painting.size.height && painting.samples.mirrored();
    const Size computed{painting.size.width, mirrored_ ? divide_up(rows.count, 2) : rows.count};
    end_row_ = rows.first + computed.height;
    const std::size_t room = device.memory().share(settings).for_results();
    Surface& held = device.memory().patch_samples;
    if (held.memory() && held.memory()->capacity > room) held.release();
    const std::size_t samples_each = Size{painting.side, painting.side}.area();
    const std::size_t bytes_each =
        samples_each * painting.bytes_a_sample() + bytes_of(painting.format.channel());
    const std::size_t samples =
        std::min(device.painter().samples_at_a_time(settings), max_job_pixels);
    cell_ = cell_for(computed, painting.margin(),
                     static_cast<int>(std::min(samples / samples_each, room / bytes_each)));
    patch_ = {{0, rows.first, {}}, {}, false, rows.first};
    patch_started_ = false;
    timing_ = {};
    share_of_a_row_ = share_before_ = 0;
}

FinishedRows PatchPainter::advance(const Surface& colours, double ms) {
    const Stopwatch stopwatch;
    const Surface& samples = device_->memory().patch_samples;
    while (patch_.painted.y < end_row_) {
        if (!patch_started_) start_patch();
        const Timing timing =
            device_->advance(samples, progress_, std::max(0.0, ms - stopwatch.elapsed_ms()));
        if (progress_.rows.load().top < samples.size().height) break;
        timing_.add(timing);
        paint_patch(colours);
        // A device that works unattended is first given its next patch.
        if (stopwatch.elapsed_ms() >= ms && !device_->pacing().works_unattended()) break;
    }
    const int done = patch_.painted.y - rows_.first;
    if (patch_.painted.y == end_row_) return {rows_.count, 0};
    return {done, mirrored_ ? done : 0};
}

void PatchPainter::start_patch() {
    Rect& painted = patch_.painted;
    painted.size = {std::min(cell_.width, painting_->size.width - painted.x),
                    std::min(cell_.height, end_row_ - painted.y)};
    patch_.held = with_margin(painted, painting_->margin(), painting_->size);
    const Job job = painting_->samples_of(patch_.held);
    device_->memory().patch_samples.reshape(job.size(), painting_->channels());
    device_->start(job, settings_);
    patch_started_ = true;

    const auto all =
        static_cast<double>(Size{painting_->size.width, end_row_ - rows_.first}.area());
    share_before_ = share_done();
    progress_.rows = FinishedRows{};
    share_of_a_row_ = static_cast<double>(painted.size.area()) / all / job.size().height;
}

void PatchPainter::paint_patch(const Surface& colours) {
    const Size picture = painting_->size;
    const Surface& samples = device_->memory().patch_samples;
    timing_.add(device_->painter().paint(*painting_, samples, patch_, colours, settings_));
    if (mirrored_) {
        const Patch turned{opposite(patch_.painted, picture), opposite(patch_.held, picture), true};
        timing_.add(device_->painter().paint(*painting_, samples, turned, colours, settings_));
    }
    Rect& next = patch_.painted;
    next.x += next.size.width;
    if (next.x == picture.width) next = {0, next.y + next.size.height, {}};
    patch_started_ = false;
}

double PatchPainter::share_done() const {
    const FinishedRows rows = progress_.rows;
    return share_before_ + share_of_a_row_ * (rows.top + rows.bottom);
}

}  // namespace juliascope
