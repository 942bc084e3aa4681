#include "render/export/film.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/export/damaged_file.h"
#include "render/export/export.h"
#include "render/export/exposure.h"
#include "render/export/frame_names.h"
#include "render/export/video_file.h"
#include "render/formats/open.h"
#include "render/marks/ink.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

// The pixels that all the workers hold at once. Each worker holds a whole frame.
constexpr std::size_t frame_pixels_in_flight = std::size_t{1} << 25;
constexpr std::size_t orbit_bytes_in_flight = std::size_t{2} << 30;
constexpr std::size_t max_streamed_pixels = std::size_t{1} << 26;
// A palette cycle keeps its samples from frame to frame if they take at most 768 MiB.
constexpr std::size_t max_kept_samples = std::size_t{1} << 27;

// With auto_iter the limit rises during a zoom, and places turn from the interior's colour to their
// own. So a film with steady colours gives all its frames the highest limit that a few of them
// would have. A frame that chooses its limit may still raise that.
void fix_the_limit(Animation& animation, Size size, EngineWorker& worker) {
    const auto rises = [](const Scene& scene) { return scene.auto_iter && scene.colouring.steady; };
    const bool zooms = animation.zoom_from || animation.keyframes.size() > 1;
    if (!zooms || !std::ranges::any_of(animation.keyframes, rises)) return;
    std::vector<Scene> stops = animation.keyframes;
    for (int quarter = 0; quarter < 4 && animation.zoom_from; ++quarter)
        stops.push_back(animation.frame(animation.frames * quarter / 4.0));
    std::uint32_t limit = 0;
    for (Scene& stop : stops) {
        stop.chooses_limit = false;
        limit = std::max(limit, worker.plan(stop, size).job.max_iter);
    }
    for (Scene& scene : animation.keyframes) {
        scene.auto_iter = false;
        scene.max_iter = limit;
    }
}

void take_limit(Scene& scene, const Scene& from) {
    scene.fix_limit(from.max_iter);
    scene.auto_iter = from.auto_iter;
}

class Film {
public:
    Film(const FilmRequest& request, ExportPool& pool)
        : request_(request), animation_(request.animation), pool_(pool) {}

    std::optional<FilmResult> write_frames(const FrameNames& names) {
        const ImageFormat format = format_of(names.name(0));
        if (format == ImageFormat::npy)
            throw InputError("frames are pictures. End the name in .png, .jpg, .ppm or .exr.");
        check_options(format, request_.size, request_.options);
        const std::vector<int> numbers = frames_to_make(names);
        prepare_folder(names.folder(),
                       least_file_bytes(format, request_.size, request_.options) * numbers.size());

        return run(static_cast<int>(numbers.size()), [&] {
            if (!fits_in_one_piece(request_.size, pool_)) {
                for (const int number : numbers) write_in_strips(names.name(number), number);
                return;
            }
            pool_.in_order(
                static_cast<int>(numbers.size()), workers(), [&](EngineWorker& worker, int item) {
                    const int number = numbers[static_cast<std::size_t>(item)];
                    const ExportRequest frame{.scene = animation_.frame(number),
                                              .moments = request_.moments};
                    ImageFile file(names.name(number), request_.size, request_.if_exists,
                                   request_.options);
                    ExportResult result = begin_picture(frame, file, worker);
                    finish_picture(paint_frame(frame.scene, number, worker), result, file, worker);
                    result.warnings.add(file.warning());
                    return [this, result] { note(result.warnings, result.limit); };
                });
        });
    }

    std::optional<FilmResult> write_video() {
        VideoFile video(request_.output, request_.size, request_.frames_per_second,
                        request_.if_exists);
        return stream(
            video.sample_frames(),
            [&](std::span<const Rgb> frame) { video.append(frame, pool_.cancel()); },
            [&] { result_.warnings.add(video.commit(pool_.cancel())); });
    }

    std::optional<FilmResult> write_stream() {
        const std::string header = ppm_header(request_.size, 8, "");
        const auto put = [&](const void* data, std::size_t bytes) {
            if (std::fwrite(data, 1, bytes, request_.stream) == bytes) return;
            throw std::runtime_error(
                fmt::format("cannot write to standard output: {}.", std::strerror(errno)));
        };
        return stream(
            0,
            [&](std::span<const Rgb> frame) {
                put(header.data(), header.size());
                put(frame.data(), frame.size_bytes());
            },
            [] {});
    }

private:
    [[nodiscard]] bool is_exr() const { return request_.options.pixels.is_linear(); }

