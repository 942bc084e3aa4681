// The kernels that make one picture from others. Each takes its kind of work as its one argument,
// and needs as many blocks as tile that work's width and height.
#pragma once

#include "render/resample/plate_blend.h"
#include "render/resample/strip_gather.h"
#include "render/resample/yuv_packing.h"

namespace juliascope {

const void* gather_kernel();
const void* blend_kernel();
const void* yuv_kernel();

}  // namespace juliascope
