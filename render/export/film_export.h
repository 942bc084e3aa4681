// From a film to numbered pictures, a video, or a stream of PPMs on standard output.
#pragma once

#include <cstdio>
#include <filesystem>

#include "render/base/atomic_file.h"
#include "render/export/export_pool.h"
#include "render/export/image_file.h"
#include "render/export/video_file.h"
#include "render/film/animation.h"

namespace juliascope {

// One of `count` processes that share a film. It makes every `count`th frame, starting with
// `index`. From a strip, the film is cut into `count` runs of frames, and it makes the run `index`.
struct Shard {
    int index = 0;
    int count = 1;
};

struct FilmRequest {
    Film film;
    std::filesystem::path output;  // "-" for the stream.
    IfExists if_exists = IfExists::replace;
    bool resume = false;
    bool from_strip = false;  // See render/strip/zoom_strip.h.
    Shard shard{};
    std::FILE* stream = stdout;
    FileOptions options{};  // For numbered frames. A video takes only the quality.
    VideoOptions video{};
};

struct FilmResult {
    int written = 0;
    int skipped = 0;  // Frames that an earlier run had finished.
    // The range of the written frames' iteration limits.
    std::uint32_t least_limit = max_iteration_limit;
    std::uint32_t most_limit = 0;
    Warnings warnings;
    std::string slowest_stage;  // As a sentence for the user. Empty if no frame was written.
};

// With auto_iter the limit rises during a zoom, and places turn from the interior's colour to their
// own. So a film with steady colours gives all its frames the highest limit that a few of them
// would have. A frame that chooses its limit may still raise that.
Film with_one_limit(Film film, EngineWorker& worker);

// Gives no result if it was cancelled. Numbered frames that were finished by then stay.
std::optional<FilmResult> export_film(const FilmRequest& request, ExportPool& pool);

}  // namespace juliascope
