// The kernels of the second pass; see render/orbit/trace.h.
#pragma once

#include "cuda/kernels/trace_work.h"

namespace juliascope {

// Each is (Tracer, TraceWork). A typed formula's is in cuda/formula/kernels.cu, and the deep ones
// are in deep.h.
const void* float_trace_kernel();
const void* double_trace_kernel();

}  // namespace juliascope
