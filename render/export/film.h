// From an animation to numbered pictures, a video, or a stream of PPMs on standard output.
#pragma once

#include <cstdio>
#include <filesystem>

#include "render/base/atomic_file.h"
#include "render/camera/animation.h"
#include "render/export/export_pool.h"
#include "render/export/image_file.h"

namespace juliascope {

// This process makes every `count`th frame, starting with `index`.
struct Shard {
    int index = 0;
    int count = 1;
};

constexpr int max_moments = 64;

struct FilmRequest {
    Animation animation;
    Size size;
    std::filesystem::path output;  // "-" for the stream.
    double frames_per_second = 30;
    IfExists if_exists = IfExists::replace;
    bool resume = false;
    Shard shard{};
    std::FILE* stream = stdout;
    FileOptions options{};  // Only for numbered frames.
    int moments = 1;        // For motion blur, a frame is the mean of this many moments.
};

struct FilmResult {
    int written = 0;
    int skipped = 0;  // Frames that an earlier run had finished.
    // The range of the written frames' iteration limits.
    std::uint32_t least_limit = max_iteration_limit;
    std::uint32_t most_limit = 0;
    Warnings warnings;
};

// Gives no result if it was cancelled. Numbered frames that were finished by then stay.
std::optional<FilmResult> export_film(const FilmRequest& asked, ExportPool& pool);

}  // namespace juliascope
