#include "render/export/frame_maker.h"

#include <algorithm>

#include "render/export/exposure.h"
#include "render/export/frame_folder.h"

namespace juliascope {
namespace {

// The pixels that all the workers hold at once. Each worker holds a whole frame.
constexpr std::size_t frame_pixels_in_flight = std::size_t{1} << 25;
constexpr std::size_t orbit_bytes_in_flight = std::size_t{2} << 30;
// A palette cycle keeps its samples from frame to frame if they take at most 768 MiB.
constexpr std::size_t max_kept_samples = std::size_t{1} << 27;

}  // namespace

FrameMaker::FrameMaker(const FilmRequest& request, const Animation& animation, ExportPool& pool)
    : film_(animation.film()),
      animation_(animation),
      format_(request.options.pixels),
      pool_(pool),
      only_recolours_(animation.only_recolours()) {
    if (request.from_strip)
        strip_.emplace(animation, pool.shared_worker(),
                       film_.moments == 1 ? format_ : Exposure::moment_format(format_));
}

// Each worker holds a frame, and in a deep film its own reference orbits.
int FrameMaker::workers() {
    const std::size_t by_pixels = frame_pixels_in_flight / film_.size.area() /
                                  (film_.moments > 1 ? 4 : 1) / (format_.is_linear() ? 2 : 1);
    const std::size_t by_orbits = orbit_bytes_in_flight / (deepest_orbit_bytes() + 1);
    return static_cast<int>(std::min<std::size_t>({by_pixels, by_orbits, 32}));
}

// The memory for the reference orbits of the film's deepest keyframe, or 0 if double can show it.
std::size_t FrameMaker::deepest_orbit_bytes() {
    if (strip_ || pool_.threads() == 1) return 0;
    const double deepest = std::ranges::min(animation_.key_frames(), {}, [&](double frame) {
        return animation_.view(frame).span.magnitude();
    });
    const Scene scene = animation_.frame(deepest);
    if (scene.view.span.magnitude() > -15) return 0;
    const Job& job = pool_.solo().plan(scene, film_.size).job;
    return job.deep ? job.deep->bytes<double>() : 0;
}

void FrameMaker::announce(int frames) {
    if (frames == 0 || !pool_.wants_announcement()) return;
    const int half = animation_.frames() / 2;
    const Scene middle = animation_.frame(half);
    pool_.solo().plan(middle, film_.size);
    const int pictures = frames * film_.moments;
    // In units of one directly computed frame, a strip costs about 10 to start and 0.1 for each
    // frame.
    const int computed = strip_ ? 10 + pictures / 10 : only_recolours_ ? 1 : pictures;
    pool_.announce(middle.colouring, pictures, computed);
}

FrameMaker::Made FrameMaker::make(const Scene& scene, int number, bool for_video,
                                  EngineWorker& worker, int item) {
    if (!strip_) return make_directly(scene, number, for_video, worker);
    ZoomStrip& strip = *strip_;
    FramePlates plates;
    pool_.in_turn(item, [&] { plates = strip.plates_of(number); });
    for (;; plates = strip.plates_of(number)) {
        const Job offered = plates.offered;
        try {
            return make_from_plates(std::move(plates), scene, number, for_video, worker);
        } catch (const DeviceChanged&) {
            strip.follow_device(offered);
        }
    }
}

// The shutter is open for half of the time from one frame to the next.
Surface FrameMaker::blurred(const Scene& scene, int number, EngineWorker& worker,
                            const PaintMoment& paint) {
    Exposure exposure;
    for (int moment = 0; moment < film_.moments; ++moment) {
        const Surface colours = paint(number + (moment + 0.5) / film_.moments / 2 - 0.25,
                                      Exposure::moment_format(format_));
        worker.timed(ExportStage::colouring, [&] { exposure.add(colours); });
    }
    return worker.timed(ExportStage::colouring,
                        [&] { return exposure.mean(format_, scene.colouring.is_dithered()); });
}

FrameMaker::Made FrameMaker::make_directly(const Scene& scene, int number, bool for_video,
                                           EngineWorker& worker) {
    const Plan& plan = worker.plan(scene, film_.size);
    Made made{Surface(), plan.job.precision, plan.job.max_iter, plan.warnings};
    const Scene with_limit = plan.with_its_limit(scene);
    const auto paint_planned = [&](const Scene& planned, PixelFormat format) {
        Painting painting = worker.painting(planned.colouring, format);
        painting.for_video = for_video && film_.moments == 1;
        return only_recolours_ && painting.samples.size().area() <= max_kept_samples
                   ? worker.repaint(painting, kept_, pool_.threads())
                   : worker.paint(painting, {0, film_.size.height});
    };
    const auto paint_moment = [&](double moment, PixelFormat format) {
        Scene passing = animation_.frame(moment);
        if (passing.chooses_limit) take_limit(passing, with_limit);
        worker.plan(passing, film_.size);
        return paint_planned(passing, format);
    };
    made.colours = film_.moments == 1 ? paint_planned(scene, format_)
                                      : blurred(scene, number, worker, paint_moment);
    return made;
}

FrameMaker::Made FrameMaker::make_from_plates(FramePlates plates, const Scene& scene, int number,
                                              bool for_video, EngineWorker& worker) {
    std::unique_lock lock(blenders_mutex_);
    PlateBlender& blender = blenders_[&worker];
    lock.unlock();
    const auto paint_moment = [&](double moment, PixelFormat format) {
        const Pose pose(moment == number ? scene.view : animation_.view(moment));
        return blender.blend(plates,
                             {pose, film_.size, format, scene.colouring.is_dithered(),
                              for_video && film_.moments == 1},
                             worker);
    };
    const Surface colours = film_.moments == 1 ? paint_moment(number, format_)
                                               : blurred(scene, number, worker, paint_moment);
    const Job& job = plates.parts.front().plate->job;
    return {colours, job.precision, job.max_iter, std::move(plates.warnings)};
}

}  // namespace juliascope
