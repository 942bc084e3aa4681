// The part of a device that turns its counts into colours, in the memory where the counts lie.
#pragma once

#include "render/compute/compute_settings.h"
#include "render/compute/progress.h"
#include "render/paint/histogram.h"
#include "render/paint/painting.h"
#include "render/resample/resampling.h"

namespace juliascope {

class Painter {
public:
    virtual ~Painter() = default;

    // Colours a patch from samples in the device's own memory. Every painter gives the same bytes.
    // The device must have no job under way.
    virtual Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                         const Surface& colours, const ComputeSettings& settings) = 0;
    // Whether paint() also takes samples that lie in OpenGL's memory.
    [[nodiscard]] virtual bool paints_from_screen_memory() const { return false; }
    // How many samples a patch needs to keep the device busy.
    [[nodiscard]] virtual std::size_t samples_at_a_time(const ComputeSettings& settings) const = 0;

    // The work reads the device's own memory. `out` may be in host memory. Every painter gives the
    // same bytes, and this one is the plain loop.
    virtual Timing resample(Resampling work, const Surface& out, const ComputeSettings& settings);

    // `results` holds all of the job's counts.
    virtual Histogram histogram(const Job& job, const Surface& results) {
        return histogram_of(job, results);
    }
};

// For a painter on the CPU. It makes the work write to `out`, and returns its rows.
int aim_on_host(Resampling& work, const Surface& out);

}  // namespace juliascope
