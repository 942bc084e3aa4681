// Compresses with libdeflate, whose quickest level is both faster and tighter than zlib's.
#pragma once

#include <span>
#include <string>

namespace juliascope {

// A complete zlib stream: a header, DEFLATE blocks and a checksum.
std::string zlib_stream(std::span<const unsigned char> bytes);

// DEFLATE blocks that end on a whole byte, and of which none is marked as the last. So pieces that
// were compressed apart can be joined into one stream. zlib's Z_SYNC_FLUSH gives such blocks too,
// but libdeflate has no such option, and is faster even with the work of mending its output.
std::string joinable_blocks(std::span<const unsigned char> bytes);

}  // namespace juliascope
