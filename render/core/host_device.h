// Marks the maths that is written once and compiled for both the CPU and the GPU.
// Headers that use it are read by nvcc, so they stay within C++17.
#pragma once

#ifdef __CUDACC__
#define JULIASCOPE_HD __host__ __device__ __forceinline__
#else
#define JULIASCOPE_HD inline
#endif