    // Each worker holds a frame, and in a deep film its own reference orbits.
    int workers() {
        const std::size_t by_pixels = frame_pixels_in_flight / request_.size.area() /
                                      (request_.moments > 1 ? 4 : 1) / (is_exr() ? 2 : 1);
        const std::size_t by_orbits = orbit_bytes_in_flight / (deepest_orbit_bytes() + 1);
        return static_cast<int>(std::min<std::size_t>({by_pixels, by_orbits, 32}));
    }

    // Of the deepest keyframe, if it lies beyond double.
    std::size_t deepest_orbit_bytes() {
        const Scene& deepest = *std::ranges::min_element(
            animation_.keyframes, {},
            [](const Scene& scene) { return scene.view.span.magnitude(); });
        if (deepest.view.span.magnitude() > -15 || pool_.threads() == 1) return 0;
        const Job& job = pool_.solo().plan(deepest, request_.size).job;
        return job.deep ? job.deep->bytes<double>() : 0;
    }

    void note(const Warnings& warnings, std::uint32_t limit) {
        ++result_.written;
        result_.least_limit = std::min(result_.least_limit, limit);
        result_.most_limit = std::max(result_.most_limit, limit);
        result_.warnings.add(warnings);
    }

    void write_in_strips(const fs::path& name, int number) {
        const ExportRequest frame{animation_.frame(number)};
        ImageFile file(name, request_.size, request_.if_exists, request_.options);
        const ExportResult result = begin_picture(frame, file, pool_.solo());
        finish_in_strips(pool_.solo().painting(frame.scene.colouring, file.pixels()), result, file,
                         pool_);
        note(result.warnings, result.limit);
        result_.warnings.add(file.warning());
    }

    // The shutter is open for half of the time from one frame to the next.
    Surface paint_frame(const Scene& scene, int number, EngineWorker& worker) {
        const PixelFormat format = request_.options.pixels;
        if (request_.moments == 1) return paint(scene, format, worker);
        const Scene middle = worker.plan(scene, request_.size).with_its_limit(scene);
        Exposure exposure;
        for (int moment = 0; moment < request_.moments; ++moment) {
            Scene passing = animation_.frame(number + (moment + 0.5) / request_.moments / 2 - 0.25);
            if (passing.chooses_limit) take_limit(passing, middle);
            worker.plan(passing, request_.size);
            const Surface& colours = paint(passing, Exposure::moment_format(format), worker);
            worker.timed(ExportStage::colouring, [&] { exposure.add(colours); });
        }
        return worker.timed(ExportStage::colouring,
                            [&] { return exposure.mean(format, scene.colouring.is_dithered()); });
    }

    // The worker must have planned `scene` already.
    const Surface& paint(const Scene& scene, PixelFormat format, EngineWorker& worker) {
        const Painting painting = worker.painting(scene.colouring, format);
        return only_recolours_ && painting.samples.size().area() <= max_kept_samples
                   ? worker.repaint(painting, kept_, pool_.threads())
                   : worker.paint(painting, {0, request_.size.height});
    }

    std::optional<FilmResult> run(int frames, const std::function<void()>& work) {
        const int passes = request_.moments + (is_exr() ? 1 : 0);  // One is for an .exr's data.
        const bool finished = pool_.supervise(1.0 * frames * passes * request_.size.height, [&] {
            if (frames > 0 && pool_.wants_announcement()) {
                const int half = animation_.frames / 2;
                const Scene middle = animation_.frame(half);
                pool_.solo().plan(middle, request_.size);
                const int pictures = frames * request_.moments;
                pool_.announce(middle.colouring, pictures, only_recolours_ ? 1 : pictures);
            }
            work();
        });
        if (kept_.no_room)
            result_.warnings.add(
                "there was no memory to keep the samples, so each frame computed them.");
        return finished ? std::optional(result_) : std::nullopt;
    }

    std::optional<FilmResult> stream(int sample_frames,
                                     const std::function<void(std::span<const Rgb>)>& take,
                                     const std::function<void()>& end) {
        const int count = sample_frames + animation_.frames;
        return run(count, [&] {
            pool_.in_order(count, workers(), [&](EngineWorker& worker, int item) {
                const bool sample = item < sample_frames;
                const int number =
                    sample ? item * animation_.frames / sample_frames : item - sample_frames;
                const Scene scene = animation_.frame(number);
                const Drawing drawing = drawing_of(scene, request_.size, worker.cancel());
                Warnings warnings = worker.plan(scene, request_.size).warnings;
                const std::uint32_t limit = worker.planned_job().max_iter;
                warnings.add(drawing.warning);
                const Surface colours = paint_frame(scene, number, worker);
                draw_strokes(drawing.strokes, request_.size, colours, 0);
                return [&, sample, warnings, limit, colours] {
                    worker.timed(ExportStage::writing, [&] { take(colours.colours()); });
                    if (!sample) note(warnings, limit);
                };
            });
            end();
        });
    }

