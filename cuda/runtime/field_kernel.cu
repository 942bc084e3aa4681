// Turns a pixel's channels into one double: its distance to the set, or its smooth count.
#include "cuda/runtime/field_kernel.h"

#include <cmath>

#include "render/core/pixels.h"

namespace juliascope {
namespace {

__global__ void make_field(const Pixels in, unsigned pixels, double* out, unsigned* unknown) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels) return;
    if (in.exact_distances == nullptr) {
        out[i] = in.counts[i] + in.fractions[i] / 65536.0;
    } else if (std::isfinite(in.exact_distances[i])) {
        out[i] = in.exact_distances[i];
    } else {
        out[i] = NAN;
        atomicAdd(unknown, 1);
    }
}

}  // namespace

const void* field_kernel() {
    return reinterpret_cast<const void*>(&make_field);
}

}  // namespace juliascope
