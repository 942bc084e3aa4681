// Puts a square patch of pixels in the order of their counts, for tracing.
//
// A warp runs until its slowest lane is done. While orbits are counted, nobody knows which lane
// that will be, and the tuned kernel goes to some lengths to keep the others busy. Now the counts
// are known. So a block sorts its pixels, and each warp gets 32 that take about as many steps.
#pragma once

#include "cuda/kernels/orbit_work.h"
#include "render/orbit/trace.h"

namespace juliascope {

constexpr unsigned patch_pixels = patch_side * patch_side;

// A patch's pixels are numbered tile by tile.
__device__ __forceinline__ Tiles::Pixel pixel_in_patch(Tiles::Pixel corner, unsigned number) {
    constexpr unsigned across = patch_side / tile_width;
    const unsigned tile = number / warp_size;
    return {corner.column + tile % across * tile_width + number % tile_width,
            corner.row + tile / across * tile_height + number % warp_size / tile_width};
}

// An exclusive prefix sum, which turns each bin's size into its start. One warp does this, with a
// few bins a lane, and the lanes add up their sums in five shuffles.
__device__ __forceinline__ void add_up_bins(unsigned* bins) {
    constexpr unsigned each = order_bins / warp_size;
    unsigned* const mine = bins + threadIdx.x * each;
    unsigned own = 0;
    for (unsigned i = 0; i < each; ++i) own += mine[i];
    unsigned up_to = own;
    for (unsigned reach = 1; reach < warp_size; reach *= 2) {
        const unsigned before = __shfl_up_sync(0xffffffff, up_to, reach);
        if (threadIdx.x >= reach) up_to += before;
    }
    for (unsigned i = 0, start = up_to - own; i < each; ++i) {
        const unsigned size = mine[i];
        mine[i] = start;
        start += size;
    }
}

// A counting sort. The slowest pixels come first, so that the block does not end waiting for them.
template <typename T>
__device__ __forceinline__ void sort_patch(const Frame<T>& frame, Tiles::Pixel corner,
                                           unsigned short* order) {
    constexpr unsigned each = patch_pixels / orbit_block_threads;
    __shared__ unsigned bins[order_bins];
    if (threadIdx.x < order_bins) bins[threadIdx.x] = 0;

    unsigned counts[each];
#pragma unroll
    for (unsigned i = 0; i < each; ++i) {
        const auto [column, row] = pixel_in_patch(corner, i * orbit_block_threads + threadIdx.x);
        const bool in_frame = (column < frame.width) & (row < frame.height);
        counts[i] = in_frame ? frame.out.counts[frame.index(column, row)] : 0;
    }
    __syncthreads();

    unsigned bin[each];
    unsigned rank[each];  // Within that bin.
#pragma unroll
    for (unsigned i = 0; i < each; ++i) {
        // A tile with nearly equal counts stays together, and needs one atomic addition, not 32.
        const unsigned lane = threadIdx.x % warp_size;
        const unsigned first = __shfl_sync(0xffffffff, counts[i], 0);
        const bool even = __all_sync(0xffffffff, __usad(counts[i], first, 0) <= 2 + first / 8);
        bin[i] = order_bins - 1 - order_bin(even ? first : counts[i]);
        rank[i] = !even || lane == 0 ? atomicAdd(&bins[bin[i]], even ? warp_size : 1) : 0;
        if (even) rank[i] = __shfl_sync(0xffffffff, rank[i], 0) + lane;
    }
    __syncthreads();
    if (threadIdx.x < warp_size) add_up_bins(bins);
    __syncthreads();

#pragma unroll
    for (unsigned i = 0; i < each; ++i)
        order[bins[bin[i]] + rank[i]] =
            static_cast<unsigned short>(i * orbit_block_threads + threadIdx.x);
    __syncthreads();
}

}  // namespace juliascope
