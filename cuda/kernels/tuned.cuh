// Rung 5: keep every lane at work.
//
// Near the set's edge, counts differ wildly even within a tile, and a warp spends most of its time
// on one or two slow pixels. So a warp gives each tile only a short start. It parks the survivors
// in shared memory and goes on to the next tile. Once it has a slow pixel for every lane, it runs
// long batches on those, and a lane whose pixel escapes is handed a parked one.
//
// For that a warp must see many tiles, so only as many blocks are launched as the GPU holds at
// once. Tiles are dealt to the blocks in turn, and within a block to whichever warp is free.
#pragma once

#include "cuda/kernels/orbit.cuh"
#include "cuda/kernels/tiles.h"

namespace juliascope {

constexpr unsigned all_lanes = 0xffffffff;
constexpr unsigned start_steps = 64;
constexpr unsigned old_steps = 250;

enum class Mode { tested_steps, batches, batches_and_trap };

// A warp's stack of waiting orbits. It always holds fewer than the warp has lanes.
template <typename T>
struct Parking {
    Orbit<T>* places;
    unsigned lanes_below;  // A bit for each lane before this one.
    unsigned size = 0;

    // `busy` has a bit for each lane that holds an orbit.
    __device__ void park(unsigned busy, bool mine, const Orbit<T>& orbit) {
        if (mine) places[size + __popc(busy & lanes_below)] = orbit;
        size += __popc(busy);
        __syncwarp();
    }

    // Hands orbits to the `idle` lanes that hold none, while they last.
    __device__ void hand_out(unsigned busy, unsigned idle, bool& mine, Orbit<T>& orbit) {
        const unsigned rank = __popc(~busy & lanes_below);
        if (!mine && rank < size) {
            orbit = places[size - 1 - rank];
            mine = true;
        }
        size -= min(size, idle);
        __syncwarp();
    }
};

// The short start: a few tested steps, for the many pixels that escape at once, then short batches.
template <typename T>
__device__ __forceinline__ void start(const Frame<T>& frame, Orbit<T>& orbit) {
    tested_steps<6>(frame, orbit);
    if (frame.inside(orbit.z)) {
        Batch<16, 4, T> batch;
        bool inside = true;
        do {
            inside = batch.run(frame, orbit);
        } while (inside && orbit.count < start_steps);
        if (!inside) batch.rewind(frame, orbit);
    }
}

// One long batch or, with `Repeat`, as many as every lane lasts. Returns whether this lane has an
// orbit that needs more.
//
// A lane with no orbit runs along on rubbish. That costs nothing, and a warp that never branches
// apart can keep c in a register that its lanes share, which makes each step a fifth faster.
template <Mode mode, typename Batch, bool Repeat, typename T>
__device__ __forceinline__ bool continue_orbits(const Frame<T>& frame, Orbit<T>& orbit, bool mine) {
    Batch batch;
    bool inside = true;
    bool trapped = false;
    do {
        inside = batch.run(frame, orbit);
        trapped = mode == Mode::batches_and_trap && frame.trap.holds(orbit.z);
    } while (Repeat &&
             __all_sync(all_lanes,
                        !mine | (inside & !trapped & (orbit.count < frame.budget - Batch::steps))));

    const bool done = !inside | trapped | (orbit.count >= frame.budget);
    if (mine && done) {
        if (inside) {
            orbit.count = frame.budget;
        } else {
            batch.rewind(frame, orbit);
        }
        frame.store(orbit.index, orbit.count, orbit.z);
    }
    return mine && !done;
}

// Orbits that have all lasted long are likely to last longer, so they get longer batches.
template <Mode mode, typename T>
__device__ __forceinline__ bool run_round(const Frame<T>& frame, Orbit<T>& orbit, bool mine) {
    const bool old =
        (orbit.count >= old_steps) & (orbit.count + LongerBatch<T>::steps < frame.budget);
    return __all_sync(all_lanes, old | !mine)
               ? continue_orbits<mode, LongerBatch<T>, true>(frame, orbit, mine)
               : continue_orbits<mode, LongBatch<T>, false>(frame, orbit, mine);
}

// When the tiles have run out, each warp is left with some parked orbits, too few to fill it. The
// block pools them, so that half as many warps finish them.
template <Mode mode, typename T>
__device__ __forceinline__ void finish(const Frame<T>& frame, const Parking<T>& parking,
                                       unsigned thread, unsigned& pooled, Orbit<T>* shared) {
    Orbit<T> orbit = shared[thread];
    __syncthreads();
    if (thread % warp_size < parking.size) shared[atomicAdd(&pooled, 1)] = orbit;
    __syncthreads();
    orbit = shared[thread];
    for (bool mine = thread < pooled; __any_sync(all_lanes, mine);) {
        mine = run_round<mode>(frame, orbit, mine);
    }
}

// What a block's warps have taken so far.
struct Counters {
    unsigned slots;
    unsigned pooled;
};

template <Mode mode, typename T>
__device__ __forceinline__ void work(const Frame<T>& frame, const Tiles& tiles) {
    extern __shared__ Orbit<double> shared_memory[];
    auto* shared = reinterpret_cast<Orbit<T>*>(shared_memory);
    __shared__ Counters counters;
    if (threadIdx.x == 0 && threadIdx.y == 0) counters = {};
    __syncthreads();

    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    // Passing a value through a shuffle tells the compiler that the whole warp agrees on it.
    const unsigned first_thread = __shfl_sync(all_lanes, thread, 0);
    const unsigned lanes = min(warp_size, blockDim.x * blockDim.y - first_thread);
    Parking<T> parking{shared + first_thread, (1U << thread % warp_size) - 1};

    for (;;) {
        // Each lane takes a slot, and 32 slots make one of this block's turns.
        const unsigned slot = atomicAdd(&counters.slots, 1);
        const unsigned tile = (slot / warp_size * gridDim.x + blockIdx.x) * tiles_per_turn;
        Tiles::Pixel pixel = tiles.pixel(tile, slot % warp_size);
        if (!__any_sync(all_lanes, tile < tiles.count)) break;

#pragma unroll 1
        for (unsigned i = 0; i < tiles_per_turn; ++i, pixel.column += tile_width) {
            const auto [column, row] = pixel;
            const bool in_frame = (column < frame.width) & (row < frame.height);
            if constexpr (mode == Mode::tested_steps) {
                if (in_frame) frame.compute(column, row);
            } else {
                Orbit<T> orbit{frame.point(column, row), 0, frame.index(column, row)};
                start(frame, orbit);
                bool mine = in_frame & frame.inside(orbit.z) & (orbit.count < frame.budget);
                if (in_frame & !mine) frame.store(orbit.index, orbit.count, orbit.z);

                unsigned busy = __ballot_sync(all_lanes, mine);
                if (busy == 0) continue;
                while (__popc(busy) + parking.size >= lanes) {
                    parking.hand_out(busy, lanes - __popc(busy), mine, orbit);
                    mine = run_round<mode>(frame, orbit, mine);
                    busy = __ballot_sync(all_lanes, mine);
                }
                parking.park(busy, mine, orbit);
            }
        }
    }
    if constexpr (mode != Mode::tested_steps)
        finish<mode>(frame, parking, thread, counters.pooled, shared);
}

}  // namespace juliascope
