// Paints rows of a picture on any device, a patch at a time: it computes the patch's samples in the
// device's own memory, and has them coloured there. So memory does not grow with the picture, and
// only finished colours leave a GPU. How the rows are cut changes no pixel.
#pragma once

#include "render/compute/device.h"
#include "render/paint/painter.h"

namespace juliascope {

class PatchPainter {
public:
    // `progress` follows each patch in turn, and can cancel the work.
    explicit PatchPainter(Progress& progress) : progress_(progress) {}

    void start(Device& device, const Painting& painting, RowRange rows,
               const ComputeSettings& settings);
    // Works until the rows are done, or it is cancelled, or about `ms` have passed. `colours` is as
    // large as those rows. Returns the rows that are finished.
    FinishedRows advance(const Surface& colours, double ms);

    // Both count from start(). Any thread may call share_done().
    [[nodiscard]] const Timing& timing() const { return timing_; }
    [[nodiscard]] double share_done() const;

private:
    void start_patch();
    void paint_patch(const Surface& colours);

    Device* device_ = nullptr;
    std::optional<Painting> painting_;
    ComputeSettings settings_;
    RowRange rows_{};
    bool mirrored_ = false;  // Each patch of the top half also paints its opposite.
    int end_row_ = 0;        // After the last row that is computed.
    Size cell_;              // The size of a patch, unless the picture's edge cuts it.
    Patch patch_;
    bool patch_started_ = false;
    Timing timing_;

    Progress& progress_;
    std::atomic<double> share_before_{0};
    std::atomic<double> share_of_a_row_{0};
};

}  // namespace juliascope
