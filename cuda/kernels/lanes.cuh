// A thread's place in its block and in its warp.
#pragma once

#include "cuda/kernels/tiles.h"

namespace juliascope {

// The mask for a vote or a shuffle in which every lane of a warp takes part.
constexpr unsigned all_lanes = 0xffffffff;

__device__ __forceinline__ unsigned thread_in_block() {
    return threadIdx.y * blockDim.x + threadIdx.x;
}

__device__ __forceinline__ unsigned threads_in_block() {
    return blockDim.x * blockDim.y;
}

__device__ __forceinline__ unsigned my_lane() {
    return thread_in_block() % warp_size;
}

// Passing a value through a shuffle tells the compiler that the whole warp agrees on it.
__device__ __forceinline__ unsigned from_first_lane(unsigned value) {
    return __shfl_sync(all_lanes, value, 0);
}

}  // namespace juliascope
