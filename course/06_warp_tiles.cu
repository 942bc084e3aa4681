// exercise: warp-tiles
//
// Warp-shaped tiles.
//
// Threads run in warps of 32 lanes, and a warp goes on until its slowest pixel is done. Near pixels
// have near counts, so a compact tile wastes less than a long row does. This kernel's picture is
// right, but each warp takes a row of 32 by 1.
//
// Task: check it as it is, and note the figures. Then give each warp a tile of 8 by 4 pixels.
// Question: by how much do the lanes at work rise, and by how much does the time fall?
#include "lab.cuh"

constexpr unsigned tile_width = 32;  // TODO
constexpr unsigned tile_height = 1;

template <typename Real>
__global__ void julia(JuliaView<Real> view, unsigned* counts, unsigned* warps) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned warp = thread / 32;
    const unsigned lane = thread % 32;

    const unsigned across = (view.width + tile_width - 1) / tile_width;
    // TODO: these two hold only for a tile that is one row high.
    const unsigned column = warp % across * tile_width + lane;
    const unsigned row = warp / across;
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
