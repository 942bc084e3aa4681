// Small kernels that exist only to be timed, or to help with timing.
#pragma once

namespace juliascope {

// (long long cycles): does nothing for that long.
const void* delay_kernel();
constexpr long long delay_cycles = 40'000;

// (T* sink, T factor, unsigned rounds): each thread does rounds × fmas_per_round fused
// multiply-adds, and nothing else.
template <typename T>
const void* fma_kernel();
constexpr unsigned fmas_per_round = 512;

}  // namespace juliascope
