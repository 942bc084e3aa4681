// Just enough of CUDA's language for clang-tidy to read a kernel as plain C++; see scripts/lint.
#pragma once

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
