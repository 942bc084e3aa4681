#include "render/export/deflate.h"

#include <zlib.h>

#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

// Noise gives stored blocks, short pieces give fixed codes, and long ones give several blocks.
TEST(Deflate, PiecesOfAnyKindJoinIntoOneStream) {
    Random random(31);
    std::vector<unsigned char> all;
    std::string stream = "\x78\x01";
    for (int round = 0; round < 120; ++round) {
        const int spread = random.pick<int>({0, 3, 40, 255});
        std::vector<unsigned char> piece(
            static_cast<std::size_t>(random.log_real(1, round % 10 == 0 ? 400'000 : 3000)));
        for (unsigned char& byte : piece)
            byte = static_cast<unsigned char>(random.integer(0, spread));
        stream += joinable_blocks(piece);
        all.insert(all.end(), piece.begin(), piece.end());
    }
    stream.append("\x03\0", 2);
    const uLong checksum = adler32(1, all.data(), static_cast<uInt>(all.size()));
    for (const int shift : {24, 16, 8, 0}) stream += static_cast<char>(checksum >> shift);

    std::vector<unsigned char> unpacked(all.size());
    uLongf size = unpacked.size();
    ASSERT_EQ(uncompress(unpacked.data(), &size, reinterpret_cast<const Bytef*>(stream.data()),
                         stream.size()),
              Z_OK);
    EXPECT_TRUE(unpacked == all);
}

}  // namespace
}  // namespace juliascope::test