    // A frame carries its scene, so the folder needs no other record of how it was made. Every
    // shard checks every frame, so that they all refuse alike.
    std::vector<int> frames_to_make(const FrameNames& names) {
        std::vector<int> numbers;
        int replaced = 0;
        for (int number = 0; number <= animation_.frames; ++number) {
            const fs::path name = names.name(number);
            std::error_code error;
            const bool exists = fs::exists(name, error);
            if (exists && request_.resume) check_frame(name, number);
            if (exists && !request_.resume && request_.if_exists == IfExists::refuse)
                throw InputError(quote(name.string()) + " already exists.");
            if (exists && number == animation_.frames) {
                result_.warnings.add(
                    fmt::format("{} and any later frames are left over from a longer film.",
                                quote(name.string())));
            }
            if (number == animation_.frames ||
                number % request_.shard.count != request_.shard.index)
                continue;
            if (exists && request_.resume && !is_damaged(name)) {
                ++result_.skipped;
                continue;
            }
            if (exists && request_.resume)
                result_.warnings.add(quote(name.string()) +
                                     " was incomplete, so it was made again.");
            replaced += exists && !request_.resume ? 1 : 0;
            numbers.push_back(number);
        }
        if (replaced > 0) {
            pool_.notify(fmt::format(
                "replacing {} frame{} in {}. To keep those that are finished, add --resume.",
                with_commas(static_cast<std::uint32_t>(replaced)), replaced == 1 ? "" : "s",
                quote(names.folder().string())));
        }
        return numbers;
    }

    [[nodiscard]] bool is_damaged(const fs::path& name) const {
        return is_damaged_picture(name, request_.size, request_.options.pixels);
    }

    void check_frame(const fs::path& name, int number) const {
        Document found;
        try {
            found = open_scene(name);
        } catch (const InputError&) {
            if (is_damaged(name)) return;
            throw;
        }
        Scene wanted = animation_.frame(number);
        if (wanted.chooses_limit && found.exported) {
            // A chosen limit is trusted. A given one must be what the planner would choose.
            if (found.exported->limit_chosen && found.scene.max_iter >= wanted.max_iter) {
                take_limit(wanted, found.scene);
            } else {
                wanted = pool_.solo().plan(wanted, request_.size).with_its_limit(wanted);
            }
        }
        if (found.exported && is_exr()) found.exported->pixels.bits = PixelFormat::float_bits;
        if (number < animation_.frames && found.scene == wanted && found.exported &&
            found.exported->size == request_.size &&
            found.exported->pixels == request_.options.pixels &&
            found.exported->moments == request_.moments)
            return;
        throw InputError(
            fmt::format("cannot resume: {} was made with other settings. Give the same ones, or "
                        "another folder.",
                        quote(name.string())));
    }

    static void prepare_folder(const fs::path& folder, std::uintmax_t bytes) {
        make_folder(folder);
        if (const auto shortage = shortage_of_space(folder, bytes))
            throw std::runtime_error(fmt::format("cannot write the frames: {}.", *shortage));
    }

    const FilmRequest& request_;
    const Animation& animation_;
    ExportPool& pool_;
    const bool only_recolours_ = animation_.only_recolours();
    KeptSamples kept_;
    FilmResult result_;
};

}  // namespace

std::optional<FilmResult> export_film(const FilmRequest& asked, ExportPool& pool) {
    FilmRequest request = asked;
    if (!pool.supervise(1, [&] { fix_the_limit(request.animation, request.size, pool.solo()); }))
        return std::nullopt;
    if (request.moments > 1 && !fits_in_one_piece(request.size, pool))
        throw InputError("motion blur needs frames of at most as many pixels as 4096x4096.");
    Film film(request, pool);
    if (const auto names = video_format_of(request.output)
                               ? std::nullopt
                               : FrameNames::from_pattern(request.output))
        return film.write_frames(*names);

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
    if (request.options.pixels != PixelFormat() || request.options.quality)
        throw InputError("a video or a stream has no choice of bits, transparency or quality. " +
                         way_out);
    if (request.resume)
        throw InputError("one file cannot be resumed, since it appears only when it is whole. " +
                         way_out);
    if (request.size.area() > max_streamed_pixels)
        throw InputError("a video or a stream can have at most 8192x8192 pixels a frame. " +
                         way_out);
    return request.output == "-" ? film.write_stream() : film.write_video();
}

}  // namespace juliascope
