#include "render/export/picture.h"

namespace juliascope {

Picture::Picture(const Scene& scene, Size size, ExportWorker& worker)
    : scene_(scene),
      plan_(worker.plan(scene, size)),
      painter_(scene.colouring, plan_.job,
               scene.colouring.mode == ColourMode::histogram ? worker.histogram(plan_.job)
                                                             : Histogram{}) {}

Job Picture::strip(RowRange rows) const {
    return plan_.job.part({0, rows.first, {plan_.job.size().width, rows.count}});
}

void Picture::paint(RowRange rows, ExportWorker& worker, const TakeColours& take) const {
    // A colouring that looks at slopes needs a row more on each side.
    const int margin = scene_.colouring.needs_neighbours() ? 1 : 0;
    const int top = std::max(0, rows.first - margin);
    const Job job =
        strip({top, std::min(all_rows().count, rows.first + rows.count + margin) - top});
    const auto paint_job = [&](const Job& one, const TakeColours& take_one) {
        painter_.paint(worker.compute(one, scene_.colouring.needs_fractions()), rows.first - top,
                       rows.count, worker.threads(), take_one);
    };
    if (scene_.samples == 1) return paint_job(job, take);

    LightSum sum({job.size().width, rows.count});
    for (int sample = 0; sample < scene_.samples * scene_.samples; ++sample) {
        paint_job(job.one_sample(scene_.view, scene_.samples, sample),
                  [&](std::span<const Rgb> piece) { sum.add(piece); });
    }
    take(sum.mean());
}

std::vector<Rgb> Picture::colours(RowRange rows, ExportWorker& worker) const {
    std::vector<Rgb> all;
    all.reserve(strip(rows).size().area());
    paint(rows, worker,
          [&](std::span<const Rgb> piece) { all.insert(all.end(), piece.begin(), piece.end()); });
    return all;
}

std::span<const std::uint32_t> Picture::counts(RowRange rows, ExportWorker& worker) const {
    return worker.compute(strip(rows), false).counts();
}

}  // namespace juliascope
