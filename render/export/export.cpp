#include "render/export/export.h"

#include <fmt/format.h>
#include "render/base/text.h"
#include "render/marks/ink.h"
#include "render/plan/trace_rules.h"

namespace juliascope {
namespace {

// The pixels that all the workers hold at once. This bounds a poster's memory, whatever its height
// and the machine's cores.
constexpr std::size_t pixels_in_flight = std::size_t{1} << 23;
constexpr std::size_t poster_strip_pixels = std::size_t{1} << 19;
// A smaller picture's PNG is compressed in strips of this size, if it has more than two. An .exr's
// pixels are so large that a poster's strips have this size too.
constexpr std::size_t small_strip_pixels = std::size_t{1} << 17;

// The scene with only the colouring that makes the planner prepare for `field`.
Scene scene_for_numbers(Scene scene, Field field) {
    scene.colouring = colouring_for(field, scene.colouring);
    return scene;
}

// Settles `auto` precision. A picture that is made again reuses its recorded precision, and so gets
// the same counts, unless that precision fails here.
Scene scene_to_make(const ExportRequest& request, const PictureShape& shape, EngineWorker& worker) {
    Scene scene = request.scene;
    if (shape.numbers) scene = scene_for_numbers(scene, *shape.numbers);
    if (scene.precision != Precision::automatic) return scene;
    const Precision recorded = request.recorded_precision;
    // The eye misses the few counts that float gets wrong, but a calculation does not.
    if (shape.numbers && (recorded == Precision::automatic || recorded == Precision::float32 ||
                          recorded == Precision::deep_2float)) {
        const Plan& plan = worker.plan(scene, shape.size);
        if (plan.job.precision == Precision::float64) return scene;
        scene = plan.with_its_limit(scene);
        scene.precision = plan.job.deep ? Precision::deep : Precision::float64;
        return scene;
    }
    if (recorded == Precision::automatic) return scene;
    scene.precision = recorded;
    if (worker.plan(scene, shape.size).verdict == Verdict::fails)
        scene.precision = Precision::automatic;
    return scene;
}

// The job for an .exr's data: the picture's own, so that the data fit the colours, with the tracing
// rules that basins need.
Job data_job(Job job, const Scene& scene) {
    add_trace_rules(job, scene_for_numbers(scene, Field::basin));
    return job;
}

int rows_of_strip(Size size, std::size_t pixels) {
    return std::max(1, static_cast<int>(pixels) / size.width);
}

// The strips do not depend on the number of threads, so the file's bytes do not either.
void for_strips(Size size, std::size_t pixels, ExportPool& pool,
                const std::function<ExportPool::Finish(EngineWorker&, RowRange)>& make) {
    const int rows = rows_of_strip(size, pixels);
    const auto workers = static_cast<int>(pixels_in_flight / Size{size.width, rows}.area());
    pool.in_order(divide_up(size.height, rows), workers, [&](EngineWorker& worker, int strip) {
        return make(worker, {strip * rows, std::min(rows, size.height - strip * rows)});
    });
}

std::size_t strip_pixels(const ImageFile& file, const ExportPool& pool) {
    return std::min(pool.one_piece_pixels(),
                    file.holds_data() ? small_strip_pixels : poster_strip_pixels);
}

// Draws the marks into `colours`, unless the file keeps them as vectors, and returns the pixels.
// `colours` holds the rows from `first_row` on.
Bytes draw_marks(const Surface& colours, const Drawing& marks, ImageFile& file, int first_row) {
    const Bytes bytes = colours.bytes_of_rows(file.pixels().channel(), {0, colours.size().height});
    file.note_if_blank(bytes);
    if (!file.holds_vectors()) {
        ink_drawing(marks, file.size(), file.pixels(), colours, first_row);
    } else if (marks.globe) {
        light_globe(*marks.globe, file.size(), colours, first_row);
    }
    return bytes;
}

// Encodes the rows now, and returns the step that writes them. For an .exr the worker first
// computes the rows' data, which may replace its own surfaces. So the caller must keep a copy of
// the Surface in which `colours` lies.
ExportPool::Finish encode_rows(Bytes colours, RowRange rows, const ExportResult& begun,
                               ImageFile& file, EngineWorker& worker) {
    const auto encode = [&](const auto& pixels) {
        return worker.timed(ExportStage::encoding, [&] { return file.encode(pixels); });
    };
    EncodedRows bytes;
    if (begun.data) {
        const Job job = begun.data->part({0, rows.first, {file.size().width, rows.count}});
        bytes = encode(ExrRows{colours, job, worker.compute(job, exr_data_channels)});
    } else {
        bytes = encode(colours);
    }
    return [&, bytes = std::move(bytes)] {
        worker.timed(ExportStage::writing, [&] { file.append(bytes); });
    };
}

void commit(ImageFile& file, EngineWorker& worker) {
    throw_if_cancelled(&worker.cancel());  // An older file of that name then stays.
    worker.timed(ExportStage::writing, [&] { file.commit(); });
}

// Computes and writes a .npy file. Returns a warning, which is usually empty.
std::string finish_numbers(const Job& job, const Colouring& of_scene, ImageFile& file,
                           ExportPool& pool) {
    const Size size = job.size();
    const Field field = file.field();
    const Colouring colouring = colouring_for(field, of_scene);
    std::size_t unknown = 0;
    const auto write = [&](const Surface& results) {
        const int height = results.size().height;
        for (int row = 0; row < height; row += 64) {
            const FieldValues values =
                values_of(field, job, results, {row, std::min(64, height - row)}, colouring);
            file.append_numbers(std::as_bytes(std::span(values.bytes)));
            unknown += values.unknown;
        }
    };
    const std::size_t bytes = size.area() * job.channels_for(channels_of(field, colouring)).bytes();
    const bool whole =
        fits_in_one_piece(size, pool) && bytes <= pool.solo().memory_share().for_results();
    const std::size_t pixels = whole ? size.area() : strip_pixels(file, pool);
    for_strips(size, pixels, pool, [&](EngineWorker& worker, RowRange rows) {
        const Surface& results = worker.compute(job.part({0, rows.first, {size.width, rows.count}}),
                                                channels_of(field, colouring));
        return [&] { worker.timed(ExportStage::writing, [&] { write(results); }); };
    });
    commit(file, pool.solo());
    return warning_of_unknown(field, unknown);
}

}  // namespace

bool fits_in_one_piece(Size size, const ExportPool& pool) {
    return size.area() <= pool.one_piece_pixels();
}

PlannedPicture plan_picture(const ExportRequest& request, const PictureShape& shape,
                            EngineWorker& worker, const std::function<void()>& after_planning) {
    const Scene scene = scene_to_make(request, shape, worker);
    const Plan& plan = worker.plan(scene, shape.size);
    if (after_planning) after_planning();
    ExportResult result{plan.job.precision, plan.warnings, {}, plan.job.max_iter};
    // An earlier plan may have chosen the iteration limit, so the record starts from `scene` and
    // not from the request.
    Scene recorded = plan.with_its_limit(scene);
    recorded.precision = request.scene.precision;
    if (shape.numbers) recorded.colouring = request.scene.colouring;
    const Document document{
        recorded, "",
        ExportRecord{shape.size, result.precision, request.dpi, shape.pixels, request.moments,
                     request.scene.chooses_limit || request.limit_chosen}};
    if (shape.numbers) return {scene, document, result};
    if (request.scene.precision == Precision::automatic &&
        request.recorded_precision != Precision::automatic &&
        request.recorded_precision != result.precision) {
        result.warnings.add(fmt::format(
            "The picture was first made in {}, which does not hold here. It is now in {}.",
            name_of(request.recorded_precision), name_of(result.precision)));
    }
    result.marks = drawing_of(request.scene, shape.size, worker.cancel());
    result.warnings.add(result.marks.warnings);
    return {scene, document, result};
}

ExportResult begin_picture(const ExportRequest& request, ImageFile& file, EngineWorker& worker,
                           const std::function<void()>& after_planning) {
    PictureShape shape{file.size(), std::nullopt, file.pixels()};
    if (file.holds_numbers()) shape.numbers = file.field();
    PlannedPicture planned = plan_picture(request, shape, worker, after_planning);
    file.begin(planned.document, planned.result.marks);
    if (file.holds_numbers()) file.describe_numbers(planned.document, worker.planned_job());
    if (file.holds_data()) planned.result.data = data_job(worker.planned_job(), planned.scene);
    return planned.result;
}

void finish_picture(const Surface& colours, const ExportResult& begun, ImageFile& file,
                    EngineWorker& worker) {
    const Size size = file.size();
    draw_marks(colours, begun.marks, file, 0);
    const int step = begun.data ? rows_of_strip(size, small_strip_pixels) : size.height;
    for (int first = 0; first < size.height; first += step) {
        const RowRange rows{first, std::min(step, size.height - first)};
        encode_rows(colours.bytes_of_rows(file.pixels().channel(), rows), rows, begun, file,
                    worker)();
    }
    commit(file, worker);
}

void finish_picture(const Surface& colours, const ExportResult& begun, ImageFile& file,
                    ExportPool& pool) {
    const Size size = file.size();
    if (!file.compresses() || size.area() <= 2 * small_strip_pixels)
        return finish_picture(colours, begun, file, pool.solo());

    draw_marks(colours, begun.marks, file, 0);
    const std::size_t pixels =
        fits_in_one_piece(size, pool) ? small_strip_pixels : strip_pixels(file, pool);
    for_strips(size, pixels, pool, [&](EngineWorker& worker, RowRange rows) {
        return encode_rows(colours.bytes_of_rows(file.pixels().channel(), rows), rows, begun, file,
                           worker);
    });
    commit(file, pool.solo());
}

void finish_in_strips(const Painting& painting, const ExportResult& begun, ImageFile& file,
                      ExportPool& pool) {
    for_strips(file.size(), strip_pixels(file, pool), pool,
               [&](EngineWorker& worker, RowRange rows) {
                   const Surface colours = worker.paint(painting, rows);
                   return encode_rows(draw_marks(colours, begun.marks, file, rows.first), rows,
                                      begun, file, worker);
               });
    commit(file, pool.solo());
}

std::optional<ExportResult> export_image(const ExportRequest& request, ImageFile& file,
                                         ExportPool& pool) {
    ExportResult result;
    const auto work = [&] {
        EngineWorker& first = pool.solo();
        result = begin_picture(request, file, first, [&] {
            pool.announce(request.scene.colouring, file.holds_numbers() ? 0 : 1, 1);
        });
        if (file.holds_numbers()) {
            result.warnings.add(
                finish_numbers(first.planned_job(), request.scene.colouring, file, pool));
            return result.warnings.add(file.warning());
        }
        const Painting painting = first.painting(request.scene.colouring, file.pixels());
        if (fits_in_one_piece(file.size(), pool)) {
            // All the threads paint the picture together, and then they share its compression.
            const Surface colours = pool.solo().paint(painting, {0, file.size().height});
            finish_picture(colours, result, file, pool);
        } else {
            finish_in_strips(painting, result, file, pool);
        }
        result.warnings.add(file.warning());
    };
    const double samples =
        static_cast<double>(file.size().area()) * request.scene.samples * request.scene.samples;
    const int rows = file.size().height * (file.holds_data() ? 2 : 1);
    return pool.supervise(rows, work, samples) ? std::optional(result) : std::nullopt;
}

}  // namespace juliascope
