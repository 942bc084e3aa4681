// The loop that finishes the orbits of z² + c that outlast the first launch of a kernel from
// table.inc. It takes the place of SquareLoop (see render/orbit/loop.h), and can pause.
#pragma once

#include "cuda/kernels/marked_batch.cuh"

namespace juliascope {

template <typename Steps, typename T>
struct BatchedLoop {
    using Orbit = juliascope::Orbit<T>;

    const Frame<T>& frame;

    [[nodiscard]] __device__ Orbit start(unsigned column, unsigned row) const {
        return {frame.point(column, row), 0, frame.index(column, row)};
    }

    __device__ bool advance(Orbit& orbit, int work) const {
        const Ending<T> end = run(orbit, min(orbit.count + work, frame.budget));
        if (frame.within(end.z_norm) && end.count < frame.budget) return false;
        frame.store_norm(orbit.index, end.count, end.z_norm);
        return true;
    }

    // Takes the orbit to the count `stop`, unless it escapes or is trapped before.
    __device__ Ending<T> run(Orbit& orbit, unsigned stop) const {
        if (frame.can_batch && frame.inside(orbit.z)) {
            LongBatch<Steps, T> batch;
            while (orbit.count + long_batch_steps <= stop) {
                if (!batch.run(frame, orbit)) return batch.replay(frame, orbit);
                end_if_trapped(frame, orbit);
            }
        }
        for (; orbit.count < stop && frame.inside(orbit.z); ++orbit.count)
            orbit.z = step(orbit.z, frame.c);
        return {orbit.count, norm(orbit.z)};
    }
};

}  // namespace juliascope
