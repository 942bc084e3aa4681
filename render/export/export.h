// From a scene to a file: the one path for `render`, for numbered frames and for the window's
// Export.
#pragma once

#include "render/export/export_pool.h"
#include "render/export/image_file.h"
#include "render/marks/marks.h"

namespace juliascope {

struct ExportRequest {
    Scene scene;
    double dpi = 0;
    // What `auto` chose when this very picture was made before, if it was.
    Precision recorded_precision = Precision::automatic;
    int moments = 1;            // For the ExportRecord: the moments of a motion-blurred frame.
    bool limit_chosen = false;  // For the ExportRecord: the limit was chosen, and not given.
};

struct ExportResult {
    Precision precision = Precision::automatic;
    Warnings warnings;
    Strokes marks{};          // To go over the colours.
    std::uint32_t limit = 0;  // The iteration limit.
};

// Gives no result if it was cancelled; the file is then not committed.
std::optional<ExportResult> export_image(const ExportRequest& request, ImageFile& file,
                                         ExportPool& pool);

bool fits_in_one_piece(Size size, const ExportPool& pool);

// The rest is for work inside ExportPool::supervise(). This plans the picture on `worker`, and puts
// its scene into the file. `after_planning` comes between the two, and may change the precision.
ExportResult begin_picture(const ExportRequest& request, ImageFile& file, EngineWorker& worker,
                           const std::function<void()>& after_planning = {});

// These two take a picture that has been begun, and commit its file: with colours that one worker
// has painted, or by strips that all the workers share.
void finish_picture(const Surface& colours, const Strokes& marks, ImageFile& file,
                    EngineWorker& worker);
void finish_in_strips(const Painting& painting, const Strokes& marks, ImageFile& file,
                      ExportPool& pool);

}  // namespace juliascope
