// Compresses with libdeflate, whose quickest level is both faster and tighter than zlib's.
#pragma once

#include <span>
#include <string>

namespace juliascope {

// A zlib stream, as stb_image_write wants it: in memory from malloc(), or null.
unsigned char* zlib_stream(const unsigned char* data, int size, int* compressed_size);

// DEFLATE blocks that end on a whole byte, and of which none is marked as the last. So pieces that
// were compressed apart can be joined.
std::string joinable_blocks(std::span<const unsigned char> bytes);

}  // namespace juliascope
