// What the lab gives a kernel. `juliascope lab` and the window have their own copy of this file, so
// a change here reaches only nvcc.
#pragma once

// The size of a problem. A list has a height of 1.
struct Work {
    unsigned n;  // width * height
    unsigned width;
    unsigned height;
    unsigned multiprocessors;  // Of the GPU.
};

// A picture of the Julia set of z² + c. Real is float or double.
template <typename Real>
struct JuliaView {
    unsigned width;
    unsigned height;
    unsigned max_iter;
    Real radius_squared;  // An orbit has escaped once |z|² is not below this.
    Real c_re, c_im;
    Real center_re, center_im;
    Real pixel_re, pixel_im;  // The step in the plane from a pixel to its right neighbour.
};

#ifndef LAB_TYPES_ONLY  // Juliascope itself reads this file too, as plain C++.

// Your file's launch() returns what would stand in kernel<<<grid, block, shared_bytes>>>(...).
struct Launch {
    dim3 grid;
    dim3 block;
    unsigned shared_bytes = 0;
};

template <typename Real>
struct Point {
    Real x, y;
};

// The middle of a pixel, in the plane. fma(a, b, c) is a * b + c, rounded once.
template <typename Real>
__device__ Point<Real> point_of(const JuliaView<Real>& view, unsigned column, unsigned row) {
    const Real u = static_cast<Real>(column) - static_cast<Real>(view.width - 1) / Real(2);
    const Real v = static_cast<Real>(view.height - 1) / Real(2) - static_cast<Real>(row);
    return {fma(u, view.pixel_re, fma(-v, view.pixel_im, view.center_re)),
            fma(v, view.pixel_re, fma(u, view.pixel_im, view.center_im))};
}

// The steps that a pixel's point takes to escape. Exercise 3 has you write this yourself.
template <typename Real>
__device__ unsigned escape_count(const JuliaView<Real>& view, unsigned column, unsigned row) {
    Point<Real> z = point_of(view, column, row);
    unsigned count = 0;
    for (; count < view.max_iter && fma(z.x, z.x, z.y * z.y) < view.radius_squared; ++count)
        z = {fma(z.x, z.x, fma(-z.y, z.y, view.c_re)), fma(z.x + z.x, z.y, view.c_im)};
    return count;
}

#endif
