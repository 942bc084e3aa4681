#include "render/cpu/deep_pixels.h"

#include "render/deep/tracers.h"

namespace juliascope {

bool count_deep_pixels(const Job& job, Rect area, std::span<const PixelPlace> places, Pixels out,
                       const Progress& progress) {
    return with_precision(job.precision, [&]<typename T>(T) {
        return with_deep_frame(job, make_deep_frame<T>(job, area, out), [&](const auto& frame) {
            return each_orbit(frame, places, progress);
        });
    });
}

bool trace_deep_pixels(const Job& job, Rect area, std::span<const PixelPlace> places, Pixels out,
                       const Progress& progress) {
    return with_precision(job.precision, [&]<typename T>(T) {
        return with_deep_tracer(job, make_deep_frame<T>(job, area, out), [&](const auto& tracer) {
            return each_orbit(tracer, places, progress);
        });
    });
}

}  // namespace juliascope
