#include "render/cpu/deep_chunk.h"

#include <utility>

#include "render/core/power_perturbation.h"
#include "render/cpu/each_orbit.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

bool compute_deep_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    const DeepFrame deep = make_deep_frame(job, area, out);
    return job.degree == 2 ? each_orbit(deep, area.size, progress)
                           : each_orbit(PowerFrame{deep, job.degree}, area.size, progress);
}

}  // namespace juliascope
