#include "render/cpu/deep_chunk.h"

#include <utility>

#include "render/cpu/each_orbit.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

bool compute_deep_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return with_deep_frame(job, make_deep_frame(job, area, out), [&](const auto& frame) {
        return each_orbit(frame, area.size, progress);
    });
}

}  // namespace juliascope
