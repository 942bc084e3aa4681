// What Juliascope's own kernels are written with: Frame, Tiles and the steps. `juliascope lab` and
// the window have their own copy of this file, so a change here reaches only nvcc.
#pragma once

#include "cuda/kernels/tiles.h"
#include "render/core/frame.h"
#include "render/core/short_step.h"
