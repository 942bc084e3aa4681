// Just enough of CUDA's language for clang-tidy to read a kernel as plain C++; see scripts/lint.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cmath>

#define __launch_bounds__(...)
#define asm(...)  // The host has other kinds of register.

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;

void __syncthreads();
void __syncwarp();
int __all_sync(unsigned mask, bool predicate);
int __any_sync(unsigned mask, bool predicate);
unsigned __ballot_sync(unsigned mask, bool predicate);
unsigned __shfl_sync(unsigned mask, unsigned value, int lane);
unsigned __shfl_down_sync(unsigned mask, unsigned value, unsigned delta);
unsigned __shfl_up_sync(unsigned mask, unsigned value, unsigned delta);
unsigned __usad(unsigned a, unsigned b, unsigned plus);
unsigned __popc(unsigned bits);
unsigned atomicAdd(unsigned* address, unsigned value);
unsigned atomicInc(unsigned* address, unsigned most);
unsigned min(unsigned a, unsigned b);
long long clock64();
using std::fma;
__half __hfma(__half a, __half b, __half c);

// The toolkit's headers are empty for any compiler but its own.
#define _COOPERATIVE_GROUPS_REDUCE_H
namespace cooperative_groups {

struct thread_block {
    unsigned thread_rank() const;
    void sync() const;
};
template <unsigned Size>
struct thread_block_tile : thread_block {};
template <typename T>
struct plus {};

thread_block this_thread_block();
template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_block& block);
unsigned reduce(const thread_block& group, unsigned value, plus<unsigned> operation);

}  // namespace cooperative_groups
