#include "render/export/film_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/cpu/cpu_device.h"
#include "render/export/export.h"
#include "render/export/frame_folder.h"
#include "render/export/frame_maker.h"
#include "render/marks/ink.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_streamed_pixels = std::size_t{1} << 26;

Surface packed_for_video(const Surface& rgb) {
    Surface packed(yuv_size(rgb.size()), {Channel::yuv});
    ComputeSettings on_this_thread;
    on_this_thread.threads = 1;
    CpuPainter().resample(yuv_packing(rgb), packed, on_this_thread);
    return packed;
}

class FilmExport {
public:
    // `film` is the request's, with any change that the export needs.
    FilmExport(const FilmRequest& request, const Film& film, ExportPool& pool)
        : request_(request), animation_(film), size_(film.size), pool_(pool) {}

    std::optional<FilmResult> write_frames(const FrameNames& names) {
        const ImageFormat format = format_of(names.name(0));
        if (format == ImageFormat::npy || is_figure(format))
            throw InputError("frames are pictures. End the name in .png, .jpg, .ppm or .exr.");
        if (format == ImageFormat::exr && request_.from_strip)
            throw InputError(
                "an .exr's data need direct frames. From a strip, write PNGs of 16 bits.");
        check_options(format, size_, request_.options);
        const std::vector<int> numbers =
            frames_to_make(request_, animation_, names, pool_, result_);
        make_folder(names.folder());
        if (const auto shortage = shortage_of_space(
                names.folder(), least_file_bytes(format, size_, request_.options) * numbers.size()))
            throw std::runtime_error(fmt::format("cannot write the frames: {}.", *shortage));

        const int count = static_cast<int>(numbers.size());
        return run(count, std::nullopt, [&](FrameMaker& maker) {
            if (!fits_in_one_piece(size_, pool_)) {
                for (const int number : numbers) write_in_strips(names.name(number), number);
                return;
            }
            pool_.in_order(count, maker.workers(), [&](EngineWorker& worker, int item) {
                const int number = numbers[static_cast<std::size_t>(item)];
                const ExportResult result =
                    write_frame(names.name(number), number, maker, worker, item);
                return [this, result] { count_written(result.warnings, result.limit); };
            });
        });
    }

    std::optional<FilmResult> write_video() {
        VideoFile video(request_.output, request_.film, request_.if_exists,
                        request_.options.quality, request_.video);
        if (video.takes_yuv()) encoder_ = video.encoder();
        return stream(
            video.sample_frames(), video.takes_yuv(), ExportStage::encoding,
            [&](Bytes frame) { video.append(frame, pool_.cancel()); },
            [&] { result_.warnings.add(video.commit(pool_.cancel())); });
    }

    std::optional<FilmResult> write_stream() {
        const std::string header = ppm_header(size_, 8, "");
        const auto check = [](bool written) {
            if (written) return;
            throw std::runtime_error(
                fmt::format("cannot write to standard output: {}.", std::strerror(errno)));
        };
        const auto put = [&](const void* data, std::size_t bytes) {
            check(std::fwrite(data, 1, bytes, request_.stream) == bytes);
        };
        return stream(
            0, false, ExportStage::writing,
            [&](Bytes frame) {
                put(header.data(), header.size());
                put(frame.data(), frame.size());
            },
            [&] { check(std::fflush(request_.stream) == 0); });
    }

private:
    void count_written(const Warnings& warnings, std::uint32_t limit) {
        ++result_.written;
        result_.least_limit = std::min(result_.least_limit, limit);
        result_.most_limit = std::max(result_.most_limit, limit);
        result_.warnings.add(warnings);
    }

    // A frame from a strip has no plan of its own, so its record is of the strip.
    ExportResult begin_from_strip(Scene scene, const FrameMaker::Made& made, ImageFile& file,
                                  EngineWorker& worker) const {
        const Drawing drawing = drawing_of(scene, size_, worker.cancel());
        const ExportRecord record{size_,         made.precision,        0,
                                  file.pixels(), request_.film.moments, scene.chooses_limit,
                                  true};
        if (scene.chooses_limit) scene.fix_limit_at_any_depth(std::max(made.limit, scene.max_iter));
        file.begin({scene, "", record});
        ExportResult result{made.precision, made.warnings, drawing, made.limit};
        result.warnings.add(drawing.warnings);
        return result;
    }

