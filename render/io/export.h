// From a scene to a file, in strips: the one path for `render` and for the window's Export.
#pragma once

#include <functional>
#include <optional>

#include "render/core/backend.h"
#include "render/cpu/precision.h"
#include "render/io/image_file.h"

namespace juliascope {

struct ExportControl {
    const std::atomic<bool>* cancel = nullptr;
    std::function<void(double)> on_progress;  // From 0 to 1, on the exporting thread.

    // A centred image of up to this many pixels is one job, and so can be mirrored.
    std::size_t strip_pixels = std::size_t{1} << 24;
};

struct ExportResult {
    PrecisionChoice precision;
    double compute_ms = 0;
};

// Gives no result if it was cancelled; the file is then not committed.
std::optional<ExportResult> export_image(const Scene& scene, Backend& backend,
                                         const ComputeSettings& settings, ImageFile& file,
                                         const ExportControl& control = {});

}  // namespace juliascope
