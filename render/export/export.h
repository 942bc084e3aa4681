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

    bool operator==(const ExportRequest&) const = default;
};

struct ExportResult {
    Precision precision = Precision::automatic;
    Warnings warnings;
    Drawing marks{};            // To go over the colours.
    std::uint32_t limit = 0;    // The iteration limit.
    std::optional<Job> data{};  // For a file that holds data beside its colours.
};

// Gives no result if it was cancelled; the file is then not committed.
std::optional<ExportResult> export_image(const ExportRequest& request, ImageFile& file,
                                         ExportPool& pool);

// Whether a picture is small enough to be painted whole, and not in strips.
bool fits_in_one_piece(Size size, const ExportPool& pool);

// What is wanted of each pixel: a number, or else a colour.
struct PictureShape {
    Size size;
    std::optional<Field> numbers{};
    PixelFormat pixels{};

    bool operator==(const PictureShape&) const = default;
};

struct PlannedPicture {
    Scene scene;  // As it was planned. Its precision may be fixed, where the request had `auto`.
    Document document;  // For the picture's file to carry.
    ExportResult result;
};

// Plans the picture on `worker`. `after_planning` may change the precision.
PlannedPicture plan_picture(const ExportRequest& request, const PictureShape& shape,
                            EngineWorker& worker, const std::function<void()>& after_planning = {});

// The rest is for work inside ExportPool::supervise(). This plans the picture on `worker`, and puts
// its scene into the file. `after_planning` comes between the two, and may change the precision.
ExportResult begin_picture(const ExportRequest& request, ImageFile& file, EngineWorker& worker,
                           const std::function<void()>& after_planning = {});

// These three take what begin_picture() gave, and commit the file. finish_picture() takes colours
// that are all painted, and encodes them on one worker or on all. finish_in_strips() also paints
// them, strip by strip.
void finish_picture(const Surface& colours, const ExportResult& begun, ImageFile& file,
                    EngineWorker& worker);
void finish_picture(const Surface& colours, const ExportResult& begun, ImageFile& file,
                    ExportPool& pool);
void finish_in_strips(const Painting& painting, const ExportResult& begun, ImageFile& file,
                      ExportPool& pool);

}  // namespace juliascope
