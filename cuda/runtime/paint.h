// The kernel that colours samples where they lie.
#pragma once

namespace juliascope {

// (PaintFrame), a thread a pixel.
const void* paint_kernel();

}  // namespace juliascope