    ExportResult write_frame(const fs::path& name, int number, FrameMaker& maker,
                             EngineWorker& worker, int item) {
        const ExportRequest frame{.scene = animation_.frame(number),
                                  .moments = request_.film.moments};
        ImageFile file(name, size_, request_.if_exists, request_.options);
        ExportResult result;
        if (!request_.from_strip) result = begin_picture(frame, file, worker);
        const FrameMaker::Made made = maker.make(frame.scene, number, false, worker, item);
        if (request_.from_strip) result = begin_from_strip(frame.scene, made, file, worker);
        finish_picture(made.colours, result, file, worker);
        result.warnings.add(file.warning());
        return result;
    }

    void write_in_strips(const fs::path& name, int number) {
        const ExportRequest frame{animation_.frame(number)};
        ImageFile file(name, size_, request_.if_exists, request_.options);
        const ExportResult result = begin_picture(frame, file, pool_.solo());
        finish_in_strips(pool_.solo().painting(frame.scene.colouring, file.pixels()), result, file,
                         pool_);
        count_written(result.warnings, result.limit);
        result_.warnings.add(file.warning());
    }

    [[nodiscard]] std::string slowest_stage(std::optional<ExportStage> one_at_a_time) const {
        const StageTimes times = pool_.clock_times(one_at_a_time);
        const auto slowest =
            static_cast<std::size_t>(std::ranges::max_element(times.ms) - times.ms.begin());
        const std::string sentence = fmt::format(
            "The slowest stage was {}, with {:.0f}% of the work.", export_stage_names.at(slowest),
            100 * times.ms.at(slowest) / std::reduce(times.ms.begin(), times.ms.end()));
        return joined(sentence,
                      encoder_.empty() ? "" : fmt::format("The encoder was {}.", encoder_));
    }

    std::optional<FilmResult> run(int frames, std::optional<ExportStage> one_at_a_time,
                                  const std::function<void(FrameMaker&)>& work) {
        // A frame's rows are computed once for each moment, and once more for an .exr's data.
        const int passes = request_.film.moments + (request_.options.pixels.is_linear() ? 1 : 0);
        const bool finished = pool_.supervise(1.0 * frames * passes * size_.height, [&] {
            FrameMaker maker(request_, animation_, pool_);
            maker.announce(frames);
            work(maker);
            if (maker.lacked_room_to_keep_samples())
                result_.warnings.add(
                    "there was no memory to keep the samples, so each frame computed them.");
        });
        if (animation_.camera() != nullptr && animation_.camera()->has_failed_to_follow())
            result_.warnings.add(
                "the camera lost the feature that it was following, or found none, so the set may "
                "slide out of sight. Add a key there, or change c by less.");
        if (frames > 0) result_.slowest_stage = slowest_stage(one_at_a_time);
        return finished ? std::optional(result_) : std::nullopt;
    }

    // Makes the frames for one output, and calls `take` with each in order, and then `end`. Both
    // are timed as `stage`. A GIF's `sample_frames` go first; see VideoFile::sample_frames().
    std::optional<FilmResult> stream(int sample_frames, bool in_yuv, ExportStage stage,
                                     const std::function<void(Bytes)>& take,
                                     const std::function<void()>& end) {
        const int count = sample_frames + animation_.frames();
        return run(count, stage, [&](FrameMaker& maker) {
            pool_.in_order(count, maker.workers(), [&](EngineWorker& worker, int item) {
                const bool sample = item < sample_frames;
                const int number =
                    sample ? item * animation_.frames() / sample_frames : item - sample_frames;
                const Scene scene = animation_.frame(number);
                const Drawing drawing = drawing_of(scene, size_, worker.cancel());
                FrameMaker::Made made =
                    maker.make(scene, number, in_yuv && drawing.empty(), worker, item);
                made.warnings.add(drawing.warnings);
                if (made.colours.channels().has(Channel::rgb)) {
                    ink_drawing(drawing, size_, {}, made.colours);
                    if (in_yuv) made.colours = packed_for_video(made.colours);
                }
                return [&, sample, made] {
                    worker.timed(stage, [&] {
                        take(made.colours.bytes_of_rows(in_yuv ? Channel::yuv : Channel::rgb,
                                                        {0, made.colours.size().height}));
                    });
                    if (!sample) count_written(made.warnings, made.limit);
                };
            });
            pool_.solo().timed(stage, end);
        });
    }

    const FilmRequest& request_;
    const Animation animation_;
    Size size_;
    ExportPool& pool_;
    std::string encoder_;
    FilmResult result_;
};

