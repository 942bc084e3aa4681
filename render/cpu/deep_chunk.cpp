#include "render/cpu/deep_chunk.h"

#include <utility>

#include "render/core/power_perturbation.h"
#include "render/cpu/with_fma.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

namespace {

template <typename Deep>
bool compute_pixels(const Deep& deep, Size size, const Progress& progress) {
    constexpr std::int32_t steps_between_checks = 1 << 18;
    return with_fma([deep, size, &progress] {
        for (std::uint32_t row = 0; std::cmp_less(row, size.height); ++row) {
            for (std::uint32_t column = 0; std::cmp_less(column, size.width); ++column) {
                auto orbit = deep.start(column, row);
                do {
                    if (progress.cancelled()) return false;
                } while (!deep.advance(orbit, steps_between_checks));
            }
        }
        return true;
    });
}

}  // namespace

bool compute_deep_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    const DeepFrame deep = make_deep_frame(job, area, out);
    return job.degree == 2 ? compute_pixels(deep, area.size, progress)
                           : compute_pixels(PowerFrame{deep, job.degree}, area.size, progress);
}

}  // namespace juliascope
