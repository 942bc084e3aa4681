// Turns a scene's Colouring into the numbers that render/colour works with.
#pragma once

#include "render/colour/stack.h"
#include "render/compute/job.h"

namespace juliascope {

// Where that colouring starts in that job's counts.
ColourOrigin origin_of(const Colouring& colouring, const Job& job);

// `job` is that of the samples. Only the parts that `channels` allow are switched on.
shading::Stack stack_of(const Colouring& colouring, const Job& job, ColourOrigin origin,
                        Channels channels);

// `shorter` is the picture's shorter side in pixels, so that the relief looks alike at every size.
shading::Look look_of(const Colouring& colouring, const Job& job, ColourOrigin origin,
                      const shading::Stack& stack, int shorter);

}  // namespace juliascope
