// Marks the maths that is written once and compiled for both the CPU and the GPU.
// Headers that use it are read by nvcc, so they stay within C++17. On the CPU too such a function
// is always inlined, and so is compiled for the vector instructions that its caller may use.
#pragma once

#ifdef __CUDACC__
#define JULIASCOPE_HD __host__ __device__ __forceinline__
#else
#define JULIASCOPE_HD inline __attribute__((always_inline))
#endif

// Put before a loop whose iterations do not depend on each other, so that GCC vectorises it.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#define JULIASCOPE_INDEPENDENT _Pragma("GCC ivdep")
#else
#define JULIASCOPE_INDEPENDENT
#endif

// Put before a loop. UNROLL turns a short loop into straight code, and UNROLL_ALL a longer one.
// KEEP_LOOP forbids unrolling, for a body so long that copies of it would only cost GPU registers
// and compile time.
#ifdef __CUDA_ARCH__
#define JULIASCOPE_UNROLL _Pragma("unroll")
#define JULIASCOPE_UNROLL_ALL _Pragma("unroll")
#define JULIASCOPE_UNROLL_TWICE _Pragma("unroll 2")
#define JULIASCOPE_KEEP_LOOP _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define JULIASCOPE_UNROLL
#define JULIASCOPE_UNROLL_ALL
#define JULIASCOPE_UNROLL_TWICE
#define JULIASCOPE_KEEP_LOOP
#else
#define JULIASCOPE_UNROLL _Pragma("GCC unroll 8")
#define JULIASCOPE_UNROLL_ALL _Pragma("GCC unroll 32")
#define JULIASCOPE_UNROLL_TWICE
#define JULIASCOPE_KEEP_LOOP
#endif
