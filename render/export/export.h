// From a scene to a file: the one path for `render`, for numbered frames and for the window's
// Export.
#pragma once

#include "render/export/export_pool.h"
#include "render/export/image_file.h"

namespace juliascope {

struct ExportRequest {
    Scene scene;
    double dpi = 0;
    // What `auto` chose when this very picture was made before, if it was.
    Precision recorded_precision = Precision::automatic;
};

struct ExportResult {
    Precision precision = Precision::automatic;
    std::string warning;
};

// Gives no result if it was cancelled; the file is then not committed.
std::optional<ExportResult> export_image(const ExportRequest& request, ImageFile& file,
                                         ExportPool& pool);

// The two ways that it has, for a caller that is already supervised. They leave the commit to it.
bool fits_in_one_piece(const Scene& scene, Size size, const ExportPool& pool);
ExportResult write_in_one_piece(const ExportRequest& request, ImageFile& file,
                                ExportWorker& worker);
ExportResult write_in_strips(const ExportRequest& request, ImageFile& file, ExportPool& pool);

}  // namespace juliascope
