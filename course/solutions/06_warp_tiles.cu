// exercise: warp-tiles
//
// A warp finds its tile, and a lane its pixel, as a block and a thread find theirs.
#include "../lab.cuh"

constexpr unsigned tile_width = 8;
constexpr unsigned tile_height = 4;

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts, unsigned* warps) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned warp = thread / 32;
    const unsigned lane = thread % 32;

    const unsigned across = (view.width + tile_width - 1) / tile_width;
    const unsigned column = warp % across * tile_width + lane % tile_width;
    const unsigned row = warp / across * tile_height + lane / tile_width;
    if (column >= view.width || row >= view.height) return;

    counts[row * view.width + column] = escape_count(view, column, row);
    if (warps != nullptr) warps[row * view.width + column] = warp;  // The check reads this.
}

__host__ __device__ Launch launch(Work work) {
    const unsigned across = (work.width + tile_width - 1) / tile_width;
    const unsigned down = (work.height + tile_height - 1) / tile_height;
    const unsigned warps_in_block = 8;
    return {(across * down + warps_in_block - 1) / warps_in_block, 32 * warps_in_block};
}