void check_single_output(const FilmRequest& request) {
    const std::string way_out = "Write numbered frames, as in frames/%05d.png.";
    if (request.output != "-" && !video_format_of(request.output)) {
        throw InputError(
            fmt::format("cannot tell what to make of {}. End the name in .mp4, .webm or .gif, or "
                        "number the frames, as in frames/%05d.png.",
                        quote(request.output.string())));
    }
    if (request.shard.count > 1)
        throw InputError(fmt::format(
            "{} processes cannot share one output, since its frames must come in order. {}",
            request.shard.count, way_out));
    if (request.options.pixels != PixelFormat())
        throw InputError("a video or a stream has no choice of bits or transparency. " + way_out);
    if (request.options.quality &&
        video_format_of(request.output).value_or(VideoFormat::gif) == VideoFormat::gif)
        throw InputError("a GIF or a stream has no choice of quality. Write an .mp4 or a .webm.");
    if (request.resume)
        throw InputError("one file cannot be resumed, since it appears only when it is whole. " +
                         way_out);
    if (request.film.size.area() > max_streamed_pixels)
        throw InputError("a video or a stream can have at most 8192x8192 pixels a frame. " +
                         way_out);
}

void check_strip(const Film& film, ExportPool& pool) {
    const Animation animation(film);
    if (const std::string obstacle = obstacle_to_strip(animation); !obstacle.empty())
        throw InputError(obstacle + " Make it with no strip.");
    constexpr double frames_that_pay = 4;
    if (const double frames = animation.frames() / octaves_travelled(animation);
        frames * film.moments < frames_that_pay) {
        pool.notify(fmt::format(
            "this film has {} frames for each halving of the span. Under about {}, direct frames "
            "are quicker than a strip.",
            short_number(frames), frames_that_pay));
    }
}

// A strip is computed with the film's highest limit. This makes that the limit of every frame's
// scene, so that each frame records it.
Film with_limit_of_strip(Film film, ExportPool& pool) {
    if (film.track("max-iter") == nullptr) return film;
    const Scene deepest = StripLayout(Animation(film)).deepest;
    film.scene.max_iter = deepest.max_iter;
    film.scene.chooses_limit = deepest.chooses_limit;
    std::erase_if(film.tracks, [](const Track& track) { return track.setting == "max-iter"; });
    if (!deepest.chooses_limit)
        pool.notify(
            fmt::format("a strip has one iteration limit, so it takes the film's highest, {}.",
                        with_commas(deepest.max_iter)));
    return film;
}

}  // namespace

Film with_one_limit(Film film, EngineWorker& worker) {
    const Track* camera = film.track("camera");
    if (camera == nullptr || camera->keys.size() < 2) return film;
    if (film.track("auto-iter") == nullptr && !film.scene.auto_iter) return film;
    const Animation animation(film);
    std::vector<Scene> stops;
    stops.reserve(camera->keys.size());
    for (const Key& key : camera->keys) stops.push_back(animation.at(key.seconds));
    const auto rises = [](const Scene& scene) { return scene.auto_iter && scene.colouring.steady; };
    if (std::ranges::none_of(stops, rises)) return film;
    for (int quarter = 1; quarter < 4; ++quarter)
        stops.push_back(animation.frame(animation.frames() * quarter / 4.0));

    std::erase_if(film.tracks, [](const Track& track) {
        return track.setting == "max-iter" || track.setting == "auto-iter";
    });
    film.scene.fix_limit_at_any_depth(0);
    for (Scene& stop : stops) {
        film.scene.chooses_limit =
            std::exchange(stop.chooses_limit, false) || film.scene.chooses_limit;
        film.scene.max_iter =
            std::max(film.scene.max_iter, worker.plan(stop, film.size).job.max_iter);
    }
    return film;
}

std::optional<FilmResult> export_film(const FilmRequest& request, ExportPool& pool) {
    check_limits(request.film);
    const std::optional<VideoFormat> video = video_format_of(request.output);
    const auto names = video ? std::nullopt : FrameNames::from_pattern(request.output);
    if (!names) check_single_output(request);
    if (request.video != VideoOptions() && video.value_or(VideoFormat::gif) == VideoFormat::gif)
        throw InputError("only an .mp4 or a .webm has a soundtrack, or a choice of encoder.");
    if ((request.film.moments > 1 || request.from_strip) &&
        !fits_in_one_piece(request.film.size, pool))
        throw InputError(fmt::format("{} needs frames of at most as many pixels as 4096x4096.",
                                     request.from_strip ? "a strip" : "motion blur"));
    if (request.from_strip) check_strip(request.film, pool);

    Film film;
    if (!pool.supervise(1, [&] { film = with_one_limit(request.film, pool.solo()); }))
        return std::nullopt;
    if (request.from_strip) film = with_limit_of_strip(film, pool);
    FilmExport work(request, film, pool);
    return names ? work.write_frames(*names) : video ? work.write_video() : work.write_stream();
}

}  // namespace juliascope
