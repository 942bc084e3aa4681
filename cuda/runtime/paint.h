// The kernel that colours samples where they lie.
#pragma once

namespace juliascope {

constexpr int paint_block_threads = 256;

// (PaintParams), a thread a pixel.
const void* paint_kernel();
const void* paint_stack_kernel();

}  // namespace juliascope
