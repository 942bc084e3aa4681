// The reduction behind the histogram colouring.
#pragma once

namespace juliascope {

constexpr int tally_block_threads = 1024;

// (HistogramGrid, const uint32_t* counts, uint32_t* bins), in any number of blocks: adds to `bins`.
const void* tally_kernel();

}  // namespace juliascope
