#include "render/cpu/deep_chunk.h"

#include "render/cpu/with_fma.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

bool compute_deep_chunk(const Job& job, Rect area, Pixels out, const Progress& progress) {
    constexpr std::int32_t steps_between_checks = 1 << 18;
    return with_fma([deep = make_deep_frame(job, area, out), &progress] {
        for (std::uint32_t row = 0; row < deep.frame.height; ++row) {
            for (std::uint32_t column = 0; column < deep.frame.width; ++column) {
                DeepOrbit orbit = deep.start(column, row);
                do {
                    if (progress.cancelled()) return false;
                } while (!deep.advance(orbit, steps_between_checks));
            }
        }
        return true;
    });
}

}  // namespace juliascope
