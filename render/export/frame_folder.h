// What a folder of numbered frames holds already. A frame carries its scene, so the folder needs no
// other record of how it was made.
#pragma once

#include "render/export/film_export.h"
#include "render/export/frame_names.h"

namespace juliascope {

// The numbers of the frames that this process has to make. It adds to the result's skipped frames
// and warnings. Every shard checks every frame, so that they all refuse alike.
std::vector<int> frames_to_make(const FilmRequest& request, const Animation& animation,
                                const FrameNames& names, ExportPool& pool, FilmResult& result);

// Fixes the scene's iteration limit at that of `from`.
void take_limit(Scene& scene, const Scene& from);

}  // namespace juliascope
