#include "render/export/export.h"

#include <fmt/core.h>

#include "render/export/picture.h"

namespace juliascope {
namespace {

// Over all workers together. It bounds a poster's memory, whatever its height and the machine's
// cores.
constexpr std::size_t pixels_in_flight = std::size_t{1} << 23;
constexpr std::size_t strip_pixels = std::size_t{1} << 19;

// The recorded precision gives the very counts of the first picture, unless those were wrong.
Scene scene_to_make(const ExportRequest& request, Size size, ExportWorker& worker) {
    Scene scene = request.scene;
    if (scene.precision != Precision::automatic || request.recorded_precision == scene.precision)
        return scene;
    scene.precision = request.recorded_precision;
    return worker.plan(scene, size).verdict == Verdict::fails ? request.scene : scene;
}

Picture begin_picture(const ExportRequest& request, ImageFile& file, ExportWorker& worker) {
    Picture picture(scene_to_make(request, file.size(), worker), file.size(), worker);
    file.begin(
        {request.scene, "", ExportRecord{file.size(), picture.plan().job.precision, request.dpi}});
    return picture;
}

ExportResult result_of(const ExportRequest& request, const Picture& picture) {
    ExportResult result{picture.plan().job.precision, picture.plan().warning};
    if (result.warning.empty() && request.scene.precision == Precision::automatic &&
        request.recorded_precision != Precision::automatic &&
        request.recorded_precision != result.precision) {
        result.warning = fmt::format(
            "The picture was first made in {}, which does not hold here. It is now in {}.",
            name_of(request.recorded_precision), name_of(result.precision));
    }
    return result;
}

}  // namespace

bool fits_in_one_piece(const Scene& scene, Size size, const ExportPool& pool) {
    // Sums of light take twice the room.
    return size.area() * (scene.samples > 1 ? 2 : 1) <= pool.one_piece_pixels();
}

ExportResult write_in_one_piece(const ExportRequest& request, ImageFile& file,
                                ExportWorker& worker) {
    const Picture picture = begin_picture(request, file, worker);
    if (file.holds_counts()) {
        file.append(picture.counts(picture.all_rows(), worker));
    } else {
        picture.paint(picture.all_rows(), worker,
                      [&](std::span<const Rgb> colours) { file.append(colours); });
    }
    return result_of(request, picture);
}

ExportResult write_in_strips(const ExportRequest& request, ImageFile& file, ExportPool& pool) {
    const Picture picture = begin_picture(request, file, pool.solo());
    const Size size = file.size();
    const auto width = static_cast<std::size_t>(size.width);
    // The strips do not follow the number of threads, so the file's bytes do not either.
    const std::size_t pixels = std::min(pool.one_piece_pixels(), strip_pixels);
    const auto strip_rows = static_cast<int>(std::max<std::size_t>(1, pixels / width));
    const auto workers = static_cast<int>(pixels_in_flight / Size{size.width, strip_rows}.area());

    pool.in_order(divide_up(size.height, strip_rows), workers,
                  [&](ExportWorker& worker, int strip) -> ExportPool::Finish {
                      const RowRange rows{strip * strip_rows,
                                          std::min(strip_rows, size.height - strip * strip_rows)};
                      if (file.holds_counts())
                          return [&file, counts = picture.counts(rows, worker)] {
                              file.append(counts);
                          };
                      return [&file, encoded = file.encode(picture.colours(rows, worker))] {
                          file.append(encoded);
                      };
                  });
    return result_of(request, picture);
}

std::optional<ExportResult> export_image(const ExportRequest& request, ImageFile& file,
                                         ExportPool& pool) {
    const int samples = file.holds_counts() ? 1 : request.scene.samples;
    ExportResult result;
    const bool finished =
        pool.supervise(static_cast<double>(file.size().height) * samples * samples, [&] {
            result = fits_in_one_piece(request.scene, file.size(), pool)
                         ? write_in_one_piece(request, file, pool.solo())
                         : write_in_strips(request, file, pool);
            file.commit();
        });
    return finished ? std::optional(result) : std::nullopt;
}

}  // namespace juliascope
