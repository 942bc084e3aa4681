// How a GPU runs any of the loops of render/orbit/loop.h, with a thread for each orbit.
//
// No launch may be long, so an orbit takes at most `work.steps` steps in each. If it needs more, it
// is put on a list, and a later launch resumes it.
#pragma once

#include "cuda/kernels/sort_patch.cuh"

namespace juliascope {

__device__ __forceinline__ unsigned thread_number() {
    return (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ __forceinline__ unsigned thread_total() {
    return gridDim.x * blockDim.x * blockDim.y;
}

// An orbit that finds the list full is still counted, so the host sees how much room was needed.
template <typename AnyOrbit>
__device__ void append(const OrbitList& list, const AnyOrbit& orbit) {
    const unsigned place = atomicAdd(list.size, 1);
    if (place < list.capacity) static_cast<AnyOrbit*>(list.orbits)[place] = orbit;
}

template <typename Loop>
__device__ __forceinline__ void advance_or_list(const Loop& loop, typename Loop::Orbit orbit,
                                                const OrbitWork& work) {
    if (!loop.advance(orbit, work.steps)) append(work.unfinished, orbit);
}

// A warp starts a tile of pixels, as in warp_tiles.cu.
template <typename Loop>
__device__ __forceinline__ void start_orbits(const Loop& loop, const OrbitWork& work) {
    const auto [column, row] =
        work.tiles.pixel(thread_number() / warp_size, thread_number() % warp_size);
    if (column < loop.frame.width && row < loop.frame.height)
        advance_or_list(loop, loop.start(column, row), work);
}

template <typename Loop>
__device__ __forceinline__ void resume_orbits(const Loop& loop, const OrbitWork& work) {
    for (unsigned i = thread_number(); i < work.orbit_count; i += thread_total())
        advance_or_list(loop, static_cast<const typename Loop::Orbit*>(work.orbits)[i], work);
}

// Either of those two, with one copy of the loop. It needs a thread for each orbit.
template <typename Loop>
__device__ __forceinline__ void start_or_resume_orbits(const Loop& loop, const OrbitWork& work) {
    typename Loop::Orbit orbit;
    if (work.orbits != nullptr) {
        if (thread_number() >= work.orbit_count) return;
        orbit = static_cast<const typename Loop::Orbit*>(work.orbits)[thread_number()];
    } else {
        const auto [column, row] =
            work.tiles.pixel(thread_number() / warp_size, thread_number() % warp_size);
        if ((column >= loop.frame.width) | (row >= loop.frame.height)) return;
        orbit = loop.start(column, row);
    }
    advance_or_list(loop, orbit, work);
}

// The kernels of table.inc keep no lists, and give a pixel that outlasts their launch the count
// `mark`. This lists those pixels. Their z was not kept, so their orbits start again.
template <typename Loop>
__device__ __forceinline__ void collect_orbits(const Loop& loop, const OrbitWork& work,
                                               unsigned mark) {
    const auto& frame = loop.frame;
    const unsigned column = thread_number() % frame.width;
    const unsigned row = thread_number() / frame.width;
    if (row < frame.height && frame.out.counts[frame.index(column, row)] == mark)
        append(work.unfinished, loop.start(column, row));
}

// For a tracer: a block starts a patch of pixels in the order of their counts, or else resumes an
// orbit in each thread. Both share one copy of the loop, which halves a formula's time to compile.
template <typename Loop>
__device__ __forceinline__ void trace_orbits(const Loop& loop, const OrbitWork& work) {
    const auto& frame = loop.frame;
    const unsigned across = (frame.width + patch_side - 1) / patch_side;
    const Tiles::Pixel corner{blockIdx.x % across * patch_side, blockIdx.x / across * patch_side};
    const bool resumes = work.orbits != nullptr;
    const unsigned listed = blockIdx.x * orbit_block_threads + threadIdx.x;

    __shared__ unsigned short order[patch_pixels];
    if (!resumes) sort_patch(frame, corner, order);

#pragma unroll 1
    for (unsigned i = threadIdx.x; i < (resumes ? orbit_block_threads : patch_pixels);
         i += orbit_block_threads) {
        typename Loop::Orbit orbit;
        if (resumes) {
            if (listed >= work.orbit_count) return;
            orbit = static_cast<const typename Loop::Orbit*>(work.orbits)[listed];
        } else {
            const auto [column, row] = pixel_in_patch(corner, order[i]);
            if ((column >= frame.width) | (row >= frame.height)) continue;
            orbit = loop.start(column, row);
        }
        advance_or_list(loop, orbit, work);
    }
}

}  // namespace juliascope
