// Turns a scene's Colouring, for one job, into the numbers that render/colour works with.
#pragma once

#include "render/colour/stack.h"
#include "render/compute/job.h"

namespace juliascope {

// Where the colouring starts in the job's counts.
ColourOrigin origin_of(const Colouring& colouring, const Job& job);

struct ColourParams {
    shading::BaseParams base;
    shading::StackParams stack;
};

// `samples` is the job that computed the `channels`. `shorter` is the picture's shorter side in
// pixels, so that the relief looks alike at every size.
ColourParams colour_params(const Colouring& colouring, const Job& samples, Channels channels,
                           ColourOrigin origin, int shorter);

}  // namespace juliascope
