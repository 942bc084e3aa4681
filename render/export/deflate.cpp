#include "render/export/deflate.h"

#include <libdeflate.h>
#include <zlib.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace juliascope {
namespace {

using Compressor = std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>;

// Pieces under 1 MiB have few repeats to exploit, so they get level 4, not the quickest level, 1.
Compressor new_compressor(std::size_t bytes) {
    Compressor compressor(libdeflate_alloc_compressor(bytes < std::size_t{1} << 20 ? 4 : 1),
                          libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    return compressor;
}

struct BitRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

// Blocks are not aligned to bytes, and only decoding them tells where each ends.
BitRange last_block(std::string& blocks) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> guard(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(blocks.data());
    stream.avail_in = static_cast<uInt>(blocks.size());

    constexpr int unused_bits = 7;  // These three are parts of zlib's `data_type`.
    constexpr int in_last_block = 64;
    constexpr int at_end_of_block = 128;
    std::vector<Bytef> unwanted(1 << 17);
    for (BitRange block;;) {
        stream.next_out = unwanted.data();
        stream.avail_out = static_cast<uInt>(unwanted.size());
        if (inflate(&stream, Z_BLOCK) != Z_OK)
            throw std::runtime_error("the picture could not be compressed.");
        if ((stream.data_type & at_end_of_block) == 0) continue;
        block = {block.end, 8 * stream.total_in - (stream.data_type & unused_bits)};
        if ((stream.data_type & in_last_block) != 0) return block;
    }
}

}  // namespace

std::string zlib_stream(std::span<const unsigned char> bytes) {
    const Compressor compressor = new_compressor(bytes.size());
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    // Left unfilled, since most of the room for the worst case is never touched.
    const auto stream = std::make_unique_for_overwrite<char[]>(room);
    return {stream.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                   stream.get(), room)};
}

std::string joinable_blocks(std::span<const unsigned char> bytes) {
    const Compressor compressor = new_compressor(bytes.size());
    std::string blocks(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), 0);
    blocks.resize(libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(),
                                              blocks.data(), blocks.size()));

    // libdeflate writes only whole streams. A block's first bit marks it as the last.
    const BitRange last = last_block(blocks);
    const auto clear_bit = [&](std::size_t bit) {
        blocks[bit / 8] = static_cast<char>(blocks[bit / 8] & ~(1 << bit % 8));
    };
    clear_bit(last.first);
    // An empty stored block follows: three zero bits, padding to a byte, a length of 0 and its
    // complement.
    blocks.resize((last.end + 3 + 7) / 8);
    for (std::size_t bit = last.end; bit < 8 * blocks.size(); ++bit) clear_bit(bit);
    return blocks.append("\0\0\xff\xff", 4);
}

}  // namespace juliascope
