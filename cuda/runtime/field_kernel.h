// The kernel behind cuda/gpu_fields.h.
#pragma once

namespace juliascope {

constexpr int field_block_threads = 256;

// (Pixels in, unsigned pixels, double* out, unsigned* unknown), with a thread for each pixel.
const void* field_kernel();

}  // namespace juliascope
