#include "render/paint/painter.h"

#include "render/base/stopwatch.h"
#include "render/base/with_fma.h"

namespace juliascope {

int aim_on_host(Resampling& work, const Surface& out) {
    return std::visit(
        [&](auto& kind) {
            aim(kind, out);
            return kind.height;
        },
        work);
}

Timing Painter::resample(Resampling work, const Surface& out, const ComputeSettings& /*settings*/) {
    const Stopwatch stopwatch;
    const int rows = aim_on_host(work, out);
    const auto one_by_one = [rows](const auto& kind) {
        with_fma([&] {
            for (int row = 0; row < rows; ++row) {
                for (int column = 0; column < kind.width; ++column) kind(column, row);
            }
        });
    };
    std::visit(one_by_one, work);
    return {.paint_ms = stopwatch.elapsed_ms()};
}

}  // namespace juliascope
