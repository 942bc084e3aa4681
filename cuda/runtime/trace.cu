#include "cuda/kernels/trace.cuh"
#include "cuda/runtime/trace.h"
#include "render/orbit/square_tracer.h"

namespace juliascope {
namespace {

template <typename Tracer>
__global__ void __launch_bounds__(trace_block_threads)
    trace_kernel(const Tracer tracer, const TraceWork work) {
    trace(tracer, work);
}

}  // namespace

const void* float_trace_kernel() {
    return reinterpret_cast<const void*>(&trace_kernel<SquareTracer<float>>);
}

const void* double_trace_kernel() {
    return reinterpret_cast<const void*>(&trace_kernel<SquareTracer<double>>);
}

}  // namespace juliascope
