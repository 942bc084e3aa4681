// NVRTC has no standard library. This stands in for the headers that a kernel's file often
// includes, such as <cmath> and <cstdint>. The functions themselves are built into the compiler.
#pragma once

// CUDA's own headers may have defined these.
#ifndef INT_MAX
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#endif
#ifndef INFINITY
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fffffff)
#endif
#define M_PI 3.14159265358979323846

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;

namespace std {

using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::ptrdiff_t, ::size_t;
using ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;

using ::abs, ::ceil, ::cos, ::exp, ::fabs, ::floor, ::fma, ::fmaf, ::fmax, ::fmin, ::hypot;
using ::isfinite, ::isinf, ::isnan, ::log, ::log2, ::memcpy, ::pow, ::printf, ::sin, ::sqrt;

// The ladder's headers name it, in a function for the CPU.
template <typename T>
struct numeric_limits;

}  // namespace std
