// Where slow orbits wait, in shared memory, until there is one for every lane of a warp.
#pragma once

#include "cuda/kernels/lanes.cuh"
#include "cuda/kernels/orbit.cuh"

namespace juliascope {

// A warp's stack of waiting orbits. It always holds fewer than the warp has lanes. The launch
// gives the block a place for each of its threads.
template <typename T>
class Parking {
public:
    __device__ Parking() : thread_(thread_in_block()) {
        extern __shared__ Orbit<double> shared_memory[];
        of_block_ = reinterpret_cast<Orbit<T>*>(shared_memory);
        places_ = of_block_ + from_first_lane(thread_);
        lanes_below_ = (1U << my_lane()) - 1;
    }

    // Below, `busy` has a bit for each lane that holds an orbit, and `mine` is this lane's bit.
    [[nodiscard]] __device__ bool can_fill_warp(unsigned busy) const {
        return __popc(busy) + size_ >= warp_size;
    }

    __device__ void park(unsigned busy, bool mine, const Orbit<T>& orbit) {
        if (mine) places_[size_ + __popc(busy & lanes_below_)] = orbit;
        size_ += __popc(busy);
        __syncwarp();
    }

    // Hands an orbit to every lane that holds none.
    __device__ void fill_warp(unsigned busy, bool mine, Orbit<T>& orbit) {
        if (!mine) orbit = places_[size_ - 1 - __popc(~busy & lanes_below_)];
        size_ -= warp_size - __popc(busy);
        __syncwarp();
    }

    // In the end each warp is left with too few orbits to fill it. The block pools them, so that
    // half as many warps finish them. Returns whether this thread got one.
    __device__ bool take_from_pool(Orbit<T>& orbit) {
        __shared__ unsigned pooled;
        if (thread_ == 0) pooled = 0;
        orbit = of_block_[thread_];
        __syncthreads();
        if (my_lane() < size_) of_block_[atomicAdd(&pooled, 1)] = orbit;
        __syncthreads();
        orbit = of_block_[thread_];
        return thread_ < pooled;
    }

private:
    unsigned thread_;
    Orbit<T>* of_block_;
    Orbit<T>* places_;
    unsigned lanes_below_;  // A bit for each lane before this one.
    unsigned size_ = 0;
};

}  // namespace juliascope
