#include "cuda/bench/probe_kernels.h"

#include <cmath>

namespace juliascope {
namespace {

__global__ void delay(const long long cycles) {
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

template <typename T>
__global__ void fmas(T* sink, const T factor, const unsigned rounds) {
    // Independent chains, so that none waits for its own last result.
    constexpr unsigned chains = 8;
    T values[chains];
    for (unsigned i = 0; i < chains; ++i) values[i] = static_cast<T>(threadIdx.x + i);
    for (unsigned round = 0; round < rounds; ++round) {
#pragma unroll
        for (unsigned i = 0; i < fmas_per_round; ++i) {
            values[i % chains] = std::fma(values[i % chains], factor, T{1});
        }
    }
    // The result must seem to matter, or the compiler would drop the loop.
    T sum = 0;
    for (const T value : values) sum += value;
    if (sum < 0) *sink = sum;
}

}  // namespace

const void* delay_kernel() {
    return reinterpret_cast<const void*>(&delay);
}

template <typename T>
const void* fma_kernel() {
    return reinterpret_cast<const void*>(&fmas<T>);
}

template const void* fma_kernel<float>();
template const void* fma_kernel<double>();

}  // namespace juliascope
