// The arithmetic of a Julia set: z -> z² + c.
//
// Every back end gives the same counts because every back end rounds in the same places. So each
// fused multiply-add is written out, and the build forbids the compilers to fuse anything else.
#pragma once

#include <cmath>

#include "render/core/host_device.h"

namespace juliascope {

// fma(a, b, c) is a·b + c, rounded once. Called without std::, it also finds the overload for the
// CPU's vectors, so T may be a vector here; see render/orbit/lanes.h.
using std::fma;

template <typename T>
struct Complex {
    T re;
    T im;
};

// z² + c, in four instructions.
template <typename T>
JULIASCOPE_HD Complex<T> step(Complex<T> z, Complex<T> c) {
    const T t = fma(-z.im, z.im, c.re);
    return {fma(z.re, z.re, t), fma(z.re + z.re, z.im, c.im)};
}

// |z|². Comparing it with R² saves a square root.
template <typename T>
JULIASCOPE_HD T norm(Complex<T> z) {
    return fma(z.re, z.re, z.im * z.im);
}

template <typename T>
JULIASCOPE_HD Complex<T> product(Complex<T> a, Complex<T> b) {
    return {fma(a.re, b.re, -(a.im * b.im)), fma(a.re, b.im, a.im * b.re)};
}

template <typename T>
JULIASCOPE_HD Complex<T> times(Complex<T> z, T factor) {
    return {z.re * factor, z.im * factor};
}

// The value nearest to z in the precision T.
template <typename T, typename From = double>
JULIASCOPE_HD Complex<T> rounded(Complex<From> z) {
    return {static_cast<T>(z.re), static_cast<T>(z.im)};
}

}  // namespace juliascope
