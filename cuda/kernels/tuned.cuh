// The heart of the tuned kernel, which typed formulas use too: keep every lane at work.
//
// Near the set's edge, counts differ wildly even within a tile, and a warp spends most of its time
// on one or two slow pixels. So a warp gives each tile only a short opening. It parks the survivors
// in shared memory and goes on to the next tile. Once it has a slow pixel for every lane, it runs
// long batches on those, and a lane whose pixel escapes is handed a parked one.
#pragma once

#include "cuda/kernels/dealing.cuh"
#include "cuda/kernels/opening.cuh"
#include "cuda/kernels/parking.cuh"
#include "cuda/kernels/rounds.cuh"

namespace juliascope {

// The fallback, with a test at every step: without `can_batch`, or for a block of less than a warp.
template <typename T>
__device__ __forceinline__ void one_by_one(const Frame<T>& frame, const Tiles& tiles) {
    for_dealt_tiles(tiles, [&](unsigned tile) {
        for (unsigned i = my_lane(); i < warp_size; i += threads_in_block()) {
            const auto [column, row] = tiles.pixel(tile, i);
            if (column >= frame.width || row >= frame.height) continue;
            Complex<T> z = frame.point(column, row);
            unsigned count = 0;
            for (; count < frame.budget && frame.inside(z); ++count)
                z = PlainSteps::take<1>(frame, z);
            frame.store(frame.index(column, row), count, z);
        }
    });
}

template <typename Steps, typename T>
__device__ __forceinline__ void keep_lanes_busy(const Frame<T>& frame, const Tiles& tiles) {
    if (!frame.can_batch || threads_in_block() < warp_size) return one_by_one(frame, tiles);
    Parking<T> parking;
    Orbit<T> orbit{};
    for_dealt_tiles(tiles, [&](unsigned tile) {
        const auto [column, row] = tiles.pixel(tile, my_lane());
        const Ending<T> end = open_orbit<Steps>(frame, frame.point(column, row), orbit.z);
        orbit.count = end.count;
        orbit.index = frame.index(column, row);
        const bool in_frame = (column < frame.width) & (row < frame.height);
        bool mine = in_frame & frame.within(end.z_norm) & (end.count < frame.budget);
        if (in_frame & !mine) frame.store_norm(orbit.index, end.count, end.z_norm);

        unsigned busy = __ballot_sync(all_lanes, mine);
        if (busy == 0) return;
        while (parking.can_fill_warp(busy)) {
            parking.fill_warp(busy, mine, orbit);
            mine = run_round<Steps>(frame, orbit);
            busy = __ballot_sync(all_lanes, mine);
        }
        parking.park(busy, mine, orbit);
    });
    const bool mine = parking.take_from_pool(orbit);
    run_to_the_end<Steps>(frame, orbit, mine);
}

// The compiler can see that this copy has no trap, and leaves out every test for one.
template <typename T>
__device__ __forceinline__ Frame<T> without_trap(Frame<T> frame) {
    frame.trap = {};
    return frame;
}

}  // namespace juliascope
