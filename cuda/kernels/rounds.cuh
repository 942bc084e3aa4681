// How a whole warp takes slow orbits further.
//
// Its lanes never branch apart during the steps. The compiler can then keep c in a register that
// they share, which makes each step a fifth faster.
#pragma once

#include "cuda/kernels/lanes.cuh"
#include "cuda/kernels/marked_batch.cuh"

namespace juliascope {

constexpr unsigned long_leap_steps = 127;

// Stores the result if the orbit ends in this batch. Returns whether it needs more. A lane with no
// orbit runs along on rubbish, which costs nothing.
template <typename Steps, typename T>
__device__ __forceinline__ bool run_long_batch(const Frame<T>& frame, Orbit<T>& orbit, bool mine) {
    LongBatch<Steps, T> batch;
    const bool inside = batch.run(frame, orbit);
    if (inside) end_if_trapped(frame, orbit);
    const bool done = !inside | (orbit.count >= frame.budget);
    if (mine && done) {
        const Ending<T> end = inside ? Ending<T>{frame.budget, 0} : batch.replay(frame, orbit);
        frame.store_norm(orbit.index, end.count, end.z_norm);
    }
    return mine && !done;
}

// For a warp with an orbit in every lane. If all of them last one batch they are likely to last
// longer, so they leap on until one does not.
template <typename Steps, typename T>
__device__ __forceinline__ bool run_round(const Frame<T>& frame, Orbit<T>& orbit) {
    const bool needs_more = run_long_batch<Steps>(frame, orbit, true);
    bool lasts = needs_more;
    while (__all_sync(all_lanes, lasts & (orbit.count + long_leap_steps < frame.budget)))
        lasts = try_leap<long_leap_steps, Steps>(frame, orbit);
    return needs_more;
}

// Finishes the warp's last orbits. None is parked, so a lane gains nothing by ending early. Each
// lane leaps as far as it can, and then one batch ends them all.
template <typename Steps, typename T>
__device__ __forceinline__ void run_to_the_end(const Frame<T>& frame, Orbit<T>& orbit, bool mine) {
    if (!__any_sync(all_lanes, mine)) return;
    bool lasts = mine;
    while (__any_sync(all_lanes, lasts & (orbit.count + long_batch_steps < frame.budget)))
        lasts = try_leap<long_batch_steps, Steps>(frame, orbit) & mine;
    run_long_batch<Steps>(frame, orbit, mine);
}

}  // namespace juliascope
