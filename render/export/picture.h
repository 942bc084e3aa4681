// A scene at a size, ready to give the colours of any of its rows. They are the same however the
// rows are split up. All of this throws Cancelled.
#pragma once

#include "render/cpu/paint.h"
#include "render/export/export_pool.h"

namespace juliascope {

class Picture {
public:
    Picture(const Scene& scene, Size size, ExportWorker& worker);

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] RowRange all_rows() const { return {0, plan_.job.size().height}; }

    void paint(RowRange rows, ExportWorker& worker, const TakeColours& take) const;
    [[nodiscard]] std::vector<Rgb> colours(RowRange rows, ExportWorker& worker) const;
    // With one sample a pixel. They are good until the worker is used again.
    [[nodiscard]] std::span<const std::uint32_t> counts(RowRange rows, ExportWorker& worker) const;

private:
    [[nodiscard]] Job strip(RowRange rows) const;

    Scene scene_;
    Plan plan_;
    CpuPainter painter_;
};

}  // namespace juliascope
