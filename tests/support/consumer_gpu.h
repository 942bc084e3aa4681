// A stand-in for a card that is 64 times slower in double. It gives true counts, and claims a time
// that follows from their number.
#pragma once

#include "tests/support/fake_gpu.h"

namespace juliascope::test {

constexpr int consumer_ratio = 64;

inline double consumer_ms(const Job& job, double float_ms_a_pixel) {
    const bool in_float = arithmetic_of(job.precision) == Precision::float32;
    return float_ms_a_pixel * (in_float ? 1 : consumer_ratio) * job.size().width *
           job.rows_to_compute();
}

template <typename Inner = ScalarDevice>
class ConsumerGpu final : public FakeGpu<Inner> {
public:
    explicit ConsumerGpu(double float_ms_a_pixel)
        : FakeGpu<Inner>(consumer_ratio), float_ms_a_pixel_(float_ms_a_pixel) {}

    Timing advance(const Surface& out, Progress& progress, double ms) override {
        FakeGpu<Inner>::advance(out, progress, ms);
        return {consumer_ms(this->task.job, float_ms_a_pixel_)};
    }

private:
    double float_ms_a_pixel_;
};

}  // namespace juliascope::test
