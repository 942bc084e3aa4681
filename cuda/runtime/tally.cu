// The reduction behind the histogram colouring.
#include "cuda/runtime/paint.h"

#include "render/colour/count_bins.h"

namespace juliascope {
namespace {

// Most pixels fall into the same few bins. So each block first counts in its own shared memory,
// where an atomic addition is cheap, and then adds each bin to the total just once.
__global__ void tally(const HistogramGrid grid, const std::uint32_t* counts, std::uint32_t* bins) {
    __shared__ unsigned own[bin_count + 1];  // The last is for pixels that did not escape.
    for (unsigned bin = threadIdx.x; bin <= bin_count; bin += blockDim.x) own[bin] = 0;
    __syncthreads();
    for (unsigned point = blockIdx.x * blockDim.x + threadIdx.x; point < grid.columns * grid.rows;
         point += gridDim.x * blockDim.x) {
        const unsigned count = counts[grid.row_of(point) * grid.pitch + grid.column_of(point)];
        atomicAdd(&own[grid.bin_of_count(count)], 1);
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < bin_count; bin += blockDim.x) {
        if (own[bin] > 0) atomicAdd(&bins[bin], own[bin]);
    }
}

}  // namespace

const void* tally_kernel() {
    return reinterpret_cast<const void*>(&tally);
}

}  // namespace juliascope
